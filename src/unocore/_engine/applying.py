"""`apply`: check an action, act on a copy of the state, settle what follows, and freeze the result."""

from __future__ import annotations

from collections.abc import Callable

from unocore import events
from unocore._engine import hosting, moves, refusals, rounds, steps, turns
from unocore._engine.notation import check_state, checked_player, parse_action
from unocore._engine.table import Table
from unocore._engine.twin import freeze, thaw_for_action
from unocore._values.actions import HOST_VERBS, Action
from unocore._values.cards import Card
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
    _perform(table, move)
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
    action = parse_action(state, str(action))
    if action.verb in HOST_VERBS:
        refusals.check_host_action(state, action)
        return action
    if move := _listed(state, action):
        return move
    raise refusals.refusal(state, action)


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
}


def _perform(table: Table, action: Action) -> None:
    if verb := _VERBS.get(action.verb):
        verb(table, action)
    elif action.verb == "timeout":
        _timeout(table, action)
        return
    unsettled = table._steps or table._picks or table.finished or table.rules._hooks.listening
    if not unsettled and table.color and table.phase == "play" and len(table.in_round) > 1 and action.verb != "leave":
        _pass_turn(table)  # All that `settle` would do after most moves.
        return
    for hook in table.rules._hooks.on_action:
        hook(table, action)
    if table.phase != "play" or action.verb == "leave":
        _settle_roster(table)
    settle(table)


def _settle_roster(table: Table) -> None:
    steps.react(table)
    if not table.is_over and (team := rounds.sole_team(table)):
        rounds.end_game(table, team)
    if table.phase == "round-over" and table._seat not in table.players:
        table.turn = table._seat = rounds.clockwise_from(table, table._seat)


def settle(table: Table) -> None:
    """Go on until someone must act: run the steps, end the round if it is decided, and pass the turn."""
    listeners = table.rules._hooks.on_event
    while table.phase == "play":
        if listeners or table._steps or table._picks:
            steps.work(table)
        if (table.finished or len(table.in_round) < 2) and steps.round_is_decided(table):
            rounds.end_round(table)
        elif table.question:
            table.turn = table.question.player
            if not listeners or table._heard == len(table.events):
                return
        else:
            _pass_turn(table)
            if table.color is None:
                steps.ask_color(table)
            elif not listeners or table._heard == len(table.events):
                return


def _pass_turn(table: Table) -> None:
    player = table._seat
    while table._ending:
        player = (player + table.direction) % len(table.hands)
        if player in table.skipped:
            place = table.skipped.index(player)
            table.skipped = table.skipped[:place] + table.skipped[place + 1 :]
            table.events += table.rules._memo.seats[player].skipped
        elif player in table.in_round:
            table._ending = False
    table.turn = table._seat = player


def show_draw_back(table: Table, before: State | None) -> None:
    if (back := draw_back(table)) != (before and draw_back(before)):
        table._emit(events.BackShown(card=back))


def draw_back(state: State) -> Card | None:
    """The back that everyone sees on top of the draw pile."""
    back = state._pile[state._taken].back if state._taken < len(state._pile) else None
    return back._side if back else None
