import pickle
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import unocore
from helpers import FOUNDING, random_game
from unocore import IllegalAction, apply, legal_actions

SUBSETS = [list(subset) for size in range(6) for subset in combinations(FOUNDING, size)]


@pytest.mark.parametrize("variants", SUBSETS, ids="+".join)
@settings(max_examples=5)
@given(players=st.integers(2, 10), seed=st.integers(0, 2**32))
def test_founding_variants_keep_the_invariants(variants, players, seed):
    history, earlier = [], set()
    for state in random_game(variants, players, seed, steps=120, hosting=True):
        history.append((state, pickle.dumps(state)))
        assert sorted(map(str, state.all_cards)) == sorted(map(str, state.rules.deck))
        assert state.is_over or legal_actions(state)
        assert unocore.loads(unocore.dumps(state)) == state
        listed = {action for player in state.players for action in legal_actions(state, player)}
        for action in listed:
            assert apply(state, str(action)).step == state.step + 1
        for action in earlier - listed:
            with pytest.raises(IllegalAction):
                apply(state, action)
        earlier = listed
        for player in (None, state.players[0]):
            seen = unocore.view(state, player)
            assert unocore.view(unocore.sample_state(seen, seed), player) == seen
    assert all(pickle.loads(saved) == state for state, saved in history)
