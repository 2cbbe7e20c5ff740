from typing import Literal

from attrs import frozen

from unocore import Action, State, Variant, hook


@frozen
class PlainFinish(Variant):
    """A player may not go out on a wild card. They can always draw instead.

    ban: wild bans going out on a wild card; action bans going out on anything but a number.
    """

    name = "plain-finish"
    ban: Literal["wild", "action"] = "wild"

    @hook
    def forbid(self, state: State, action: Action) -> str | None:
        if action.verb != "play":
            return None
        last = action.cards[-1]
        if (last.is_wild if self.ban == "wild" else last.number is None) and not state.left_after(action):
            return "You may not go out on a wild card." if self.ban == "wild" else "You may go out only on a number."
        return None
