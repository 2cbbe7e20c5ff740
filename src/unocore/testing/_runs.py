"""One game under test, and how to write it down."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from attrs import frozen

import unocore
from unocore import Action, FormatError, IllegalAction, State, Variant
from unocore._rules.registry import is_installed
from unocore._rules.variant import described
from unocore._values.errors import quote, stopped
from unocore.testing._arguments import wrong_type
from unocore.testing._invariants import NO_ERROR, ONE_AHEAD, Invariant, Moment, class_data
from unocore.testing._making import Onward, Setup

StateCheck = Callable[[State], object]


class BrokenInvariant(AssertionError):
    """An invariant does not hold. `str()` says which and why, and ends with `code`.

    Attributes:
        invariant: Its name.
        problem: What was wrong.
        actions: The actions that lead there, in notation.
        code: Lines that paste into a test and fail in the same way. Empty if the first state was given by hand.
    """

    def __init__(self, invariant: str, problem: str, actions: Sequence[str] = (), code: str = "") -> None:
        super().__init__(invariant, problem, actions, code)
        self.invariant, self.problem, self.actions, self.code = invariant, problem, tuple(actions), code

    def __str__(self) -> str:
        where = self.code or f"Actions: {list(self.actions)}"
        return f"Broken invariant: {self.invariant}.\n{stopped(self.problem)}\n\n{where}"


def own_invariants(checks: Iterable[StateCheck] | StateCheck) -> dict[str, Invariant]:
    """A user's checks, each under a name that is good Python."""

    def adapt(check: StateCheck) -> Invariant:
        def invariant(moment: Moment) -> str | None:
            try:
                result = check(moment.state)
            except AssertionError as error:
                return str(error) or "Its assertion failed"
            except Exception as error:
                return f"It raised {described(error)}"
            return None if result is None or result else f"It returned {quote(result)}"

        return invariant

    named: dict[str, Invariant] = {}
    for place, check in enumerate(checks if isinstance(checks, Iterable) else [checks], 1):
        if not callable(check):
            raise wrong_type("invariants", "functions of a state", checks)
        name = getattr(check, "__name__", "")
        named[name if name.isidentifier() and name not in named else f"invariant_{place}"] = adapt(check)
    return named


class Run:
    """A game that turns every failure into a `BrokenInvariant`."""

    def __init__(self, start: Callable[[], State]) -> None:
        self.actions: list[Action] = []
        self.states: list[State] = [self.guarded(start)]
        self.hashes = [self.guarded(self.state.__hash__)]
        self.class_data = class_data(self.state.rules)

    @property
    def state(self) -> State:
        return self.states[-1]

    def guarded(self, work: Callable[..., Any], *args: Any) -> Any:
        try:
            return work(*args)
        except (IllegalAction, FormatError, Onward):
            raise
        except Exception as error:
            problem = str(error) if isinstance(error, unocore.UnoError) else f"{type(error).__name__}: {error}"
            raise BrokenInvariant(NO_ERROR, problem, list(map(str, self.actions))) from error

    def play(self, move: Action | str) -> None:
        action = move if isinstance(move, Action) else unocore.parse_action(self.state, move)
        self.actions.append(action)
        try:
            self.states.append(self.guarded(unocore.apply, self.state, action))
        except (IllegalAction, FormatError):
            self.actions.pop()
            raise
        self.hashes.append(self.guarded(hash, self.state))

    def undo(self) -> None:
        del self.actions[-1], self.states[-1], self.hashes[-1]

    def check(self, invariants: Mapping[str, Invariant]) -> None:
        moment = Moment(self.states, self.actions, self.hashes, self.class_data)
        for name, invariant in invariants.items():
            onward = None
            try:
                problem = self.guarded(invariant, moment)
            except Onward as met:
                onward = met
            if onward:  # Outside the handler, so that a user's traceback does not carry it.
                steps = len(self.actions)
                with suppress(IllegalAction):
                    self.replay(onward.actions, ONE_AHEAD, {})
                # The fault needs more than those actions: a late score, say, or other hidden cards.
                del self.actions[steps:]
                problem = f"Looking ahead met this: {onward.__cause__ or 'the player on turn has no move'}"
            if problem:
                raise BrokenInvariant(name, problem, list(map(str, self.actions)))

    def replay(
        self, actions: Iterable[Action | str], each: Mapping[str, Invariant], last: Mapping[str, Invariant]
    ) -> None:
        self.check(each)
        for action in actions:
            self.play(action)
            self.check(each)
        self.check(last)


DEFAULTS = {"draw": "", "rest": "draw", "turn": 0, "direction": 1, "opening": False, "seed": 0}


@frozen
class Trace:
    """A game as text that makes it again."""

    setup: Setup
    actions: tuple[str, ...]

    def start_line(self) -> str:
        given = dict(self.setup.arguments)
        default_game = unocore.make_rules().game
        variants = ", ".join(_written(variant) for variant in self.setup.variants if variant != default_game)
        if "hands" in given:
            call = f"position({given.pop('hands')!r}, {given.pop('top')!r}"
            given = {name: value for name, value in given.items() if name not in DEFAULTS or value != DEFAULTS[name]}
        else:
            call = f"new_game({given.pop('players')}"
        rest = [f"{name}={value!r}" for name, value in given.items()] + [f"variants=[{variants}]"] * bool(variants)
        return f"state = unocore.{', '.join([call, *rest])})"

    def code(self, own: Sequence[str] = ()) -> str:
        invariants = f", invariants=[{', '.join(own)}]" if own else ""
        return f"{self.start_line()}\nunocore.testing.check_game(state, {list(self.actions)!r}{invariants})"


def _written(variant: Variant) -> str:
    return repr(str(variant)) if is_installed(type(variant)) else repr(variant)
