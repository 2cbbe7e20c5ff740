"""Boundaries and corners that `benchmarks/mutants.py` showed no other fast test to pin down."""

import pytest
from attrs import evolve

from helpers import after, moves, refusal
from test_table import G1, LAST, Y1, five, local, on_five, start
from unocore import (
    RED,
    Action,
    Card,
    Color,
    RulesError,
    apply,
    dumps,
    events,
    loads,
    new_game,
    parse_action,
    position,
    step,
)
from unocore_house.blank_cards import Blank, BlankCards
from unocore_house.swap_hands import SwapHands


def told(state, kind):
    return [event for event in state.events if type(event) is kind]


def on_poke(effect):
    """A variant whose verb, `poke`, is always on offer and calls `effect(table)`."""
    return local(
        attributes={"verbs": ("poke",)},
        offer=lambda self, player: [Action(player, "poke")],
        on_action=lambda self, table, action: effect(table) if action.verb == "poke" else None,
    )


def test_a_blank_card_draws_at_most_a_hundred():
    assert Blank("Draw.", effects=["draw 100"]).effects == ("draw 100",)
    refusal(Blank, "Draw.", effects=["draw 101"], kind=ValueError)


def test_a_player_who_returns_under_a_new_name_renames_nobody_else():
    state = after(position(["R5", "B1", "Y1", "G1"], "R9"), "1 leave", "0 play R5", "1 join Bo")
    assert state.names == ("Player 0", "Bo", "Player 2", "Player 3")


@pytest.mark.parametrize("verb", ["draw", "pass"])
def test_a_draw_or_a_pass_may_be_offered_only_to_the_player_on_turn(verb):
    state = start(local(offer=lambda self, player: [Action(player, verb)]))
    assert f"0 {verb}" in moves(state)
    assert "it is not their turn" in str(refusal(moves, state, 1, kind=RulesError))


def test_a_player_is_caught_by_name_unless_two_have_it():
    state = after(start(), "4 join Bo")
    assert parse_action(state, "0 catch bo") == Action(0, "catch", target=4)
    error = refusal(parse_action, apply(state, "5 join BO"), "0 catch bo")
    assert (error.code, error.details) == ("bad-action", {"text": "bo"})


def test_the_call_is_read_only_in_the_last_two_words():
    state = position(["W R1", "B1"], "R9")
    assert parse_action(state, "0 play W uno red") == parse_action(state, "0 play W red uno")
    assert refusal(parse_action, state, "0 play uno W red").code == "unknown-card"


def test_bare_words_are_an_answer_only_from_the_player_asked():
    state = five(lambda table, self: table.ask(1, "Which?", [1, "2nd", "w"]))
    assert parse_action(state, "1 W") == Action(1, "choose", answer="w")
    assert parse_action(state, "2 Y1").verb == "play"


def test_a_word_is_chosen_as_it_was_offered():
    state = five(lambda table, self: table.ask(1, "Which?", ["a--b", "c"]))
    assert parse_action(state, "1 choose a--b").answer == "a--b"


def test_a_hand_received_after_a_draw_holds_no_drawn_card():
    state = position(["G1", "R1 R2 R3"], "R9", draw="B1", variants=[on_poke(lambda table: table.swap_hands(0, 1))])
    assert moves(after(state, "0 draw", "0 poke")) == ["0 pass", "0 poke"]


def test_the_drawn_card_stays_playable_when_another_leaves_the_hand():
    rule = on_poke(lambda table: table.discard(0, G1))
    state = after(position(["G1 G2 G3 R1", "B1"], "R9", draw="R2", variants=[rule]), "0 draw", "0 poke")
    assert moves(state) == ["0 play R2", "0 pass", "0 poke"]


def test_a_draw_from_empty_piles_is_told_as_a_draw_of_nothing():
    (event,) = apply(position(["G1", "B1"], "R9", rest=1), "0 draw").events
    assert (type(event), event.destination, event.count) == (events.Drew, 0, 0)


