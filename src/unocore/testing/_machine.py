"""A Hypothesis state machine to extend with invariants of your own."""

from __future__ import annotations

from typing import Any, ClassVar

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from unocore import Action, State
from unocore.testing import strategies
from unocore.testing._invariants import QUICK, THOROUGH, WHOLE_GAME
from unocore.testing._runs import BrokenInvariant, Run, Trace


class GameMachine(RuleBasedStateMachine):
    """Plays one action per step and checks the built-in invariants. Subclass it, and add Hypothesis `@invariant`s.

    Attributes:
        variants: A list of variants, `Rules`, or a strategy such as `strategies.rule_sets()`.
        state: The state now.
        before: The state before the last action. `None` at the start.
        action: The last action. `None` at the start.
    """

    variants: ClassVar[Any] = ()
    state: State
    before: State | None = None
    action: Action | None = None
    _run: Run | None = None
    _failure: BrokenInvariant | None = None

    @initialize(data=st.data())
    def start(self, data: st.DataObject) -> None:
        self._setup = data.draw(strategies._setups(self.variants), label="start")
        self._advance(None)

    @rule(data=st.data())
    def act(self, data: st.DataObject) -> None:
        if not self.state.is_over:
            self._advance(data.draw(strategies.legal_actions(self.state, hosting=True), label="action"))

    def _advance(self, action: Action | None) -> None:
        try:
            if action and self._run:
                self._run.play(action)
                self.before, self.action = self.state, action
            else:
                self._run = Run(self._setup.start)
            self.state = self._run.state
            self._run.check(QUICK | THOROUGH)
            if len(self._run.actions) == 5 and self.state.seed % 4 == 0:  # These are slow, so a few games do.
                self._run.check(WHOLE_GAME)
        except BrokenInvariant as failure:
            self._run = None
            self._failure = failure
            raise

    def teardown(self) -> None:
        if self._run or self._failure:
            actions = (
                self._failure.actions if self._failure else tuple(map(str, self._run.actions if self._run else ()))
            )
            code = Trace(self._setup, actions).code().replace("\nunocore.", "\nstate = unocore.")
            note(f"\nThe same game, to paste into a test:\n{code}")
