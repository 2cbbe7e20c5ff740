from typing import Literal

from attrs import frozen

from unocore import Card, Color, Rules, Variant, hook


@frozen
class Stacking(Variant):
    """A player who faces a draw card may add another and pass the whole penalty on.

    mode: same is like on like; upward adds a wild draw card on a colored one; any adds the named color on a wild.
    """

    name = "stacking"
    mode: Literal["same", "upward", "any"] = "same"

    @hook
    def answers_penalty(self, card: Card, top: Card, color: Color | None) -> bool:
        if not (card.draws and top.draws):
            return False
        if card.is_wild == top.is_wild:
            return card.face == top.face
        return self.mode != "same" if card.is_wild else self.mode == "any" and card.color == color

    @hook
    def check_rules(self, rules: Rules) -> str | None:
        return None if any(card.draws for card in rules.sides) else "there are no draw cards to stack"
