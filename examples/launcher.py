"""Seeded randomness: unocore demo --plugin examples/launcher.py --variant launcher"""

from attrs import field, frozen

from unocore import Table, Variant, hook, in_range


@frozen
class Launcher(Variant):
    """In place of a draw, a launcher fires a random number of cards: perhaps none.

    most: The most cards that it fires.
    """

    name = "launcher"
    most: int = field(default=8, validator=in_range(1, 20))

    @hook
    def draw(self, table: Table, player: int) -> None:
        table.draw(player, table.random.randint(0, self.most))
