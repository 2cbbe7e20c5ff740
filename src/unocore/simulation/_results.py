"""The statistics of a simulation. Only whole numbers are added up, so no order of adding changes a result."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any

import attrs
from attrs import frozen

from unocore._rules.rules import Rules
from unocore.simulation._games import GameResult, Job

Z = 1.959964


@frozen
class Estimate:
    """A `value`, and its 95% interval from `low` to `high`. Each is `None` where there are too few games for it."""

    value: float | None
    low: float | None
    high: float | None


@frozen
class Results:
    """What a simulation measured. Games that were cut off count in `games` and `cut_off` only.

    Attributes:
        rules: The rules played.
        bots: The bots' names by seat in the first game. They move one seat with each game.
        seed: The simulation's seed.
        games: Games played.
        cut_off: Those that the step limit stopped.
        turns_per_round: All turns over all rounds.
        rounds_per_game: The mean.
        turns_per_game: The mean.
        wins_by_seat: The share of games that each seat won. A shared win counts for each winner.
        wins_by_bot: The share of games that each bot won, from any of its seats.
    """

    rules: Rules
    bots: tuple[str, ...]
    seed: int
    games: int
    cut_off: int
    turns_per_round: Estimate
    rounds_per_game: Estimate
    turns_per_game: Estimate
    wins_by_seat: tuple[Estimate, ...]
    wins_by_bot: Mapping[str, Estimate]

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        data = attrs.asdict(self, filter=lambda field, _: field.name != "rules")
        return {
            "rules": self.rules.to_dict(),
            **data,
            "bots": list(self.bots),
            "wins_by_seat": list(data["wins_by_seat"]),
        }


def _share(wins: int, games: int) -> Estimate:
    """With Wilson's interval, which holds near 0 and 1 too."""
    if not games:
        return Estimate(None, None, None)
    middle = (wins + Z**2 / 2) / (games + Z**2)
    reach = Z / (games + Z**2) * math.sqrt(wins * (games - wins) / games + Z**2 / 4)
    return Estimate(wins / games, max(middle - reach, 0.0), min(middle + reach, 1.0))


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t: from a table, and then by its series."""
    if freedom < 5:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return Z + 2.37227 / freedom + 2.82250 / freedom**2 + 2.55585 / freedom**3


class Tally:
    def __init__(self, job: Job) -> None:
        self.job, self.games = job, 0
        self.sums: Counter[str] = Counter()  # Of turns (t), rounds (r) and games (n), and of their products.
        self.wins: Counter[int | str] = Counter()

    def add(self, game: GameResult) -> None:
        if game.is_over:
            t, r = game.turns, game.rounds
            self.sums.update({"nn": 1, "nt": t, "nr": r, "tt": t * t, "rr": r * r, "rt": r * t})
            self.wins.update([*game.winners, *{game.bots[seat] for seat in game.winners}])
        self.games += 1

    def _ratio(self, top: str, bottom: str) -> Estimate:
        """The rounds of one game are not independent, so the game is the unit, by the delta method."""

        def total(*names: str) -> int:
            return self.sums["".join(sorted(names))]

        games, above, below = total("n", "n"), total("n", top), total("n", bottom)
        if games < 2:
            return Estimate(above / below if games else None, None, None)
        squares = total(top, top) * below**2 - 2 * total(top, bottom) * above * below + total(bottom, bottom) * above**2
        reach = _student(games - 1) * math.sqrt(squares * games / (games - 1)) / below**2
        return Estimate(above / below, max(above / below - reach, 0.0), above / below + reach)

    def results(self) -> Results:
        job, finished = self.job, self.sums["nn"]
        return Results(
            rules=job.rules,
            bots=job.names,
            seed=job.seed,
            games=self.games,
            cut_off=self.games - finished,
            turns_per_round=self._ratio("t", "r"),
            rounds_per_game=self._ratio("r", "n"),
            turns_per_game=self._ratio("t", "n"),
            wins_by_seat=tuple(_share(self.wins[seat], finished) for seat in range(len(job.names))),
            wins_by_bot={name: _share(self.wins[name], finished) for name in job.names},
        )
