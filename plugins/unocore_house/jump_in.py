from attrs import frozen

from unocore import Action, State, Table, Variant, hook


@frozen
class JumpIn(Variant):
    """Anyone may play a colored card identical to the top one out of turn, until the next draw. Play goes on from
    them.
    """

    name = "jump-in"

    @hook
    def on_action(self, table: Table, action: Action) -> None:
        if action.verb == "play" and not table.recall(self, "open"):
            table.remember(self, "open", True)
        elif action.verb == "draw":
            table.forget(self, "open")

    @hook
    def offer(self, state: State, player: int) -> tuple[Action, ...]:
        top = state.top
        if not top.is_wild and top in state.hands[player] and state.fits(top) and state.recall(self, "open"):
            return state.plays(player, top)
        return ()