def test_a_card_that_changes_hands_restarts_the_count_to_a_blocked_round():
    rule = on_poke(lambda table: table.give(1, 0, table.hands[1][0]))
    state = after(position(["G1", "B1"], "R9", rest=1, variants=[rule]), "0 draw", "0 pass", "1 poke", "1 draw")
    assert apply(state, "1 pass").phase == "play"


def test_a_player_left_empty_by_shuffled_hands_goes_out():
    def effect(table, self):
        table.discard(3, table.hands[3][0])
        table.give(2, 3, Y1)
        table.discard(2, table.hands[2][0])
        table.shuffle_hands([2, 3])

    assert five(effect).last_round.winners == (3,)


def test_a_reshuffle_tells_which_discards_it_took():
    state = position(["R5 G1 G2", "R1 B1 B2", "Y1"], "R9", rest=2)
    (event,) = told(after(state, "0 play R5", "1 play R1", "2 draw"), events.Reshuffled)
    assert (event.cards, event.positions) == (("R5", "R9"), (1, 2))


@pytest.mark.parametrize(("player", "has_left"), [(0, True), (4, False), (-1, False)])
def test_a_refusal_tells_a_leaver_from_a_stranger(player, has_left):
    error = refusal(apply, apply(start(), "0 leave"), f"{player} draw")
    assert (error.code, error.details) == ("unknown-player", {"player": player, "has_left": has_left})


def test_a_misfit_is_told_the_face_to_match_in_words():
    error = refusal(apply, position(["G1", "B1"], "R+2"), "0 play G1")
    assert str(error) == "G1 does not match: play a red card, a draw two or a wild."


def test_hands_are_gathered_and_dealt_again_when_no_card_left_can_open():
    rule = local(forbid_opening=lambda self, card: card != "R0")
    state = next(s for seed in range(50) if len(told(s := new_game(10, [rule], seed), events.Dealt)) == 20)
    assert ([event.source for event in told(state, events.Gathered)], state.top) == (list(range(10)), "R0")


def test_an_opening_card_that_reverses_twice_leaves_the_direction():
    rule = local(extra_cards=lambda self: [Card(RED, "spin", reverses=2)])
    state = position(["G1", "B1", "Y1"], "Rspin", opening=True, variants=[rule])
    assert (state.direction, state.turn) == (1, 0)


def test_a_variant_hears_that_the_game_has_ended():
    def on_event(self, table, event):
        if isinstance(event, events.GameEnded):
            table.announce("bye", "Goodbye.")

    state = apply(position(["R5", "B1"], "R9", scores=[499, 0], variants=[local(on_event=on_event)]), "0 play R5")
    assert state.events[-1].code == "bye"


@pytest.mark.parametrize(
    "given",
    [
        {"draw": "R1/"},
        {"draw": "/R1"},
        {"opening": 1},
        {"opening": True, "turn": 1},
        {"opening": True, "direction": -1},
        {"opening": True, "color": "red"},
        {"scores": [10**15, 0]},
    ],
    ids=str,
)
def test_a_position_that_makes_no_sense_is_refused(given):
    assert refusal(position, ["R5", "B1"], "R9", **given).code == "bad-position"


def test_a_position_takes_scores_of_fifteen_digits():
    assert position(["R5", "B1"], "R9", scores=[0, 1 - 10**15]).scores == (0, 1 - 10**15)


def test_steps_stop_once_the_round_is_decided():
    def effect(table, self):
        table.discard(3, table.hands[3][0])
        table.later(self.take_two, 1)

    state = five(effect)
    assert (state.last_round.winners, state.hands[1]) == ((3,), ("B1", "B2"))


