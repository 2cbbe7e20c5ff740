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


def scripted(**hooks):
    return frozen(type("Scripted", (Variant,), {"name": "scripted", **{name: hook(f) for name, f in hooks.items()}}))


def after_a_five(effect, hands=("R5 G1 G2", "B1 B2", "Y1 Y2"), variants=()):
    variant = scripted(card_played=lambda self, table: effect(table) and None)
    return apply(position(list(hands), "R9", variants=[variant, *variants]), "0 play R5")


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (lambda table: table.reveal(0, to=[7]), "there is no player 7"),
        (lambda table: table.ask(0, "Who?", [1, 7]), "there is no player 7"),
        (lambda table: table.ask(0, "Who?", [1, "2"]), "one lower-case word"),
        (lambda table: table.ask(0, "Who?", [1, "No One"]), "one lower-case word"),
    ],
)
def test_a_verb_refuses_players_who_do_not_exist_and_answers_that_could_be_misread(effect, words):
    assert words in str(refusal(after_a_five, effect))


def test_digits_may_be_words_and_details_may_be_nested():
    state = after_a_five(lambda table: table.ask(0, "How many?", ["1", "2"], details={"rows": [[1, 2], "a"]}))
    assert (state.question.kind, state.question.details["rows"]) == ("word", ((1, 2), "a"))
    assert apply(state, "0 choose 2").events[0].answer == "2"


def test_a_draw_that_gives_nothing_is_told_to_its_player():
    assert apply(position(["G1", "B1"], "R9", rest=1), "0 draw").events[0].audience == (0,)


def test_whoever_a_shuffle_of_hands_leaves_with_nothing_goes_out():
    def effect(table):
        table.give(1, 2, table.hands[1][0])
        table.shuffle_hands([0, 1])

    assert after_a_five(effect, ["R5 G1", "B1", "Y1"]).last_round.winners == (1,)


def test_points_for_a_player_who_does_not_exist_name_the_variant():
    state = position(["R5", "B1"], "R9", variants=[scripted(round_points=lambda self: {5: 1})])
    assert "named player 5" in str(refusal(apply, state, "0 play R5"))


def test_a_join_may_rebuild_a_table_that_is_too_small_to_start():
    state = position(["R5", "B1", "Y1", "G1"], "R9", variants=[scripted(settings=lambda self: {"fewest_players": 4})])
    assert after(state, "3 leave", "2 leave", "4 join").players == (0, 1, 4)


def test_a_question_still_opens_when_it_involves_everyone_who_is_left():
    state = position(["Wblank3 R1 R2", "B1 B2", "Y1"], "R9", variants=["blank-cards"])
    assert after(state, "2 leave", "0 play Wblank3 red", "0 choose 1").question.kind == "card"


def test_a_card_picked_by_its_back_is_set_aside_before_the_others():
    first = make_rules(["flip"]).deck[0]
    assert position([f"{first}", f"{first}/{first.back}"], "R9", variants=["flip"]).hands[1][0].back == first.back


def test_a_wild_card_may_be_named_without_the_word_wild():
    assert apply(position(["W+4 R1", "B1"], "R9"), "0 play draw four blue").penalty == 4


def test_a_position_of_wild_cards_alone_takes_its_side_from_their_backs():
    assert position(["W/B7", "W/Y4"], "W/G+1", color="teal", variants=["flip"]).colors[0] == "pink"
