"""Refusing what the kit's functions cannot use."""

from __future__ import annotations

from unocore import RulesError
from unocore._values.errors import quote, whole


def wrong_type(argument: str, wanted: str, given: object) -> RulesError:
    return RulesError("wrong-type", f"{argument} must be {wanted}, not {quote(given)}.", argument=argument)


def check_count(argument: str, given: object, low: int) -> None:
    if (count := whole(given)) is None or count < low:
        sentence = f"{argument} must be a whole number from {low}, not {quote(given)}."
        raise RulesError("bad-option", sentence, option=argument, low=low)