def test_the_steps_after_a_dropped_question_still_run():
    def effect(table, self):
        table.ask(1, "Well?", ["yes"])
        table.later(self.take_two, 2)
        table.knock_out(1)

    state = five(effect)
    assert (state.question, state.hands[2]) == (None, ("Y1", "Y2", "G5", "G6"))


def test_a_state_holds_a_thousand_facts_and_no_more():
    def remember(count):
        def effect(table, self):
            table.remember(self, "first", 0)
            table._facts *= count - 1  # Remembering them one by one is slow.
            table.remember(self, "last", 7)

        return effect

    assert five(remember(1000)).recall(on_five(None), "last") == 7
    assert "at most 1000 facts" in str(refusal(five, remember(1001), kind=RulesError))


def test_a_question_has_a_thousand_answers_and_no_more():
    def ask(count):
        return lambda table, self: table.ask(0, "Which?", [f"w{n}" for n in range(count)])

    assert len(moves(five(ask(1000)))) == 1000
    assert "at most 1000 answers" in str(refusal(five, ask(1001), kind=RulesError))


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (lambda table, self: table.ask(4, "Well?", ["yes"]), "no player 4"),
        (lambda table, self: table.later(self.note, 4), "no player 4"),
        (lambda table, self: table.forget(self, "key", player=4), "no player 4"),
        (lambda table, self: table.add_points(4, 1), "no player 4"),
        (lambda table, self: table.announce("code", "Text.", player=4), "no player 4"),
        (lambda table, self: table.add_points(0, 1.5), "whole number"),
        (lambda table, self: table.forget(SwapHands(), "key"), "the variant itself"),
        (lambda table, self: table.name_color(0, Color("mauve")), "not one of the colors in play"),
        (lambda table, self: table.random.randint(1, 0), "cannot pick a number"),
        (lambda table, self: table.random.randint(0, 2**32), "cannot pick a number"),
        (lambda table, self: table.ask(0, 1, ["yes"]), "must be text"),
        (lambda table, self: table.ask(0, "Well?", ["yes"], code=1), "must be text"),
        (lambda table, self: table.announce(1, "Text."), "must be text"),
        (lambda table, self: table.announce("code", 1), "must be text"),
        (lambda table, self: table.ask(0, "Which?", [Color("mauve")]), "the answers must all be"),
    ],
)
def test_a_verb_refuses_a_bad_argument(effect, words):
    assert words in str(refusal(five, effect, kind=RulesError))


def test_whoever_a_penalty_puts_out_is_out_before_the_card_acts():
    rule = local(card_played=lambda self, table: table.announce("in", "Still in.", details={"in": table.in_round}))
    held = ["R+2 G1 G2", " ".join(f"B{n}" for n in range(10)) + " G3", "Y1"]
    state = apply(position(held, "R9", variants=["mercy:cards=12", rule]), "0 play R+2")
    assert told(state, events.Announced)[-1].details["in"] == (0, 2)
    state = apply(position(held[:2], "R9", variants=["mercy:cards=12", rule]), "0 play R+2")
    assert "in" not in [event.code for event in told(state, events.Announced)]


def test_a_wild_four_whose_draws_are_waived_cannot_be_challenged():
    rule = local(adjust_effect=lambda self, effect: evolve(effect, draws=0))
    state = apply(start(rule, hands=["W+4 R1 R2", "B1"]), "0 play W+4 green")
    assert (state.challenge, moves(state)) == (None, ["1 draw"])


def test_a_blank_card_may_score_nothing():
    assert Blank("Nothing.", points=0).points == 0


def test_an_unknown_blank_effect_is_said_not_to_exist():
    error = refusal(start, BlankCards(cards=(Blank("Fly.", effects=["fly"]),)), kind=RulesError)
    assert "there is no effect 'fly'" in str(error)


def test_a_seed_gives_the_same_numbers_over_the_widest_spans():
    seen = []
    five(lambda table, self: seen.extend(table.random.randint(1, high) for high in (2**32, *[2**31 + 1] * 4)))
    assert seen == [2124289341, 121965487, 893168282, 1989294909, 530781675]


