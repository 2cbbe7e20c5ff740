"""A table is the mutable twin of a state, with the same slots.

Copying slots and then changing the class takes a tenth of the time of `attrs.evolve`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from unocore._engine import moves
from unocore._engine.table import Table
from unocore._values.state import SLOTS, State

# Straight-line code, as attrs itself generates: a loop over the names is five times slower.
_SOURCE = "\n    ".join(
    ["def thaw(state):", "table = Table()", *(f"table.{s} = state.{s}" for s in SLOTS), "return table"]
)
_names: dict[str, Any] = {"Table": Table}
exec(_SOURCE, _names)
thaw: Callable[[State], Table] = _names["thaw"]


def freeze(table: Table) -> State:
    """Turn the table into a state, with the moves of the player on turn worked out."""
    table._moves = () if table.turn is None else moves.legal(table, table.turn)
    table.__class__ = State  # type: ignore[assignment]
    return table
