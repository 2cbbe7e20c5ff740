from attrs import frozen

from unocore import Table, Variant, hook


@frozen
class DrawUntilPlayable(Variant):
    """A draw goes on until a card comes that could be played. The player may play that card, or pass."""

    name = "draw-until-playable"
    # Stated, as otherwise the house rule would beat this one where a game includes it.
    excludes = {"draw-two-on-fail": "each decides how many cards a draw takes"}

    @hook
    def draw(self, table: Table, player: int) -> None:
        table.draw_until(player, lambda card: table.can_play(player, card))
