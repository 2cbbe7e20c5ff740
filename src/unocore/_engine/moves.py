"""Which moves are legal: offers are merged, bans remove some, and compulsions narrow what is left."""

from __future__ import annotations

from unocore._rules.calling import Call, owner
from unocore._rules.variant import Variant, broken
from unocore._values.actions import CALLS, Action
from unocore._values.cards import Card
from unocore._values.state import State


def legal(state: State, player: int) -> tuple[Action, ...]:
    hooks = state.rules._hooks
    moves, calls = offered(state, player)
    if state.phase == "play":
        if hooks.forbid:
            moves = [move for move in moves if ban(state, move) is None]
            calls = [call for call in calls if ban(state, call) is None]
        for hook in hooks.compel:
            moves = compelled(hook, state, player, moves)
    return (*moves, *calls)


def offered(state: State, player: int) -> tuple[list[Action], list[Action]]:
    """The first stage. Calls and catches come apart from the other moves, as no compulsion touches them."""
    rules = state.rules
    memo = rules._memo
    if state.phase != "play":
        return [memo.bare[player, "deal"]] if player == state.turn else [], []
    if player not in state.in_round:
        return [], []
    moves = _turn_moves(state, player) if player == state.turn else []
    calls = []
    if (exposed := state.exposed) is not None:
        calls.append(memo.bare[(player, "uno") if player == exposed else (player, "catch", (), None, False, exposed)])
    if rules._hooks.offer:
        moves, calls = _with_offers(state, player, moves + calls)
    if rules.settings.calls and (len(state.hands[player]) == 2 or rules._hooks.offer or rules._hooks.laid_with):
        moves = _with_calls(state, player, moves)
    return moves, calls


def _turn_moves(state: State, player: int) -> list[Action]:
    memo = state.rules._memo
    if state.question:
        return [memo.choices[player, answer, type(answer)] for answer in state.question.answers]
    hand, drawn = state.hands[player], state._drawn
    fitting, singles = state._fitting(), memo.singles[player, state._side]
    playable = {}
    for card in hand[drawn[0] : drawn[1]] if drawn else hand:
        if card in fitting:
            playable[card] = singles[card]
    moves: list[Action] = []
    for plays in playable.values():
        moves += plays
    moves.append(memo.bare[player, "pass" if drawn else "draw"])
    if state.challenge:
        moves.append(memo.bare[player, "challenge"])
    return moves


def _with_offers(state: State, player: int, moves: list[Action]) -> tuple[list[Action], list[Action]]:
    merged = dict.fromkeys(moves)
    for hook in state.rules._hooks.offer:
        for move in hook(state, player):
            if move not in merged and not (state.question and move.verb in ("play", "draw", "pass")):
                if problem := _fault(state, player, move, owner(hook)):
                    raise broken(owner(hook).name, f"it offered player {player} the move {move.verb!r}, but {problem}")
                merged[move] = None
    plays = [move for move in merged if move.verb == "play"]
    rest = [move for move in merged if move.verb != "play"]
    return plays + [move for move in rest if move.verb not in CALLS], [move for move in rest if move.verb in CALLS]


def _fault(state: State, player: int, move: Action, variant: Variant) -> str | None:
    if move.player != player:
        return "that is another player's move"
    if move.verb == "play":
        hand = state.hands[player]
        if not move.cards or any(hand.count(card) < move.cards.count(card) for card in move.cards):
            return "they do not hold those cards"
        if move not in state.plays(player, *move.cards):
            return "it is not one that State.plays gives"
        return None if all(type(card) is Card for card in move.cards) else "its cards are plain text"
    if move.verb in ("draw", "pass"):
        return None if player == state.turn else "it is not their turn"
    if move.verb == "catch":
        return None if move.target in state.others(player) else "its target is not another player in the round"
    return None if move.verb == "uno" or move.verb in variant.verbs else "that is not among the variant's verbs"


def _with_calls(state: State, player: int, moves: list[Action]) -> list[Action]:
    """Add to each play that leaves one card the same play with the call."""
    rules, held = state.rules, len(state.hands[player])
    both = []
    for move in moves:
        both.append(move)
        if move.verb == "play" and held - len(state._laid(move) if rules._hooks.laid_with else move.cards) == 1:
            both.append(rules._memo.called[move])
    return both


def ban(state: State, move: Action) -> tuple[Variant, str] | None:
    """The second stage: who bans this move, and why."""
    for hook in state.rules._hooks.forbid:
        if (reason := hook(state, move)) is not None:
            return owner(hook), reason
    return None


def compelled(hook: Call, state: State, player: int, moves: list[Action]) -> list[Action]:
    """The third stage: what one compulsion leaves, which is never nothing."""
    if len(moves) < 2 or not (kept := hook(state, player, tuple(moves))):
        return moves
    wanted = set(kept)
    return [move for move in moves if move in wanted] or moves