def test_two_items_are_shuffled_into_either_order():
    seen = set()
    five(lambda table, self: seen.update(table.random.shuffled("ab") for _ in range(20)))
    assert seen == {("a", "b"), ("b", "a")}


def test_a_ban_on_calls_leaves_the_catch():
    rule = local(forbid=lambda self, action: "Too late." if action.verb == "uno" else None)
    state = apply(start(rule, hands=["R5 G1", "B1 B2"]), "0 play R5")
    assert (moves(state, 0), moves(state, 1)) == ([], ["1 draw", "1 catch 0"])


@pytest.mark.parametrize(("given", "words"), [(None, "not None."), ([1], "not a list.")])
def test_what_is_not_a_state_is_quoted_if_it_is_simple(given, words):
    assert str(refusal(apply, given, "0 draw")).endswith(words)


def test_a_wild_card_is_read_without_the_word_wild():
    state = position(["Wswap R1", "B1"], "R9", variants=["swap-hands"])
    assert parse_action(state, "0 play swap hands red") == parse_action(state, "0 play Wswap red")


def test_a_number_alone_is_an_answer_only_from_a_known_player():
    state = five(lambda table, self: table.ask(0, "Who?", [1, 2]))
    assert parse_action(state, "2", player=0) == Action(0, "choose", answer=2)
    assert refusal(parse_action, state, "2").code == "bad-action"


def test_a_play_with_the_call_out_of_turn_is_refused_for_the_turn():
    assert refusal(apply, start(), "1 play B1 uno").code == "not-your-turn"


def test_a_player_who_has_left_scores_nothing_at_the_end_of_the_round():
    rule = local(adjust_round_points=lambda self: {1: 50})
    assert after(start(rule, hands=["R5", "B1", "Y2"]), "1 leave", "0 play R5").scores == (2, 0, 0)


def test_points_for_a_player_who_does_not_exist_are_the_fault_of_the_variant():
    state = start(local(adjust_round_points=lambda self: {2: 50}), hands=["R5", "B1"])
    assert "player 2, who does not exist" in str(refusal(apply, state, "0 play R5", kind=RulesError))


def test_a_blank_card_scores_at_most_a_thousand():
    assert Blank("Dear.", points=1000).points == 1000
    refusal(Blank, "Dear.", points=1001, kind=ValueError)


def test_a_seed_has_at_most_512_bits():
    assert new_game(2, seed=2**512 - 1).seed == 2**512 - 1
    assert refusal(new_game, 2, seed=2**512).code == "bad-seed"


def test_a_new_verb_takes_a_player_and_a_word():
    state = start(on_poke(None))
    assert parse_action(state, "0 poke 1 hard") == Action(0, "poke", target=1, answer="hard")
    assert parse_action(state, "0 poke hard") == Action(0, "poke", answer="hard")


def test_a_draw_may_name_the_size_of_the_penalty():
    state = apply(start("stacking", hands=["R+2 G1 G2", "B1"]), "0 play R+2")
    assert parse_action(state, "1 draw 2") == Action(1, "draw")


def test_each_player_alone_is_told_their_shuffled_hand():
    state = five(lambda table, self: table.shuffle_hands([1, 2]))
    dealt = [(event.destination, event.cards, event.audience) for event in told(state, events.Dealt)]
    assert dealt == [(1, state.hands[1], (1,)), (2, state.hands[2], (2,))]


def test_a_player_at_the_hand_limit_draws_nothing():
    rule = local(settings=lambda self: {"hand_limit": 3})
    assert apply(start(rule), "0 draw").hands[0] == ("R5", "G1", "G2")


@pytest.mark.parametrize(("verb", "pile"), [("knock_out", "discard"), ("eliminate", "draw")])
def test_the_hand_of_a_player_who_is_put_out_is_said_to_go_under_a_pile(verb, pile):
    (event,) = told(five(lambda table, self: getattr(table, verb)(1)), events.Returned)
    assert (event.source, event.destination, event.under) == (1, pile, True)


