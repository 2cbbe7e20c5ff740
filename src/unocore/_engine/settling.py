"""What follows an action: steps run, the round or the game may end, and the turn passes."""

from __future__ import annotations

from unocore import events
from unocore._engine import rounds, steps
from unocore._engine.table import Table
from unocore._values.actions import Action
from unocore._values.cards import Card
from unocore._values.state import State


def follow(table: Table, action: Action) -> None:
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
