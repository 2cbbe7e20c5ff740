"""Watch bots play a whole game."""

import argparse
import secrets
from itertools import chain

import unocore
from unocore import bots
from unocore._cli import flags
from unocore._cli.output import say, tell_game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_game_flags(parser)


def run(args: argparse.Namespace) -> int:
    seed = secrets.randbelow(10**6) if args.seed is None else args.seed  # Short, to be typed again.
    first = unocore.new_game(args.players, flags.rules_from(args), seed)
    say(f"{args.players} players, seed {seed}: {first.rules}")
    last = tell_game(chain([first], (state for _, state in bots.play(first, bots.random))))
    if not last.is_over:
        say(f"The game was stopped after {last.step:,} actions, with no winner.")
    return 0 if last.is_over else 1
