"""Legal actions as a short menu. A move of several parts is picked a part at a time."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from attrs import frozen
from rich.text import Text

from unocore import Action, Card, Color, View
from unocore._cli.terminal.drawing import shown
from unocore._cli.terminal.screen import Screen

Part = int | str


@frozen
class Item:
    """The moves that share a part. `part` is `None` for the move that has no more."""

    part: Part | None
    moves: tuple[Action, ...]


def parts(move: Action) -> tuple[Part, ...]:
    verb = None if move.verb in ("play", "choose") else move.verb
    return tuple(part for part in (verb, *move.cards, move.color, move.target, move.answer) if part is not None)


def shared(moves: Sequence[Action]) -> tuple[Part, ...]:
    """The parts that all the moves start with."""
    same = []
    for column in zip(*map(parts, moves), strict=False):
        if len(set(column)) > 1:
            break
        same.append(column[0])
    return tuple(same)


def items(moves: Iterable[Action], depth: int = 0) -> list[Item]:
    """The moves by their part at this depth, with cards in the order of the hand. The call is typed, not listed."""
    groups: dict[Part | None, list[Action]] = {}
    for move in moves:
        if not move.uno:
            groups.setdefault(next(iter(parts(move)[depth:]), None), []).append(move)
    cards = sorted(part for part in groups if isinstance(part, Card))
    order = dict.fromkeys([*([None] if None in groups else []), *cards, *groups])
    return [Item(part, tuple(groups[part])) for part in order]


def words(some: Iterable[Part], seen: View) -> Text:
    return Text(" ").join(shown(seen.names[part] if isinstance(part, int) else part) for part in some)


def typed(move: Action, seen: View) -> Text:
    """A move as a person would type it."""
    return words([*parts(move), *(["uno"] if move.uno else [])], seen)


def show(screen: Screen, label: str, menu: Sequence[Item], seen: View, depth: int = 0) -> None:
    screen.flow(label, [Text(f"{n}) ") + _label(item, seen, depth) for n, item in enumerate(menu, 1)], gap=3)


def _label(item: Item, seen: View, depth: int) -> Text:
    if item.part is None:
        return Text("done")
    same = shared(item.moves)
    label = words(same[depth:], seen)
    if item.moves[0].verb == "draw" and seen.penalty:
        label.append(f" {seen.penalty}")
    if any(not isinstance(part, Color) for move in item.moves for part in parts(move)[len(same) :]):
        label.append("...")
    return label
