"""Saves: a whole state as versioned JSON."""

from __future__ import annotations

import json
import re
import unicodedata
from hashlib import sha256
from typing import Any

import attrs

from unocore._engine.arguments import check_state
from unocore._engine.starting import empty_table
from unocore._engine.table import Table
from unocore._engine.twin import freeze
from unocore._files import consistency
from unocore._files.layout import Saved, damaged, read_state
from unocore._files.reading import as_text, parse_json
from unocore._rules.registry import Plugins
from unocore._rules.resolving import make_rules
from unocore._rules.rules import Rules
from unocore._values.cards import Cards, both_sides
from unocore._values.data import plain
from unocore._values.errors import FormatError, quote
from unocore._values.state import SLOTS, State

SAVE_VERSION = 1
LARGEST_SAVE = 1_000_000
_FORMAT = "unocore-save"
_SLOTS = {field.name: field.name if field.name in SLOTS else f"_{field.name}" for field in attrs.fields(Saved)}
_SLOTS["draw_pile"] = "draw_pile"
_BY_HAND = ("hands", "draw_pile", "discard_pile", "seed")


def _checksum(rules: Any, state: Any) -> str:
    """Finds the edits that no check could, such as one to a variant's own data. It is no signature."""
    return sha256(json.dumps([rules, state], sort_keys=True, separators=(",", ":")).encode()).hexdigest()[:16]


def _is_intact(save: dict[str, Any]) -> bool:
    return save.get("checksum") == _checksum(save.get("rules"), save.get("state"))


def _restored(value: Any) -> Any:
    """Undo what tools do to JSON in passing: 1 as 1.0, and accents split from their letters."""
    if isinstance(value, dict):
        return {key: _restored(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_restored(item) for item in value]
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def dumps(state: State) -> str:
    """The state as JSON, at any moment. It holds every secret, so keep it from the players."""
    check_state(state)
    written = both_sides if state.rules._deck.two_sided else str
    data = {name: None if name in _BY_HAND else plain(getattr(state, slot)) for name, slot in _SLOTS.items()}
    data["hands"] = [list(map(written, hand)) for hand in state.hands]
    data["draw_pile"] = list(map(written, state.draw_pile))
    data["discard_pile"] = list(map(written, state.discard_pile))
    data["seed"] = str(state.seed)
    rules = state.rules.to_dict()
    save = {"format": _FORMAT, "version": SAVE_VERSION, "rules": rules, "state": data}
    return json.dumps(save | {"checksum": _checksum(rules, data)}, separators=(",", ":"))


def loads(text: str | bytes, plugins: Plugins = ()) -> State:
    """The state that `dumps` wrote.

    Args:
        text: The save, as text or as a file's bytes.
        plugins: The classes of its variants that are not installed.

    Raises:
        FormatError: The save is damaged, edited or from a newer release.
        RulesError: One of its variants is missing or broken.
    """
    save = parse_json(as_text(text, "save", LARGEST_SAVE), "save")
    if not isinstance(save, dict) or save.get("format") != _FORMAT:
        raise FormatError("bad-save", f'This is not a unocore save: it lacks "format": "{_FORMAT}".', where="format")
    intact = _is_intact(save)
    if not intact and _is_intact(restored := _restored(save)):
        save, intact = restored, True
    version = save.get("version")
    if type(version) is not int or version < 1:
        raise damaged("version", f"expected a whole number from 1, not {quote(version)}")
    if version > SAVE_VERSION:
        sentence = f"This save has version {quote(version)}, and this unocore reads up to {SAVE_VERSION}. Upgrade it."
        raise FormatError("newer-format", sentence, version=version)
    named = save.get("rules")
    if not isinstance(named, dict) or not isinstance(named.get("variants"), dict):
        raise damaged("rules", "it must hold a table of variants")
    rules = make_rules(named["variants"], plugins)
    table = _table(read_state(save.get("state"), rules), rules)
    consistency.check(table)
    if not intact:
        raise damaged("checksum", "the save has been edited since it was written")
    return freeze(table)


def _table(saved: Saved, rules: Rules) -> Table:
    if saved.side not in range(1 + rules._deck.two_sided):
        raise damaged("state.side", f"these cards have no side {quote(saved.side)}")
    if not re.fullmatch(r"-?[0-9]{1,200}", saved.seed):
        raise damaged("state.seed", f"expected digits, not {quote(saved.seed)}")
    pieces = rules._deck.pieces[saved.side]

    def cards(written: tuple[str, ...], where: str) -> Cards:
        try:
            return tuple([pieces[card] for card in written])
        except KeyError as error:
            raise damaged(f"state.{where}", f"this deck has no card {quote(error.args[0])}") from None

    table = empty_table(rules, (), int(saved.seed))
    for name, slot in _SLOTS.items():
        if name not in _BY_HAND:
            setattr(table, slot, getattr(saved, name))
    table.hands = tuple([cards(hand, f"hands[{player}]") for player, hand in enumerate(saved.hands)])
    table._pile, table.discard_pile = cards(saved.draw_pile, "draw_pile"), cards(saved.discard_pile, "discard_pile")
    return table
