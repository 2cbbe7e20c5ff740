"""Playing the games of a simulation. Each depends on its number alone, so any worker may play it."""

from __future__ import annotations

from hashlib import blake2b

from attrs import frozen

from unocore._engine.starting import new_game
from unocore._rules.rules import Rules
from unocore._values.errors import UnoError
from unocore.bots import Bot, play
from unocore.events import Challenged


@frozen
class GameResult:
    """One game of a simulation.

    Attributes:
        number: Counts from 0.
        seed: The seed that `new_game` dealt it from.
        bots: The bots' names, by seat.
        is_over: False if the step limit cut it off.
        winners: Their seats.
        scores: By seat.
        rounds: Rounds begun.
        turns: Turns taken: a play, a draw with what follows it, or a failed challenge. A lost turn is not one.
        steps: Actions applied.
    """

    number: int
    seed: int
    bots: tuple[str, ...]
    is_over: bool
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    rounds: int
    turns: int
    steps: int


@frozen
class Job:
    rules: Rules
    names: tuple[str, ...]  # By seat in game 0, as are the bots.
    bots: tuple[Bot, ...]
    seed: int
    max_steps: int

    def play(self, game: int) -> GameResult:
        # Six bytes, so that a spreadsheet keeps every digit.
        seed = int.from_bytes(blake2b(b"%d %d" % (self.seed, game), digest_size=6).digest())
        try:
            return self._play(game, seed)
        except UnoError as error:
            sentence = f"Game {game}, dealt from seed {seed}: {error}"
            raise type(error)(error.code, sentence, **error.details | {"seed": seed}) from error

    def _play(self, game: int, seed: int) -> GameResult:
        shift = game % len(self.bots)
        state, turns = new_game(len(self.bots), self.rules, seed), 0
        for action, after in play(state, self.bots[shift:] + self.bots[:shift], max_steps=self.max_steps):
            if action.verb == "challenge":
                turns += any(isinstance(event, Challenged) and event.honest for event in after.events)
            elif action.verb == "draw" or (action.verb == "play" and not state.has_drawn):
                turns += 1
            state = after
        names = self.names[shift:] + self.names[:shift]
        return GameResult(game, seed, names, state.is_over, state.winners, state.scores, state.round, turns, state.step)
