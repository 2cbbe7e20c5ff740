from attrs import frozen

from unocore import Card, Variant, hook


@frozen
class OpeningNumber(Variant):
    """A round opens on a number: other cards go under the draw pile until one turns up."""

    name = "opening-number"

    @hook
    def forbid_opening(self, card: Card) -> bool:
        return card.number is None