def test_a_card_that_cannot_open_is_said_to_go_under_the_draw_pile():
    (event,) = told(position(["R1", "B1"], "W+4", draw="G5", opening=True), events.Buried)
    assert (event.cards, event.under) == (("W+4",), True)


def test_a_player_who_trades_their_only_card_stays_in():
    def effect(table, self):
        table.give(3, 2, table.hands[3][0])
        table.give(2, 3, Y1)

    state = five(effect)
    assert (state.phase, state.hands[3]) == ("play", ("Y1",))


def test_a_catch_that_costs_nothing_can_be_made_only_once():
    state = after(start("uno-call:penalty=0", hands=["R5 G1", "B1 B2"]), "0 play R5", "1 catch 0")
    assert (state.exposed, moves(state)) == (None, ["1 draw"])


def test_a_penalty_ends_with_the_round():
    state = after(start("stacking", hands=["R+2 G1 G2", "B1", "Y1"]), "0 play R+2", "0 leave", "2 leave")
    assert (state.winners, state.penalty) == ((1,), 0)


def test_a_blank_card_has_a_text_and_at_most_twenty_copies():
    assert Blank("Sing.", copies=20).copies == 20
    assert "from 1 to 20" in str(refusal(Blank, "Sing.", copies=21))
    assert "text must say" in str(refusal(Blank, "", kind=ValueError))


def test_an_unknown_blank_effect_gives_the_number_of_its_card():
    error = refusal(new_game, 2, [BlankCards([Blank("Sing."), Blank("Boom.", effects=["boom"])])])
    assert error.details["option"] == "cards #2: effects"


def test_a_blank_effect_with_no_number_gets_a_count_of_0():
    @step
    def tell(self, table, target, player, count):
        table.announce("count", str(count))

    teller = local(attributes={"blank_effects": ("tell",), "tell": tell})
    state = position(["Wblank1 R1", "B1"], "R9", variants=[teller, BlankCards([Blank("Tell.", effects=["tell"])])])
    assert [event.text for event in told(apply(state, "0 play Wblank1 red"), events.Announced)] == ["0"]


def test_a_join_may_carry_a_name_and_no_other_action_may():
    state = position(["R5", "B1"], "R9")
    assert apply(state, Action(2, "join", name="Cy")).names[2] == "Cy"
    assert apply(state, "2 join Joiner joins").names[2] == "Joiner joins"
    assert refusal(apply, state, Action(0, "draw", name="Cy")).code == "bad-action"


def test_a_game_has_a_thousand_player_numbers():
    state = position(["R5", "B1"], "R9")
    for player in range(2, 1000):
        state = after(state, f"{player} join", f"{player} leave")
    assert refusal(apply, state, "1000 join").code == "table-full"


def test_an_action_may_have_a_thousand_characters():
    state = position(["R5", "B1"], "R9")
    assert parse_action(state, "0 draw".ljust(1000)) == Action(0, "draw")
    assert refusal(parse_action, state, "0 draw".ljust(1001)).code == "too-large"


def test_a_compulsion_is_not_asked_about_a_single_move():
    asked = []
    watcher = local(compel=lambda self, moves: asked.append(len(moves)))
    assert moves(position(["G1 G2", "B1"], "R9", variants=[watcher])) == ["0 draw"]
    assert len(moves(position(["R1 G2 G3", "B1"], "R9", variants=[watcher]))) == 2
    assert set(asked) == {2}


def test_a_refusal_names_the_compulsion_that_removed_the_move():
    idle = local("aaa", compel=lambda self: None)
    state = position(["R5 G1 G2", "B1"], "R9", variants=[idle, "must-play"])
    assert refusal(apply, state, "0 draw").details["variant"] == "must-play"


