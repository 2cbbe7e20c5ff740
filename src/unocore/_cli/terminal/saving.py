"""The file that a game is kept in."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import unocore
from unocore import FormatError, State, UnoError, Variant
from unocore._cli.output import write_file
from unocore._files.reading import read_file
from unocore._files.saves import LARGEST_SAVE


def read(path: Path, plugins: Sequence[type[Variant]]) -> State:
    return unocore.loads(read_file(path, "save", LARGEST_SAVE), plugins)


def is_taken(path: Path) -> bool:
    """Whether anything is there but an empty file."""
    return os.path.exists(path) and not (os.path.isfile(path) and os.path.getsize(path) == 0)


class SaveFile:
    """Writes one game, and never over anything else."""

    def __init__(self, path: str | None, plugins: Sequence[type[Variant]]) -> None:
        self.path = path or None
        self.saved: State | None = None
        self._plugins, self._text = plugins, ""

    def check(self, path: str, state: State) -> None:
        """Refuse a path that holds anything but a save of this game."""
        if not is_taken(Path(path)):
            return
        if os.path.isfile(path):  # Reading a pipe would hang.
            with suppress(UnoError):
                text = read_file(Path(path), "save", LARGEST_SAVE)
                if text == self._text or _game(unocore.loads(text, self._plugins)) == _game(state):
                    return
        raise FormatError("file-exists", f"{path} is not a save of this game, so it is left as it is.", path=path)

    def write(self, state: State, path: str) -> None:
        """Save to a path, which later moves are then saved to as well."""
        self.check(path, state)
        text = unocore.dumps(state)
        try:
            write_file(path, text)
        except UnoError:
            raise
        except (OSError, ValueError, RuntimeError) as error:  # A name too long, with a NUL, or a loop of links.
            raise FormatError("unwritable", f"Cannot write {path}: that is no usable path.", path=path) from error
        self.path, self.saved, self._text = path, state, text


def _game(state: State) -> object:
    return state.seed, state.names, state.rules.to_dict()
