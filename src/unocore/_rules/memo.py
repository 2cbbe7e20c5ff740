"""Values that a rule set makes once and then shares: making an action or event costs ten times a look-up."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from attrs import evolve

from unocore import events
from unocore._rules.calling import Call, Hooks
from unocore._rules.deck import Deck
from unocore._values.actions import Action
from unocore._values.cards import Card, Cards, Color
from unocore._values.parts import Effect

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
# Events are kept as tuples of one, so that a state with one event allocates nothing for it.
One = tuple[events.Event]

NO_EFFECT = Effect()


class Lazy(dict[_Key, _Value]):
    """A dict that makes its missing values, and starts again when it is full."""

    __slots__ = ("_make", "_most")

    def __init__(self, make: Callable[[_Key], _Value], most: int = 4096) -> None:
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


def _event(key: tuple[Any, ...]) -> One:
    """The event written as its class, and then the name and value of each field."""
    return (key[0](**dict(zip(key[1::2], key[2::2], strict=True))),)


class Seat:
    """One player's actions, and their commonest events."""

    def __init__(self, player: int, deck: Deck) -> None:
        def plays(cards: Cards, side: int) -> tuple[Action, ...]:
            cards = tuple([deck.sides[card] for card in cards])
            colors = deck.colors[side] if cards[-1].names_color else (None,)
            return tuple([Action(player, "play", cards, color) for color in colors])

        def played(key: tuple[Card, int]) -> One:
            card, position = key
            return (events.Played(source=player, destination="discard", count=1, cards=(card,), positions=(position,)),)

        def drew(card: Card) -> One:
            return (events.Drew(source="draw", destination=player, count=1, cards=(card,), audience=(player,)),)

        self.draw, self.pass_ = Action(player, "draw"), Action(player, "pass")
        self.challenge, self.uno, self.deal = Action(player, "challenge"), Action(player, "uno"), Action(player, "deal")
        self.catch: Lazy[int, Action] = Lazy(lambda target: Action(player, "catch", target=target))
        # The answer's type is in the key, as the color red equals the word red.
        self.choose: Lazy[tuple[Any, type], Action] = Lazy(lambda key: Action(player, "choose", answer=key[0]))
        self.plays: Lazy[tuple[Cards, int], tuple[Action, ...]] = Lazy(lambda key: plays(*key))
        self.singles: tuple[Lazy[Card, tuple[Action, ...]], ...] = (  # By the side in play.
            Lazy(lambda card: self.plays[(card,), 0]),
            Lazy(lambda card: self.plays[(card,), 1]),
        )
        self.played, self.drew = Lazy(played), Lazy(drew)
        self.passed, self.skipped = (events.Passed(player=player),), (events.Skipped(player=player),)


class Memo:
    def __init__(self, hooks: Hooks, deck: Deck) -> None:
        def fitting(judges: tuple[Call, ...]) -> Lazy[tuple[Card, Color | None], frozenset[Card]]:
            def make(key: tuple[Card, Color | None]) -> frozenset[Card]:
                top, color = key[0]._side, key[1]
                return frozenset(card for card in deck.sides.values() if any(j(card, top, color) for j in judges))

            return Lazy(make)

        self.matching = fitting(hooks.matches)
        self.answering = fitting(hooks.answers_penalty)
        self.seats: Lazy[int, Seat] = Lazy(lambda player: Seat(player, deck), 128)
        self.called: Lazy[Action, Action] = Lazy(lambda action: evolve(action, uno=True))
        self.effects = Lazy(_effect)
        self.event = Lazy(_event)
        self.words: dict[str, Card] = {}  # Ways to write each card. The notation module fills it.