def test_a_new_card_is_read_by_its_name_and_a_wild_one_without_the_word_wild():
    gift, thief = Card(None, "gift", name="wild birthday present"), Card(RED, "thief", name="red masked robber")
    state = position(["Wgift Rthief G1", "B1"], "R9", variants=[local(extra_cards=lambda self: [gift, thief])])
    for words in ("gift", "birthday present", "wild gift", "wild birthday present"):
        assert parse_action(state, f"0 play {words} red").cards == (gift,)
    for words in ("red thief", "red masked robber"):
        assert parse_action(state, f"0 play {words}").cards == (thief,)
    for words in ("thief", "of"):
        assert refusal(parse_action, state, f"0 play {words}").code == "unknown-card"


def test_a_card_from_a_known_player_may_start_with_its_number():
    state = position(["H7 H8 S2", "D3"], "H9", variants=["crazy-eights"])
    assert parse_action(state, "7 of hearts", player=0).cards == ("H7",)


def test_a_player_who_is_out_of_the_round_cannot_catch():
    state = apply(position(["R5", "B1 B2", "Y1 Y2"], "R9", variants=["play-on"]), "0 play R5")
    assert refusal(apply, state, "0 catch 1").code == "not-in-round"


def test_a_winner_who_is_not_in_the_game_is_the_fault_of_the_variant():
    state = position(["R5", "B1"], "R9", variants=[local(game_winners=lambda self: [7])])
    assert "'local' is broken: it named a winner" in str(refusal(apply, state, "0 play R5"))


def test_a_game_of_two_sided_cards_starts_by_showing_the_top_back():
    state = new_game(2, ["flip"], seed=1)
    assert [event.card for event in told(state, events.BackShown)] == [str(state.draw_pile[0].back)]


def test_a_discard_is_said_to_go_under_the_pile_and_a_gift_is_not():
    state = five(lambda table, variant: (table.discard(0, G1), table.give(2, 1, Y1)))
    assert [(event.destination, event.under) for event in told(state, events.Moved)] == [("discard", True), (1, False)]


def test_shuffled_hands_are_not_said_to_go_under_anything():
    state = five(lambda table, variant: table.shuffle_hands([0, 1]))
    assert [event.under for event in told(state, events.Gathered)] == [False, False]


@pytest.mark.parametrize(
    "renew",
    [lambda table: table.swap_hands(1, 2), lambda table: table.shuffle_hands([1, 2])],
    ids=["swap", "shuffle"],
)
def test_the_drawn_card_stays_playable_when_others_get_new_hands(renew):
    state = position(["G1", "B1", "Y1"], "R9", draw="R5", variants=[on_poke(renew)])
    assert "0 play R5" in moves(after(state, "0 draw", "0 poke"))


def test_a_hand_shuffled_after_a_draw_holds_no_drawn_card():
    shuffle = on_poke(lambda table: table.shuffle_hands([0, 1]))
    state = after(position(["R1", "R2 R3"], "R9", draw="R5", variants=[shuffle]), "0 draw", "0 poke")
    assert moves(state) == ["0 pass", "0 poke"]


def test_a_drawn_card_that_is_given_away_leaves_nothing_to_play():
    give = on_poke(lambda table: table.give(0, 1, table.hands[0][-1]))
    state = after(position(["R1", "B1"], "R9", draw="R5", variants=[give]), "0 draw", "0 poke")
    assert moves(state) == ["0 pass", "0 poke"]


def test_a_step_is_dropped_if_its_player_is_knocked_out_first():
    def effect(table, variant):
        table.later(variant.note, 1)
        table.knock_out(1)

    assert told(five(effect), events.Announced) == []


def test_a_question_whose_answers_have_all_gone_is_dropped_and_the_next_one_opens():
    def effect(table, variant):
        table.ask(0, "Who?", [1])
        table.ask(0, "Well?", ["yes"])
        table.knock_out(1)

    assert five(effect).question.text == "Well?"


