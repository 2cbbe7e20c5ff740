from attrs import frozen

from unocore import State, Variant, hook
from unocore_house._scoring import ONE_WAY_OF_SCORING


@frozen
class Partners(Variant):
    """Opposite seats are partners. When either goes out, both score the opponents' hands."""

    name = "partners"
    excludes = ONE_WAY_OF_SCORING

    @hook
    def team(self, state: State, player: int) -> list[int]:
        seats = len(state.hands)
        return [player, (player + seats // 2) % seats]

    @hook
    def check_player_count(self, players: int) -> str | None:
        return "it needs an even number of players, four or more" if players < 4 or players % 2 else None

    @hook
    def check_join(self) -> str:
        return "Nobody joins a game of partners."
