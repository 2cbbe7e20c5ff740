"""The states so far: what each person has yet to be told, and what may be taken back."""

from __future__ import annotations

from collections.abc import Sequence

import unocore
from unocore import IllegalAction, State, View, events

# Kinds that show nobody a card, other than the ones laid. A kind that is not known here is taken to.
_HARMLESS = ("played", "color-named", "passed", "skipped", "reversed", "penalized", "called", "asked", "answered")


class History:
    def __init__(self, state: State, people: Sequence[int]) -> None:
        self._states, self._people = [state], people
        self._told: dict[int | None, int] = dict.fromkeys([None, *people], 0)
        self._moves: list[tuple[int, int]] = []  # Who moved, and how many states there were before.

    @property
    def state(self) -> State:
        return self._states[-1]

    @property
    def rounds(self) -> list[events.RoundEnded]:
        return [event for state in self._states for event in state.events if isinstance(event, events.RoundEnded)]

    def add(self, state: State, by: int | None = None) -> None:
        """Add a state. `by` is the person whose move made it, if it can be taken back."""
        if by is not None:
            if self._moves and self._moves[-1][0] != by:
                self._moves.clear()  # Or one could see what the other plays, and then choose again.
            self._moves.append((by, len(self._states)))
        self._states.append(state)

    def news(self, viewer: int | None) -> list[View]:
        """A viewer's views of the states that they have not been told of."""
        untold, self._told[viewer] = self._states[self._told[viewer] :], len(self._states)
        return [unocore.view(state, viewer) for state in untold]

    def all_told(self) -> None:
        self._told = dict.fromkeys(self._told, len(self._states))

    def undo(self, asker: int | None) -> None:
        """Go back to before the last move that a person made."""
        if not self._moves:
            raise IllegalAction("no-undo", "There is no move to take back.")
        mover, length = self._moves[-1]
        if asker not in (None, mover):
            raise IllegalAction("no-undo", f"The last move was {self.state.names[mover]}'s, not yours.")
        if len(self._people) > 1 and self._revealed(length):
            raise IllegalAction("no-undo", "That cannot be taken back: cards have been drawn or shown since.")
        del self._states[length:], self._moves[-1]
        self._told = {viewer: min(told, length) for viewer, told in self._told.items()}

    def _revealed(self, length: int) -> bool:
        def facts(state: State) -> object:
            return [unocore.view(state, person).facts for person in self._people]

        before = facts(self._states[length - 1])
        return any(
            any(event.kind not in _HARMLESS for event in state.events)
            or (state.question is not None and state.question.kind == "card")
            or facts(state) != before
            for state in self._states[length:]
        )
