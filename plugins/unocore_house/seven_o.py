from attrs import frozen

from unocore import Card, Table, Variant, hook, step


@frozen
class SevenO(Variant):
    """Whoever plays a 7 exchanges hands with a player of their choice. On a 0, every hand goes to the next player."""

    name = "seven-o"

    @hook
    def card_played(self, table: Table, player: int, card: Card) -> None:
        if card.number == 7:
            table.ask(player, "Swap hands with whom?", table.others(player), then=self.swap_hands)
        elif card.number == 0:
            table.pass_hands({giver: table.next_player(giver) for giver in table.in_round})

    @step
    def swap_hands(self, table: Table, player: int, answer: int) -> None:
        table.swap_hands(player, answer)
