"""What the engine guarantees to plugins that do unusual things."""

import attrs
import pytest
from attrs import frozen

from helpers import after, refusal
from unocore import (
    Action,
    Game,
    Record,
    State,
    Variant,
    apply,
    dumps,
    hook,
    legal_actions,
    loads,
    make_rules,
    new_game,
    parse_record,
    position,
    step,
    view,
)  # fmt: skip


@frozen
class Odd(Variant):
    name = "odd"
    verbs = ("bid",)
    motto: str | None = None

    @hook
    def offer(self, state, player):
        assert type(state) is State
        return [Action(player, "bid", answer=answer) for answer in (3, "b")]

    @hook
    def forbid(self, state, action):
        return "No." if action.cards == ("R6",) and "B1" in state.hands[1] else ""

    @hook
    def card_played(self, table, player, card):
        if card == "R5":
            table.ask(player, "Which?", ["colour", "number"])
        elif card == "R7":
            table.eliminate(2)

    @hook(optionalhook=True)
    def from_a_later_release(self):
        raise AssertionError


ODD = position(["R5 R6 R7", "B1", "Y1"], "R9", variants=[Odd])


def test_a_listed_move_is_read_back_from_its_own_text():
    for state in (ODD, apply(ODD, "0 play R5")):
        assert all(apply(state, str(move)) == apply(state, move) for move in legal_actions(state))


@pytest.mark.parametrize("motto", [None, "null", "none", "a, b"])
def test_an_optional_text_survives_a_record(motto):
    record = Record(new_game(2, [Odd(motto)]))
    assert parse_record(str(record), [Odd]).start.rules.variants[-1].motto == motto


@pytest.mark.parametrize("action", [Action(0, "draw", target=1), Action(0, "Draw"), Action(0, "play", ("red", "5"))])
def test_an_object_that_is_not_a_listed_move_is_refused(action):
    assert refusal(apply, ODD, action).code == "bad-action"


def test_a_ban_on_hidden_cards_still_has_a_reason():
    assert view(ODD, 0).why_not("R6").code == "forbidden"


def test_an_eliminated_player_never_returns():
    state = after(position(["R7 R1", "B1", "Y1"], "R9", variants=[Odd]), "0 play R7", "1 timeout", "0 play R1")
    assert refusal(apply, loads(dumps(state), [Odd]), "2 join").code == "eliminated"


def test_punctuation_after_join_is_not_part_of_the_name():
    assert [apply(ODD, text).names[3] for text in ("3 join, Ann", "3, join,", "3 join .x")] == ["Ann", "Player 3", ".x"]


def test_the_variant_at_fault_is_the_one_named():
    class Closed(Variant):
        name = "aaa"

        @hook
        def forbid_opening(self):
            return True

    class Crowd(Variant):
        name = "crowd"

        @hook
        def settings(self):
            return {"fewest_players": 8}

    class Effects(Variant):
        name = "effects"
        blank_effects = ("boom",)

        @step
        def boom(self, table, target, player, count):
            raise KeyError

    class Stepless(Variant):
        name = "stepless"
        blank_effects = ("boom",)

    assert refusal(make_rules, [Closed, "opening-number"]).details["variants"] == ("aaa", "classic")
    assert refusal(make_rules, [Crowd, "no-mercy"]).details["variants"] == ("crowd", "no-mercy")
    blanks = 'blank-cards:cards=[{"text": "Boom", "effects": ["boom"]}]'
    state = position(["Wblank1 R1", "B1"], "R9", variants=[Effects, blanks])
    assert refusal(apply, state, "0 play Wblank1 red").details == {"variant": "effects"}
    assert refusal(make_rules, [Stepless, blanks]).details == {"variant": "stepless"}


def test_a_game_may_let_its_own_wild_cards_open():
    class Open(Game):
        name = "open"

        @hook
        def deck(self):
            return make_rules(["crazy-eights"]).deck

        @hook
        def forbid_opening(self):
            return False

    assert position(["H2", "S3"], "H8", opening=True, variants=[Open]).question.kind == "color"


def test_settings_take_back_their_own_values():
    assert attrs.evolve(make_rules(["crazy-eights"]).settings, target=3).hand_size == ((2, 7), (3, 5))


def test_runs_of_one_number_are_bounded_where_decks_multiply_the_copies():
    assert "several decks" in str(refusal(make_rules, ["same-number:most=6", "decks"]))
    assert len(legal_actions(new_game(2, ["same-number:most=5", "decks:count=10", "hand-size:cards=100"], 1))) < 5000