def test_a_lost_turn_ends_when_its_player_leaves_the_round():
    state = five(lambda table, variant: (table.skip(2), table.knock_out(2)))
    assert state.skipped == ()


def test_equal_details_of_different_types_are_kept_apart():
    def asked(value):
        return five(lambda table, variant: table.ask(0, "Well?", ["yes"], details={"n": value})).question.details["n"]

    assert [repr(asked(value)) for value in (1, True, (1,), (True,))] == ["1", "True", "(1,)", "(True,)"]


def test_a_player_who_is_hit_by_their_own_card_loses_no_later_turn():
    def backfire(self, action, effect):
        return evolve(effect, victim=action.player)

    state = apply(position(["R+2 G1", "B1"], "R9", variants=[local(adjust_effect=backfire)]), "0 play R+2")
    assert (len(state.hands[0]), state.turn, state.skipped) == (3, 1, ())


def test_each_variants_steps_for_a_last_card_run_once():
    def teller(name):
        @step
        def tax(self, table, player):
            table.draw(player)

        return local(name, attributes={"tax": tax}, card_played=lambda self, table: table.later(self.tax, 1))

    state = apply(position(["R5", "B1"], "R9", variants=[teller("one"), teller("two")]), "0 play R5")
    assert len(state.hands[1]) == 3


def test_a_last_card_moves_no_hands_from_a_step_though_a_variant_listens():
    @step
    def swap(self, table, player):
        table.swap_hands(1, 2)

    swapper = local(
        attributes={"swap": swap}, card_played=lambda self, table: table.later(self.swap, 0), on_event=lambda self: None
    )
    state = apply(position(["R5", "B1", "Y1"], "R9", variants=[swapper]), "0 play R5")
    assert state.hands == ((), ("B1",), ("Y1",))


def test_a_reaction_to_a_last_play_acts_in_full():
    bonus = local(on_action=lambda self, table: table.add_points(0, 5))
    assert apply(position(["R5", "B1"], "R9", variants=[bonus]), "0 play R5").scores == (6, 0)


def test_a_pass_ends_exposure():
    again = local(offer=lambda self, state, player: [Action(player, "pass")] if player == state.turn else [])
    assert after(position(["R5 G1", "B1"], "R9", variants=[again]), "0 play R5", "1 pass").exposed is None


def test_a_last_cards_step_still_draws_though_a_variant_listens():
    state = five(lambda table, variant: table.later(variant.take_two, 1), local(on_event=lambda self: None), hands=LAST)
    assert len(state.hands[1]) == 4


def test_a_step_is_dropped_if_its_player_goes_out_first_and_the_rest_play_on():
    def effect(table, variant):
        table.discard(3, table.hands[3][0])
        table.later(variant.note, 3)

    state = five(effect, "play-on")
    assert (state.finished, told(state, events.Announced)) == ((3,), [])


def test_an_answer_of_several_words_is_read_however_it_is_joined():
    state = five(lambda table, variant: table.ask(0, "Which?", ["red-five", "other"]))
    assert {parse_action(state, f"0 choose {words}").answer for words in ("red five", "Red_Five")} == {"red-five"}


def test_the_answers_of_a_question_do_not_carry_the_backs_of_the_cards():
    asker = local(round_started=lambda self, table: table.ask(0, "Which?", table.hands[0]))
    state = new_game(2, ["flip", asker], seed=1)
    assert {answer.back for answer in state.question.answers} == {None}


@pytest.mark.parametrize("variants", [[], ["stacking"]])
def test_nothing_of_a_penalty_is_saved_once_it_is_drawn(variants):
    state = after(position(["W+4 G1 G2", "B1"], "R9", variants=variants), "0 play W+4 red", "1 draw")
    assert (state._answerable, state._claimed) == (False, ())
    assert loads(dumps(state)) == state
