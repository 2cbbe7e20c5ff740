"""`apply`: check an action, act on a copy of the state, settle what follows, and freeze the result."""

from __future__ import annotations

from collections.abc import Callable

from attrs import evolve

from unocore import events
from unocore._engine import hosting, moves, refusals, rounds, turns
from unocore._engine.arguments import check_state, checked_player
from unocore._engine.notation import parse_action
from unocore._engine.settling import follow, show_draw_back
from unocore._engine.table import Table
from unocore._engine.twin import freeze, thaw_for_action
from unocore._values.actions import HOST_VERBS, Action
from unocore._values.errors import FormatError, quote
from unocore._values.state import State


def legal_actions(state: State, player: int | None = None) -> tuple[Action, ...]:
    """A player's moves, out-of-turn ones included, in a fixed order. The default is the player on turn.

    A move is listed exactly when `apply` accepts it. The host's actions are never listed.
    """
    if type(state) is not State:
        check_state(state)
    if player is None:
        return state._moves
    player = checked_player(state, player)
    return state._moves if player == state.turn else moves.legal(state, player)


def apply(state: State, action: Action | str) -> State:
    """The state after an action, given as an object or as text. The old state is never changed.

    Raises:
        IllegalAction: The rules do not allow it now.
        FormatError: The text is not an action.
        RulesError: A variant failed.
    """
    if type(state) is not State:
        check_state(state)
    for move in state._moves:
        if move is action:  # One of `legal_actions` needs no second check.
            break
    else:
        move = _accepted(state, action)
    table = thaw_for_action(state)
    _VERBS.get(move.verb, _variants_own)(table, move)
    if move.verb != "timeout":  # Each move that it makes has been followed already.
        follow(table, move)
    if state.rules._deck.two_sided:
        show_draw_back(table, state)
    return freeze(table)


def _accepted(state: State, action: Action | str) -> Action:
    """The engine's own form of an action that is allowed."""
    if not isinstance(action, Action | str):
        sentence = f"An action must be an Action or text such as '0 draw', not {quote(action)}."
        raise FormatError("wrong-type", sentence, argument="action")
    if isinstance(action, Action) and (move := _listed(state, action)):
        return move
    read = parse_action(state, str(action))
    if read.verb in HOST_VERBS:
        refusals.check_host_action(state, move := read)
    elif not (move := _listed(state, read)):
        raise refusals.refusal(state, read)
    # Text is read forgivingly, but an object must be the move itself. Only a name is tidied.
    if isinstance(action, Action) and action != evolve(move, name=action.name if move.verb == "join" else None):
        sentence = f"The fields of {quote(action)} are not those of a move. Take one from legal_actions, or pass text."
        raise FormatError("bad-action", sentence, text=str(action))
    return move


def _listed(state: State, action: Action) -> Action | None:
    listed = legal_actions(state, action.player) if action.player in state.players else ()
    return next((move for move in listed if move == action), None)


def _timeout(table: Table, action: Action) -> None:
    """Do the least that moves the game on."""
    player = action.player
    table.exposed = None
    table._emit(events.TimedOut(player=player))
    if table.question:
        _perform(table, Action(player, "choose", answer=table.question.answers[0]))
    elif table.phase != "play":
        _perform(table, Action(player, "deal"))
    else:
        if not table.has_drawn:
            _perform(table, Action(player, "draw"))
        if table.turn == player and table.has_drawn and not table.question:
            _perform(table, Action(player, "pass"))


def _variants_own(table: Table, action: Action) -> None:
    """A variant acts on its own verb in `on_action`."""


_VERBS: dict[str, Callable[[Table, Action], None]] = {
    "play": turns.play,
    "draw": turns.draw,
    "pass": turns.pass_,
    "challenge": turns.challenge,
    "choose": turns.choose,
    "uno": turns.call,
    "catch": turns.catch,
    "deal": rounds.deal,
    "leave": hosting.leave,
    "join": hosting.join,
    "timeout": _timeout,
}


def _perform(table: Table, action: Action) -> None:
    _VERBS[action.verb](table, action)
    follow(table, action)
