"""Check the invariants over random sets of variants: python benchmarks/soak.py [--steps N] [--seed N]"""

import argparse
import random
import sys

import unocore
from unocore.testing import BrokenInvariant, check_variant

TARGETS = ["next", "previous", "chosen", "neighbor", "self", "others", "everyone", "fewest-cards", "most-cards"]


def random_blanks(dice: random.Random) -> unocore.Variant:
    cards = []
    for target in dice.sample(TARGETS, 3):
        effects = ["draw 1", "draw 9", "skip", "dare 2", *(["swap-card", "swap-hands"] * (target in TARGETS[:4]))]
        cards.append({"text": "A rule", "target": target, "effects": dice.choices(effects, k=dice.randint(0, 3))})
    rules = unocore.make_rules({"blank-cards": {"cards": cards}})
    return next(variant for variant in rules.variants if variant is not rules.game)


def random_set(dice: random.Random, names: list[str]) -> list[str | unocore.Variant]:
    chosen: list[str | unocore.Variant] = []
    for name in dice.sample(names, dice.randint(1, 14)):
        variant = random_blanks(dice) if name == "blank-cards" else name
        try:
            unocore.new_game(4, [*chosen, variant])
        except unocore.RulesError:
            continue
        chosen.append(variant)
    return chosen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    dice, names = random.Random(args.seed), [info.name for info in unocore.list_variants()]
    steps = sets = failures = 0
    while steps < args.steps and failures < 10:
        sets += 1
        try:
            steps += check_variant(*random_set(dice, names), beside=(), games=64, seed=dice.getrandbits(32))
        except BrokenInvariant as failure:
            failures += 1
            print(failure, flush=True)
        if sets % 25 == 0:
            print(f"{steps:,} steps", flush=True)
    print(f"{failures} failures in {steps:,} steps over {sets} sets of variants.")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
