"""Whether a game can end."""

from __future__ import annotations

import random

import unocore
from unocore import Action, State
from unocore._engine.twin import freeze, thaw
from unocore.testing._making import Onward

LONGEST_ROUND = 3000
EAGERNESS = (0.95, 1, 0.7)  # For each try, how often a player who can play does.


def _finish_round(state: State, dice: random.Random, path: list[Action]) -> State | None:
    """The end of the round, if random players who like to play cards reach it. `path` gains their actions."""
    start = len(path)
    for eagerness in EAGERNESS:
        now = state
        del path[start:]
        for _ in range(LONGEST_ROUND):
            try:
                player = dice.choice(now.players) if dice.random() < 0.1 else None
                if not (listed := unocore.legal_actions(now, player) or unocore.legal_actions(now)):
                    raise Onward(path)
                plays = [move for move in listed if move.verb == "play"]
                path.append(dice.choice(plays if plays and dice.random() < eagerness else listed))
                now = unocore.apply(now, path[-1])
            except unocore.RulesError as error:
                raise Onward(path) from error
            if now.phase != "play":
                return now
    return None


def _hurried(state: State, rounds: int) -> State:
    """A long game is not an endless one, so skip ahead: first to near the target, then to a late round."""
    table, target = thaw(state), state.rules.settings.target
    if rounds == 2 and target is not None:
        table.scores = tuple([max(score, target - 1) for score in state.scores])
    if rounds == 60:
        table.round += 10**6
    return freeze(table)


def endless(state: State) -> str | None:
    dice = random.Random(0)
    path: list[Action] = []
    for rounds in range(120):
        if state.is_over:
            return None
        if ended := _finish_round(state, dice, path):
            state = ended if ended.is_over else _hurried(ended, rounds)
        else:
            return f"In {len(EAGERNESS)} tries of {LONGEST_ROUND} random moves, round {state.round} did not end"
    return "After 120 rounds nobody had won"
