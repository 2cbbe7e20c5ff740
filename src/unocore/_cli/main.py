"""The command's entry point."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import unocore
from unocore._cli.output import printable
from unocore._values.extras import MissingExtra

# A subcommand's module imports its heavy or optional parts inside `run`.
COMMANDS = ("demo", "play", "serve", "variants", "rules", "replay", "new-plugin", "check", "simulate", "compare")


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="unocore", description="An Uno engine with variants as plugins.", allow_abbrev=False
    )
    top.add_argument("--version", action="version", version=f"unocore {unocore.__version__}")
    commands = top.add_subparsers(title="commands", metavar="COMMAND")
    for name in COMMANDS:
        module = import_module(f"unocore._cli.{name.replace('-', '_')}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__, allow_abbrev=False)
        command.set_defaults(run=module.run)
        module.add_arguments(command)
    return top


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A name in any script must not crash a narrow terminal.
    top = parser()
    args = top.parse_args(argv)
    if "run" not in args:
        top.print_help()
        return 0
    try:
        status: int = args.run(args) or 0
        sys.stdout.flush()
    except (unocore.UnoError, MissingExtra) as error:
        print(printable(str(error)), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # As in `unocore demo | head`. Python would report it again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
