"""What a player or a host can do."""

from __future__ import annotations

from typing import Any

from attrs import frozen

from unocore._values.cards import Card, Cards, Color
from unocore._values.errors import FormatError, quote, whole

Answer = int | Card | Color | str

PLAYER_VERBS = ("play", "draw", "pass", "challenge", "choose", "uno", "catch", "deal")
HOST_VERBS = ("leave", "join", "timeout")
CALLS = ("uno", "catch")


@frozen(repr=False, cache_hash=True)
class Action:
    """One move. `str()` writes its notation, such as `0 play W+4 blue uno`.

    Attributes:
        player: Who acts.
        verb: `play`, `draw`, `pass`, `challenge`, `choose`, `uno`, `catch` or `deal`; the host's
            `leave`, `join` or `timeout`; or a verb that a variant adds.
        cards: The cards played. The last ends on top.
        color: The color named with a wild card.
        uno: Whether the play carries the call.
        target: The player caught.
        answer: The answer chosen.
        name: A newcomer's display name.
    """

    player: int
    verb: str
    cards: Cards = ()
    color: Color | None = None
    uno: bool = False
    target: int | None = None
    answer: Answer | None = None
    name: str | None = None

    def __attrs_post_init__(self) -> None:
        self._check("verb", isinstance(self.verb, str) and self.verb.isalpha(), "one word")
        sequence = isinstance(self.cards, tuple | list)
        self._check("cards", sequence and all(isinstance(card, str) for card in self.cards), "a tuple of cards")
        self._check("uno", isinstance(self.uno, bool), "True or False")
        for name in ("color", "name"):
            self._check(name, isinstance(getattr(self, name), str | None), "text")
        for name in ("player", "target", "answer"):
            value = getattr(self, name)
            if name == "player" or not (value is None or (name == "answer" and isinstance(value, str))):
                number = whole(value)
                self._check(name, number is not None and abs(number) < 10**9, "a player's number")
                object.__setattr__(self, name, number)
        object.__setattr__(self, "cards", tuple([_without_back(card) for card in self.cards]))
        object.__setattr__(self, "answer", _without_back(self.answer))

    def _check(self, name: str, holds: bool, wanted: str) -> None:
        if not holds:
            found = quote(getattr(self, name))
            raise FormatError("wrong-type", f"An action's {name} must be {wanted}, not {found}.", argument=name)

    def __str__(self) -> str:
        uno = "uno" if self.uno else None
        words = (self.player, self.verb, *self.cards, self.color, self.target, self.answer, self.name, uno)
        return " ".join([str(word) for word in words if word is not None])

    def __repr__(self) -> str:
        return f"<Action {self}>"

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data: the fields, and the notation as `text`."""
        answer = str(self.answer) if isinstance(self.answer, str) else self.answer
        return {
            "text": str(self),
            "player": self.player,
            "verb": self.verb,
            "cards": [str(card) for card in self.cards],
            "color": self.color and str(self.color),
            "uno": self.uno,
            "target": self.target,
            "answer": answer,
            "name": self.name,
        }


def _without_back(value: Any) -> Any:
    return value._side if isinstance(value, Card) else value
