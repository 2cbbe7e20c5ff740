"""The baseline bot, and what all the bots share."""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import blake2b

from attrs import frozen

from unocore._values.actions import Action
from unocore._views.view import View


def luck(view: View, seed: int) -> int:
    """A number that looks random and depends on the view alone, so that a bot needs no state."""
    text = f"{seed} {view.step} {view.player} {view.draw_size} {view.top} {' '.join(view.hand)}"
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


def sensible(moves: Sequence[Action], exposed: int | None) -> list[Action]:
    """The moves worth a thought: a due call or catch comes first, a play carries the call, and no catch is wrong."""
    if exposed is not None and (
        due := [move for move in moves if move.verb == "uno" or (move.verb, move.target) == ("catch", exposed)]
    ):
        return due
    called = [(move.cards, move.color) for move in moves if move.uno]
    return [m for m in moves if m.verb != "catch" and (m.uno or not called or (m.cards, m.color) not in called)]


@frozen
class RandomBot:
    """Plays a random card when it can, always calls Uno, and catches those who do not.

    Attributes:
        seed: Bots with different seeds choose differently.
    """

    seed: int = 0

    def __call__(self, view: View) -> Action | None:
        moves = sensible(view.legal_actions, view.exposed)
        moves = [move for move in moves if move.verb == "play"] or moves
        if not moves and view.player == view.turn:
            moves = list(view.legal_actions)
        return moves[luck(view, self.seed) % len(moves) if len(moves) > 1 else 0] if moves else None
