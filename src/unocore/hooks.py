"""The hooks through which a variant changes the game. This module is reference: variants need not import it.

A variant's method has the hook's name, is marked `@hook`, and takes any of the hook's arguments, in
any order. Hooks that decide are pure functions of their arguments. Hooks that act get a `Table`, and
return nothing.
Where several variants implement a hook they run in rising `priority`, then by name. A hook with *one owner*
runs for one variant only: a house rule beats the game, and two house rules are a conflict.
"""

# mypy: disable-error-code="empty-body"
from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from unocore import Action, Card, Color, Effect, Rules, State, Table
    from unocore.events import Event

_spec = pluggy.HookspecMarker("unocore")

__all__ = [
    "acts_on", "adjust_effect", "adjust_round_points", "answers_penalty", "card_played", "card_points", "check_join",
    "check_player_count", "check_rules", "compel", "deck", "draw", "draw_penalty", "extra_cards", "forbid",
    "forbid_opening", "game_winners", "laid_with", "matches", "offer", "on_action", "on_event", "resample",
    "round_points", "round_started", "settings", "team",
]  # fmt: skip


@_spec
def settings() -> Mapping[str, Any]:
    """Values for fields of `Settings`. A house rule beats the game; two that disagree are a conflict."""


@_spec
def deck() -> Iterable[Card]:
    """The game's cards. Colors take the order in which they first appear. *One owner.*"""


@_spec
def extra_cards() -> Iterable[Card] | None:
    """Cards added to the deck."""


@_spec
def card_points(card: Card, points: int) -> int | None:
    """What a card is worth, given its worth so far. `None` leaves it."""


@_spec
def check_rules(rules: Rules) -> str | None:
    """Why this variant cannot play under these rules, or `None`. It may also raise a `RulesError` of its own."""


@_spec
def check_player_count(rules: Rules, players: int) -> str | None:
    """Why this many players cannot play, or `None`. Asked before the first deal and before a join."""


@_spec
def check_join(state: State, player: int) -> str | None:
    """Why this player may not join now, or `None`."""


@_spec
def forbid_opening(card: Card) -> bool | None:
    """Whether this card goes under the draw pile when it is turned up to open a round."""


@_spec
def matches(card: Card, top: Card, color: Color | None) -> bool | None:
    """Whether the card can be laid on `top`. One yes is enough. Results are memoized."""


@_spec
def answers_penalty(card: Card, top: Card, color: Color | None) -> bool | None:
    """Whether the card can be laid on an open penalty. One yes is enough. Results are memoized.

    A penalty waits for its victim if any card of the deck could answer it.
    """


@_spec
def offer(state: State, player: int) -> Iterable[Action] | None:
    """More moves for a player in the round, on turn or not. This is the first stage of legality.

    Offer plays (see `State.plays`), calls, catches, or the variant's own `verbs`; to the player on turn, also a
    draw or a pass. The engine adds the call to a play. While a question is open it drops plays, draws and passes.
    """


@_spec
def forbid(state: State, action: Action) -> str | None:
    """Why a move is banned, as a sentence for its player, or `None`. This is the second stage."""


@_spec
def compel(state: State, player: int, moves: Sequence[Action]) -> Iterable[Action] | None:
    """The moves to keep out of those that bans have left, or `None` for all. This is the third stage.

    It is called only when there are two or more. Plays come first, and calls and catches are not among them.
    Keeping none keeps all. A refusal quotes the variant's help.
    """


@_spec
def laid_with(state: State, action: Action) -> Iterable[Card] | None:
    """Further cards from the player's hand that a play takes along. They lie beneath its top card and do not act."""


@_spec
def adjust_effect(state: State, action: Action, effect: Effect) -> Effect | None:
    """What a play does to the turn order, given the totals so far. `state` is from before the play."""


@_spec
def card_played(table: Table, player: int, card: Card) -> None:
    """The top card's own effect, after its reverses, draws and skips.

    For a player's last card, only draws by others, reverses and skips happen, and data is still kept. Other verbs
    do nothing, and a question lapses with the steps that the same call queued after it.
    """


@_spec
def acts_on(card: Card) -> bool:
    """Whether this variant's `card_played` is called for the card. Without this hook, it is for every card."""


@_spec
def draw(table: Table, player: int) -> None:
    """What a player's own draw takes. The default is one card. *One owner.*"""


@_spec
def draw_penalty(table: Table, player: int, count: int) -> None:
    """How a penalty is drawn. The default is `count` cards. *One owner.*"""


@_spec
def round_started(table: Table) -> None:
    """A round has been dealt and its opening card has acted, or a `position` has been set up."""


@_spec
def on_action(table: Table, action: Action) -> None:
    """The engine has done its part of an action, and the turn has not yet passed. A new verb acts here.

    A timeout comes here as the moves that it makes.
    """


@_spec
def on_event(table: Table, event: Event) -> None:
    """An event happened, with nothing hidden. Called between steps, before the turn passes or a round is scored.

    Only `BackShown`, which closes an action, is never passed.
    """


@_spec
def team(state: State, player: int) -> Iterable[int]:
    """Who wins together with this player. The default is nobody else. *One owner.*"""


@_spec
def round_points(state: State, winners: Sequence[int]) -> Mapping[int, int]:
    """A won round's points, by player. By default each winner scores the others' hands. *One owner.*"""


@_spec
def adjust_round_points(state: State, winners: Sequence[int], points: Mapping[int, int]) -> Mapping[int, int] | None:
    """New points for some players, given the round's points so far. This works under every way of scoring."""


@_spec
def game_winners(state: State) -> Iterable[int] | None:
    """After each round, who has won the game, or `None`. The default is the best score, once one reaches the target.

    *One owner.*
    """


@_spec
def resample(table: Table, viewer: int | None) -> None:
    """For `sample_state`: make up, with `table.random`, this variant's facts that `viewer` does not know."""
