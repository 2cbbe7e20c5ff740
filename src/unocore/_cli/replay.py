"""Tell the game in a record file."""

import argparse

import unocore
from unocore._cli import flags
from unocore._cli.output import say, tell_game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a game record")
    flags.add_plugin_flag(parser)


def run(args: argparse.Namespace) -> None:
    record = unocore.load_record(args.file, flags.plugins_from(args))
    if not tell_game(record.states()).is_over:
        say("The record ends before the game does.")
