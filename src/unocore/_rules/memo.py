"""Values that a rule set makes once and then shares: making an action or event costs ten times a look-up."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from attrs import evolve

from unocore._rules.calling import Call, Hooks
from unocore._rules.deck import Deck
from unocore._values.actions import Action
from unocore._values.cards import Card, Cards, Color
from unocore._values.parts import Effect
from unocore.events import Drew, Played

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_Table = tuple[Card, Color | None]

NO_EFFECT = Effect()


class Lazy(dict[_Key, _Value]):
    """A dict that makes its missing values, and starts again when it is full."""

    __slots__ = ("_make", "_most")

    def __init__(self, make: Callable[[_Key], _Value], most: int = 8192) -> None:
        self._make, self._most = make, most

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._make(key)
        return value


def _effect(cards: Cards) -> Effect:
    effect = Effect(
        reverses=sum(card.reverses for card in cards),
        draws=sum(card.draws for card in cards),
        skips=sum(card.skips for card in cards),
    )
    return NO_EFFECT if effect == NO_EFFECT else effect


def _played(key: tuple[int, Card, int]) -> Played:
    player, card, position = key
    return Played(source=player, destination="discard", count=1, cards=(card._side,), positions=(position,))


def _drew(key: tuple[int, Card]) -> Drew:
    player, card = key
    return Drew(source="draw", destination=player, count=1, cards=(card,), audience=(player,))


class Memo:
    __slots__ = (
        "answering", "bare", "called", "choices", "drew", "effects", "event", "matching", "played", "plays", "singles", "words",
    )  # fmt: skip

    def __init__(self, hooks: Hooks, deck: Deck) -> None:
        def fitting(judges: tuple[Call, ...]) -> Lazy[_Table, frozenset[Card]]:
            def make(key: _Table) -> frozenset[Card]:
                top, color = key[0]._side, key[1]
                return frozenset(card for card in deck.sides.values() if any(j(card, top, color) for j in judges))

            return Lazy(make)

        def plays(key: tuple[int, Cards, int]) -> tuple[Action, ...]:
            player, cards, side = key
            cards = tuple([deck.sides[card] for card in cards])
            colors = deck.colors[side] if cards[-1].names_color else (None,)
            return tuple([Action(player, "play", cards, color) for color in colors])

        def singles(key: tuple[int, int]) -> Lazy[Card, tuple[Action, ...]]:
            return Lazy(lambda card: self.plays[key[0], (card,), key[1]])

        self.matching = fitting(hooks.matches)
        self.answering = fitting(hooks.answers_penalty)
        self.plays = Lazy(plays)
        self.singles = Lazy(singles, 256)
        self.bare: Lazy[tuple[Any, ...], Action] = Lazy(lambda key: Action(*key))
        # The answer's type is in the key, as the color red equals the word red.
        self.choices: Lazy[tuple[int, Any, type], Action] = Lazy(lambda key: Action(key[0], "choose", answer=key[1]))
        self.called: Lazy[Action, Action] = Lazy(lambda action: evolve(action, uno=True))
        self.effects = Lazy(_effect)
        self.played = Lazy(_played)
        self.drew = Lazy(_drew)
        self.event: Lazy[tuple[Any, ...], Any] = Lazy(
            lambda key: key[0](**dict(zip(key[1::2], key[2::2], strict=True)))
        )
        self.words: dict[str, Card] = {}  # Ways to write each card. The notation module fills it.
