"""A profile that noise cannot touch: python benchmarks/bytecodes.py [VARIANT...]

It counts the bytecodes and calls that each function runs for one step of the speed benchmark.
"""

import random
import sys
from collections import Counter

import unocore


def play(rules: unocore.Rules, seeds: range) -> int:
    dice, steps = random.Random(1), 0
    for seed in seeds:
        state = unocore.new_game(4, rules, seed)
        while not state.is_over:
            state = unocore.apply(state, dice.choice(unocore.legal_actions(state)))
        steps += state.step
    return steps


def main() -> None:
    rules = unocore.make_rules(["must-play", "rounds", *sys.argv[1:]])
    counts: dict[str, Counter[str]] = {"opcode": Counter(), "call": Counter()}

    def trace(frame, event, _):
        frame.f_trace_opcodes = True
        if event in counts:
            counts[event][frame.f_code.co_qualname] += 1
        return trace

    play(rules, range(1500))
    sys.settrace(trace)
    steps = play(rules, range(1500, 1560))
    sys.settrace(None)
    print(f"{'For each step':44}{'bytecodes':>10}{'calls':>8}")
    for name, count in counts["opcode"].most_common(30):
        print(f"{name[:43]:44}{count / steps:10.1f}{counts['call'][name] / steps:8.2f}")
    print(f"{'In all':44}{counts['opcode'].total() / steps:10.1f}{counts['call'].total() / steps:8.2f}")


if __name__ == "__main__":
    main()
