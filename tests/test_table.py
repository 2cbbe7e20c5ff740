"""Every `Table` verb and every hook, used as an outside plugin would use them."""

from collections.abc import Callable

import pytest
from attrs import evolve, frozen

from helpers import after, moves, refusal
from unocore import (
    BLUE,
    GREEN,
    RED,
    Action,
    Card,
    Game,
    RulesError,
    Variant,
    apply,
    dumps,
    hook,
    loads,
    make_rules,
    new_game,
    position,
    sample_state,
    step,
    view,
)

HANDS = ("R5 G1 G2", "B1 B2", "Y1 Y2", "Y3")
LAST = ("R5", *HANDS[1:])
DRAW = "G5 G6 B7 G8"
G1, B1, Y1 = Card(GREEN, "1"), Card(BLUE, "1"), make_rules([]).card("Y1")


def local(name="local", *, priority=0, base=Variant, attributes=None, **hooks):
    """A variant with these functions as its hooks."""
    body = {"name": name, "priority": priority, "__doc__": "A local rule.", **(attributes or {})}
    return frozen(type("Local", (base,), body | {key: hook(function) for key, function in hooks.items()}))()


def on_five(effect: Callable):
    """A variant that calls `effect(table, variant)` when a 5 is played, and has steps that announce themselves."""

    @frozen
    class OnFive(Variant):
        """A 5 does something."""

        name = "on-five"

        @hook
        def card_played(self, table, card):
            if card.number == 5:
                effect(table, self)

        @step
        def note(self, table, player, word="note"):
            table.announce(word, "Noted.", player=player)

        @step
        def heard_back(self, table, player, answer, word="heard"):
            table.announce(word, "Heard.", player=player, details={"answer": answer})

        @step
        def nest(self, table, player):
            table.later(self.note, player, details={"word": "inner"})

        @step
        def tell_picks(self, table, player):
            table.announce("picks", "Picked.", details={"picks": tuple(table.picked(other) for other in range(4))})

        @step
        def take_two(self, table, player):
            table.draw(player, 2)

    return OnFive()


def start(*variants, hands=HANDS, **kwargs):
    return position(list(hands), "R9", draw=DRAW, variants=variants, **kwargs)


def five(effect, *variants, **kwargs):
    return apply(start(on_five(effect), *variants, **kwargs), "0 play R5")


def hands(state):
    return " | ".join(" ".join(map(str, hand)) for hand in state.hands)


def kinds(state):
    return " ".join(event.kind for event in state.events)


def news(state):
    return [event.code for event in state.events if event.kind == "announced"]


def detail(state, key):
    (value,) = [dict(event.details)[key] for event in state.events if event.kind == "announced"]
    return value


def viewers(state, test):
    """Who sees an event that passes the test. `None` is a spectator."""
    return [viewer for viewer in (0, 1, 2, 3, None) if any(test(event) for event in view(state, viewer).events)]


def outcome(state):
    fields = "hands discard_pile draw_pile color direction turn players in_round scores question skipped events"
    return {name: getattr(state, name) for name in fields.split()}


# The verbs

EVERYONE = [0, 1, 2, 3, None]
SAME = "G1 G2 | B1 B2 | Y1 Y2 | Y3"
VERBS = {
    "draw": (lambda t, _: t.draw(2), "G1 G2 | B1 B2 | Y1 Y2 G5 | Y3", 1, "drew"),
    "draw two": (lambda t, _: t.draw(1, 2), "G1 G2 | B1 B2 G5 G6 | Y1 Y2 | Y3", 1, "drew"),
    "draw_until": (
        lambda t, _: t.draw_until(1, lambda card: card.color == BLUE),
        "G1 G2 | B1 B2 G5 G6 B7 | Y1 Y2 | Y3",
        1,
        "drew",
    ),
    "penalize": (lambda t, _: t.penalize(1, 3), "G1 G2 | B1 B2 G5 G6 B7 | Y1 Y2 | Y3", 2, "drew skipped"),
    "skip": (lambda t, _: t.skip(1), SAME, 2, "skipped"),
    "reverse": (lambda t, _: t.reverse(), SAME, 3, "reversed"),
    "discard": (lambda t, _: t.discard(1, B1), "G1 G2 | B2 | Y1 Y2 | Y3", 1, "moved"),
    "give": (lambda t, _: t.give(1, 2, B1), "G1 G2 | B2 | Y1 Y2 B1 | Y3", 1, "moved"),
    "swap_hands": (lambda t, _: t.swap_hands(1, 3), "G1 G2 | Y3 | Y1 Y2 | B1 B2", 1, None),
    "pass_hands": (lambda t, _: t.pass_hands({1: 2, 2: 3, 3: 1}), "G1 G2 | Y3 | B1 B2 | Y1 Y2", 1, None),
    "reveal": (lambda t, _: t.reveal(1), SAME, 1, "hand-shown"),
    "name_color": (lambda t, _: t.name_color(1, BLUE), SAME, 1, "color-named"),
    "add_points": (lambda t, _: t.add_points(1, 5), SAME, 1, "scored"),
    "knock_out": (lambda t, _: t.knock_out(1), "G1 G2 |  | Y1 Y2 | Y3", 2, "knocked-out returned"),
    "eliminate": (lambda t, _: t.eliminate(1), "G1 G2 |  | Y1 Y2 | Y3", 2, "eliminated returned"),
}
ON_A_PLAYER = {
    "draw": lambda t, p: t.draw(p),
    "draw_until": lambda t, p: t.draw_until(p, lambda card: True),
    "penalize": lambda t, p: t.penalize(p, 2),
    "skip": lambda t, p: t.skip(p),
    "discard": lambda t, p: t.discard(p, Y1),
    "give from": lambda t, p: t.give(p, 1, Y1),
    "give to": lambda t, p: t.give(1, p, B1),
    "swap_hands": lambda t, p: t.swap_hands(1, p),
    "pass_hands": lambda t, p: t.pass_hands({1: p, p: 1}),
    "shuffle_hands": lambda t, p: t.shuffle_hands([p]),
    "reveal": lambda t, p: t.reveal(p),
    "name_color": lambda t, p: t.name_color(p, BLUE),
    "knock_out": lambda t, p: t.knock_out(p),
    "eliminate": lambda t, p: t.eliminate(p),
    "add_points": lambda t, p: t.add_points(p, 5),
    "ask": lambda t, p: t.ask(p, "Well?", ["yes"]),
}


@pytest.mark.parametrize(("effect", "held", "turn", "caused"), VERBS.values(), ids=VERBS)
def test_a_verb_has_exactly_this_result(effect, held, turn, caused):
    state = five(effect)
    assert (hands(state), state.turn) == (held, turn)
    assert caused is None or kinds(state) == f"played {caused}"


@pytest.mark.parametrize("verb", ON_A_PLAYER)
def test_a_verb_does_nothing_to_a_player_who_has_left(verb):
    plain, tried = (
        after(start(on_five(effect)), "2 leave", "0 play R5")
        for effect in (lambda t, _: None, lambda t, _: ON_A_PLAYER[verb](t, 2))
    )
    assert outcome(tried) == outcome(plain)


@pytest.mark.parametrize("verb", [verb for verb in ON_A_PLAYER if verb not in ("eliminate", "add_points")])
def test_a_verb_does_nothing_between_rounds(verb):
    def on_event(self, table, event):
        if event.kind == "left":
            ON_A_PLAYER[verb](table, 2)

    plain, tried = (after(start(v, hands=LAST), "0 play R5", "3 leave") for v in (local(), local(on_event=on_event)))
    assert outcome(tried) == outcome(plain)


@pytest.mark.parametrize("verb", ["draw", "draw two", "draw_until", "penalize", "skip", "reverse"])
def test_a_last_card_still_draws_skips_and_reverses(verb):
    effect, held, turn, _ = VERBS[verb]
    state = five(effect, "play-on", hands=LAST)
    assert (hands(state), state.turn) == (held.removeprefix("G1 G2"), turn)


@pytest.mark.parametrize("variants", [(), ("play-on",)])
@pytest.mark.parametrize(
    ("verb", "player"),
    [(verb, 2) for verb in ON_A_PLAYER if verb not in ("draw", "draw_until", "penalize", "skip")]
    + [("draw", 0), ("draw_until", 0), ("penalize", 0)],
)
def test_a_last_card_does_nothing_else(verb, player, variants):
    tried = five(lambda t, _: ON_A_PLAYER[verb](t, player), *variants, hands=LAST)
    assert outcome(tried) == outcome(five(lambda t, _: None, *variants, hands=LAST))


@pytest.mark.parametrize(
    ("effect", "card", "who"),
    [
        (lambda t, _: t.draw(1), "G5", [1]),
        (lambda t, _: t.draw(1, face_up=True), "G5", EVERYONE),
        (lambda t, _: t.draw_until(1, lambda card: True), "G5", [1]),
        (lambda t, _: t.draw_until(1, lambda card: True, face_up=True), "G5", EVERYONE),
        (lambda t, _: t.penalize(1, 1), "G5", [1]),
        (lambda t, _: t.discard(1, B1), "B1", EVERYONE),
        (lambda t, _: t.give(1, 3, B1), "B1", [1, 3]),
        (lambda t, _: t.swap_hands(1, 2), "B1", [1, 2]),
        (lambda t, _: t.pass_hands({1: 2, 2: 3, 3: 1}), "B1", [1, 2]),
        (lambda t, _: t.reveal(1), "B1", EVERYONE),
        (lambda t, _: t.reveal(1, to=[1, 3]), "B1", [1, 3]),
        (lambda t, _: t.knock_out(1), "B1", EVERYONE),
        (lambda t, _: t.eliminate(1), "B1", [1]),
    ],
)
def test_only_these_viewers_see_the_card(effect, card, who):
    assert viewers(five(effect), lambda event: card in (getattr(event, "cards", None) or ())) == who


def test_draws_give_the_cards_and_waive_what_the_piles_lack():
    got = []
    five(lambda t, _: got.extend([t.draw(1, 2), t.supply, t.draw_until(2, lambda card: False), t.draw(1)]), rest=3)
    assert got == [("G5", "G6"), 3, ("B7", "G8", "R9"), ()]


def test_a_discarded_card_goes_under_the_pile_and_does_not_act():
    state = five(lambda t, _: t.discard(1, t.hands[1][0]), hands=["R5 G1 G2", "B+2 B1", "Y1"])
    assert (state.discard_pile, state.color, hands(state)) == (("R5", "R9", "B+2"), RED, "G1 G2 | B1 | Y1")


@pytest.mark.parametrize("effect", [lambda t, _: t.discard(3, t.hands[3][0]), lambda t, _: t.give(3, 1, t.hands[3][0])])
def test_a_player_whose_hand_a_verb_empties_wins_the_round(effect):
    assert five(effect).last_round.winners == (3,)


@pytest.mark.parametrize(
    "effect",
    [
        lambda t, _: t.discard(1, G1),
        lambda t, _: t.give(1, 2, G1),
        lambda t, _: t.pass_hands({1: 2}),
        lambda t, _: t.pass_hands({1: 3, 2: 3, 3: 1}),
        lambda t, _: t.shuffle_hands([1, 1]),
        lambda t, _: t.turn_over(),
        lambda t, _: t.name_color(0, "mauve"),
        lambda t, _: t.ask(1, "Well?", ["two words"]),
        lambda t, _: t.ask(1, "Well?", [G1]),
        lambda t, _: t.later(lambda table, player: None, 1),
        lambda t, v: t.remember(v, "key", {"a": 1}),
        lambda t, v: t.remember(v, "key", 1, lasts="turn"),
        lambda t, _: 1 / 0,
    ],
)
def test_a_misused_verb_names_the_variant_and_leaves_the_old_state_good(effect):
    state = start(on_five(effect))
    error = refusal(apply, state, "0 play R5")
    assert (error.code, "on-five" in str(error)) == ("broken-variant", True)
    assert hands(apply(state, "0 draw")) == "R5 G1 G2 G5 | B1 B2 | Y1 Y2 | Y3"


@pytest.mark.parametrize(
    "effect", [lambda t, _: t.swap_hands(1, 1), lambda t, _: t.draw(1, 0), lambda t, _: t.shuffle_hands([])]
)
def test_an_empty_use_of_a_verb_moves_nothing(effect):
    assert hands(five(effect)) == SAME


def test_shuffled_hands_are_dealt_in_the_order_given():
    state = five(lambda t, _: t.shuffle_hands([3, 1]))
    assert [len(hand) for hand in state.hands] == [2, 1, 2, 2]
    assert sorted(map(str, state.hands[1] + state.hands[3])) == ["B1", "B2", "Y3"]


def test_a_skip_waits_for_its_player_and_is_used_once():
    state = five(lambda t, _: t.skip(2))
    assert (state.turn, state.skipped) == (1, (2,))
    state = apply(state, "1 timeout")
    assert (state.turn, state.skipped) == (3, ())
    assert after(state, "3 timeout", "0 timeout", "1 timeout").turn == 2


def test_small_verbs_change_their_own_field():
    state = five(lambda t, _: (t.name_color(2, BLUE), t.add_points(1, 600), t.add_points(1, -7), t.reverse()))
    assert (state.color, state.scores, state.direction, state.phase) == (BLUE, (0, 593, 0, 0), -1, "play")
    named, gained, lost, turned = state.events[1:]
    assert (named.player, named.color, gained.player, gained.points, lost.points) == (2, BLUE, 1, 600, -7)
    assert turned.direction == -1


def test_added_points_end_the_game_when_the_round_ends():
    state = five(lambda t, _: t.add_points(2, 500), hands=["R5 G1 G2", "R1", "Y1"])
    assert apply(state, "1 play R1").winners == (2,)


@pytest.mark.parametrize(
    ("verb", "players", "phase"), [("knock_out", (0, 1, 2, 3), "round-over"), ("eliminate", (3,), "game-over")]
)
def test_the_last_one_in_stays(verb, players, phase):
    state = five(lambda t, _: [getattr(t, verb)(player) for player in range(4)])
    assert (state.players, state.phase, state.hands[3]) == (players, phase, ("Y3",))


def test_a_player_eliminated_between_rounds_keeps_their_hand_on_show():
    def on_event(self, table, event):
        if event.kind == "round-ended":
            table.eliminate(2)

    state = apply(start(local(on_event=on_event), hands=LAST), "0 play R5")
    assert (state.players, view(state, None).shown[2]) == ((0, 1, 3), ("Y1", "Y2"))


def test_a_last_card_turns_nothing_over():
    variants = ["flip", on_five(lambda t, _: t.turn_over())]
    assert hands(apply(position(["R5", "B1"], "R7", variants=variants), "0 play R5")) == " | B1"


def test_turning_over_to_a_wild_card_has_the_color_named():
    variants = ["flip", on_five(lambda t, _: t.turn_over())]
    state = apply(position(["R5/O7 G1/V2 G2/O1", "B1/P6"], "R7/W", variants=variants), "0 play R5")
    assert (hands(state), state.discard_pile, state.color) == ("V2 O1 | P6", ("W", "O7"), None)
    assert state.question.kind == "color"


def test_can_play_minds_the_table_and_the_bans_but_not_the_turn():
    got = []
    held = ["R5 G1 G2", "R1 B1", "W", "W Y1"]
    five(lambda t, _: got.extend(t.can_play(p, c) for p in (1, 2, 3) for c in t.hands[p]), "plain-finish", hands=held)
    assert got == [True, False, False, True, False]


def test_a_table_reads_like_a_state():
    got = []
    five(lambda t, _: got.extend([t.top, t.others(2), t.next_player(0), t.next_player(0, -1), t.fits(G1)]))
    assert got == ["R5", (0, 1, 3), 1, 3, False]


def test_chance_follows_the_seed_and_moves_on():
    def rolls(seed):
        got = []
        five(lambda t, _: got.extend(t.random.randint(1, 3) for _ in range(40)), seed=seed)
        five(lambda t, _: got.extend([t.random.choice([7]), sorted(t.random.shuffled([3, 1, 2]))]), seed=seed)
        return got

    assert rolls(1) == rolls(1) != rolls(2)
    assert (set(rolls(1)[:40]), rolls(1)[40:]) == ({1, 2, 3}, [7, [1, 2, 3]])


@pytest.mark.parametrize(("to", "who"), [(None, EVERYONE), ([1, 3], [1, 3]), ([], [])])
def test_an_announcement_reaches_its_audience(to, who):
    state = five(lambda t, _: t.announce("hello", "{player} waves.", player=2, details={"times": 2}, to=to))
    assert viewers(state, lambda event: "hello" in str(event.to_dict())) == who
    assert (str(state.events[1]), detail(state, "times")) == ("Player 2 waves.", 2)


def test_end_turn_passes_the_turn_and_drops_the_penalty():
    def on_action(self, table, action):
        if action.verb == "duck":
            table.end_turn()

    duck = local(
        attributes={"verbs": ("duck",)},
        offer=lambda self, state, player: [Action(player, "duck")] if player == state.turn else None,
        on_action=on_action,
    )
    state = after(start(duck, hands=["W+4 G1 G2", "B1", "Y1"]), "0 play W+4 red", "1 duck")
    assert (state.turn, state.penalty, state.challenge, hands(state)) == (2, 0, None, "G1 G2 | B1 | Y1")


# Questions and steps


@pytest.mark.parametrize(
    ("answers", "kind", "texts"),
    [
        ([1, 3], "player", "1 3"),
        ([3, "nobody"], "player", "3 nobody"),
        ([RED, BLUE], "color", "red blue"),
        ([Y1], "card", "Y1"),
        (["yes", "no"], "word", "yes no"),
    ],
)
def test_a_question_takes_the_turn_and_its_first_answer_on_a_timeout(answers, kind, texts):
    state = five(lambda t, v: t.ask(2, "Well?", answers, then=v.heard_back))
    question = state.question
    assert (state.turn, question.player, question.text, question.kind, question.code) == (
        2,
        2,
        "Well?",
        kind,
        "heard-back",
    )
    assert moves(state) == [f"2 choose {text}" for text in texts.split()]
    assert [bool(view(state, viewer).question.answers) for viewer in (1, 2, None)] == [False, True, False]
    state = apply(state, "2 timeout")
    assert (detail(state, "answer"), state.turn, state.question) == (answers[0], 1, None)


@pytest.mark.parametrize(("given", "code"), [("", "question"), ("mine", "mine")])
def test_a_question_needs_no_step(given, code):
    state = five(lambda t, _: t.ask(2, "Well?", ["yes"], code=given))
    assert (state.question.code, state.events[-1].code, apply(state, "2 choose yes").turn) == (code, code, 1)


def test_with_no_answers_nothing_is_asked_and_later_steps_run():
    state = five(lambda t, v: (t.ask(2, "Well?", [], then=v.heard_back), t.later(v.note, 1)))
    assert (state.question, news(state), state.turn) == (None, ["note"], 1)


@pytest.mark.parametrize(("answer", "secret", "who"), [("yes", False, EVERYONE), ("yes", True, [2]), (Y1, False, [2])])
def test_secret_answers_and_cards_are_hidden(answer, secret, who):
    state = apply(five(lambda t, _: t.ask(2, "Well?", [answer], secret=secret)), f"2 choose {answer}")
    assert viewers(state, lambda event: event.kind == "answered") == EVERYONE
    assert viewers(state, lambda event: event.kind == "answered" and event.answer == answer) == who


def queue(table, variant):
    table.later(variant.nest, 1)
    table.later(variant.note, 1, details={"word": "second"})
    table.ask(2, "Well?", ["yes", "no"], then=variant.heard_back, details={"word": "third"}, secret=True)
    table.ask(3, "Whom?", [1, 2])
    table.later(variant.tell_picks, 0)
    table.announce("hook", "The hook returns.")


def test_steps_run_in_order_after_the_hook_and_wait_for_questions():
    state = five(queue)
    assert (news(state), state.turn) == (["hook", "inner", "second"], 2)
    state = apply(state, "2 choose no")
    assert (news(state), state.turn) == (["third"], 3)
    state = apply(state, "3 choose 1")
    assert (detail(state, "picks"), state.turn) == ((None, None, "no", 1), 1)


@pytest.mark.parametrize("answered", [0, 1])
def test_a_game_saved_in_mid_question_plays_on_alike(answered):
    variant, script = on_five(queue), ["0 play R5", "2 choose no", "3 choose 1"]
    state = after(start(variant), *script[: answered + 1])
    loaded = loads(dumps(state), plugins=[type(variant)])
    assert loaded == state
    assert after(loaded, *script[answered + 1 :]) == after(state, *script[answered + 1 :])


def test_picks_are_gone_once_the_queue_has_emptied():
    state = five(
        lambda t, v: (t.later(v.tell_picks, 0), t.ask(2, "Well?", ["yes"])), hands=["R5 G1 G2", "B5 B1 B2", "Y1", "Y3"]
    )
    assert detail(after(state, "2 choose yes", "1 play B5"), "picks") == (None,) * 4


def test_a_last_card_keeps_the_steps_before_its_question_and_drops_those_after():
    def effect(table, variant):
        table.later(variant.take_two, 1)
        table.ask(2, "Well?", ["yes"])
        table.later(variant.take_two, 3)

    state = five(effect, hands=LAST)
    assert (hands(state), state.scores) == (" | B1 B2 G5 G6 | Y1 Y2 | Y3", (20, 0, 0, 0))


def test_a_step_runs_for_the_player_who_went_out_on_its_card():
    ran = []

    @step
    def finish(self, table, player):
        ran.append(player)

    variant = local(
        attributes={"finish": finish}, card_played=lambda self, table, player: table.later(self.finish, player)
    )
    apply(start(variant, "play-on", hands=LAST), "0 play R5")
    assert ran == [0]


def test_a_step_is_dropped_if_its_player_is_out_by_then():
    state = five(lambda t, v: (t.later(v.note, 2), t.later(v.note, 1, details={"word": "kept"}), t.knock_out(2)))
    assert news(state) == ["kept"]


@pytest.mark.parametrize(("leaver", "turn"), [(0, 1), (2, 1), (1, 2)], ids=["laid", "asked", "involved"])
def test_a_question_lapses_with_the_rest_of_the_effect(leaver, turn):
    state = five(lambda t, v: (t.ask(2, "Well?", ["yes"], then=v.heard_back, involving=[1]), t.later(v.note, 3)))
    state = apply(state, f"{leaver} leave")
    assert (state.question, news(state), state.turn) == (None, [], turn)


def test_a_question_lapses_when_a_player_who_was_picked_leaves():
    state = five(lambda t, _: (t.ask(0, "Whom?", [2, 3]), t.ask(0, "Sure?", ["yes"])))
    state = apply(state, "0 choose 3")
    assert apply(state, "2 leave").question.text == "Sure?"
    assert apply(state, "3 leave").question is None


def test_a_leaver_is_struck_from_the_answers_until_none_is_left():
    state = apply(five(lambda t, _: t.ask(0, "Whom?", [2, 3])), "2 leave")
    assert state.question.answers == (3,)
    assert apply(state, "4 join").question.answers == (3,)
    state = apply(state, "3 leave")
    assert (state.question, state.turn) == (None, 1)


def test_a_leaver_is_struck_from_a_question_that_is_still_queued():
    state = five(lambda t, _: (t.ask(0, "Ready?", ["yes"]), t.ask(1, "Whom?", [2, 3])))
    assert after(state, "2 leave", "0 choose yes").question.answers == (3,)


def test_a_queued_question_offers_no_card_that_has_left_the_hand():
    state = five(lambda t, _: (t.ask(1, "Which?", t.hands[1]), t.discard(1, B1)))
    assert moves(state) == ["1 choose B2"]


# A variant's data


@pytest.mark.parametrize(
    ("value", "kept"), [(3, 3), ("R5", "R5"), (G1, G1), (RED, RED), (None, None), (True, True), ([1, [G1]], (1, (G1,)))]
)
def test_a_value_is_recalled_with_its_type_after_a_save(value, kept):
    variant = on_five(lambda t, v: t.remember(v, "key", value))
    state = loads(dumps(apply(start(variant), "0 play R5")), plugins=[type(variant)])
    recalled = state.recall(variant, "key", "default")
    assert (recalled, type(recalled)) == (kept, type(kept))


def test_values_are_kept_by_variant_key_and_player():
    def effect(table, variant):
        for player, value in [(None, "table"), (0, "old"), (0, "new"), (1, "gone")]:
            table.remember(variant, "key", value, player=player)
        table.forget(variant, "key", player=1)
        table.forget(variant, "other")

    variant, other = on_five(effect), local()
    state = apply(start(variant, other), "0 play R5")
    assert [state.recall(variant, "key", "-", player=player) for player in (None, 0, 1)] == ["table", "new", "-"]
    assert (state.recall(variant, "other"), state.recall(other, "key")) == (None, None)


def test_a_value_lasts_until_the_deal_or_for_the_game():
    variant = on_five(lambda t, v: (t.remember(v, "round", 1), t.remember(v, "game", 2, lasts="game")))
    ended = after(start(variant, hands=["R5 G1 G2", "R1"]), "0 play R5", "1 play R1")
    recalled = [[state.recall(variant, key) for key in ("round", "game")] for state in (ended, apply(ended, "0 deal"))]
    assert recalled == [[1, 2], [None, 2]]


@pytest.mark.parametrize(("known_to", "who"), [(None, EVERYONE), ([1], [1]), ([], [])])
def test_a_labelled_value_is_published_to_those_who_know_it(known_to, who):
    state = five(lambda t, v: t.remember(v, "key", 7, player=2, known_to=known_to, label="Luck"))
    facts = {viewer: [(f.label, f.player, f.value) for f in view(state, viewer).facts] for viewer in EVERYONE}
    assert facts == {viewer: [("Luck", 2, 7)] if viewer in who else [] for viewer in EVERYONE}


def test_an_unlabelled_value_is_not_published_but_is_sampled():
    variant = on_five(lambda t, v: t.remember(v, "key", 7))
    seen = view(apply(start(variant), "0 play R5"), 1)
    assert (seen.facts, sample_state(seen, 1).recall(variant, "key")) == ((), 7)


def test_a_secret_is_sampled_only_through_resample():
    def keep(self, table):
        table.remember(self, "key", "true", known_to=[0])

    def resample(self, table, viewer):
        if table.recall(self, "key") is None:
            table.remember(self, "key", f"guess-{viewer}", known_to=[0])

    assert "local" in str(refusal(sample_state, view(start(local(round_started=keep)), 1), 1))
    variant = local(round_started=keep, resample=resample)
    assert [sample_state(view(start(variant), p), 1).recall(variant, "key") for p in (0, 1)] == ["true", "guess-1"]


# The hooks


def test_a_game_is_a_deck_and_its_settings():
    game = local(
        base=Game,
        deck=lambda self: [Card(color, str(number)) for color in (BLUE, RED) for number in range(5)],
        settings=lambda self: {"hand_size": {2: 3, 3: 2}, "most_players": 3},
    )
    state = new_game(3, [game], 1)
    assert (state.colors, [len(hand) for hand in state.hands], len(state.draw_pile)) == ((BLUE, RED), [2, 2, 2], 3)
    refusal(new_game, 4, [game], kind=RulesError)


def test_an_extra_card_acts_by_its_data():
    card = Card(RED, "zap", draws=1, skips=1, reverses=1)
    state = apply(start(local(extra_cards=lambda self: [card]), hands=["Rzap G1 G2", *HANDS[1:]]), "0 play Rzap")
    assert (hands(state), state.direction, state.turn) == ("G1 G2 | B1 B2 | Y1 Y2 | Y3 G5", -1, 1)


@pytest.mark.parametrize(
    ("changes", "held", "turn"),
    [
        ({"skips": 2}, SAME, 3),
        ({"skips": 9}, SAME, 0),
        ({"reverses": 1}, SAME, 3),
        ({"reverses": 2}, SAME, 1),
        ({"draws": 1}, "G1 G2 | B1 B2 G5 | Y1 Y2 | Y3", 2),
        ({"draws": 1, "victim": 1}, "G1 G2 | B1 B2 G5 | Y1 Y2 | Y3", 2),
        ({"draws": 1, "victim": 2}, "G1 G2 | B1 B2 | Y1 Y2 G5 | Y3", 1),
    ],
)
def test_adjust_effect_changes_the_totals_and_the_victim(changes, held, turn):
    state = apply(start(local(adjust_effect=lambda self, effect: evolve(effect, **changes))), "0 play R5")
    assert (hands(state), state.turn) == (held, turn)


def test_an_effect_that_is_not_answerable_is_drawn_at_once():
    variant = local(adjust_effect=lambda self, effect: evolve(effect, answerable=False))
    state = apply(start(variant, "stacking", hands=["R+2 G1 G2", "B+2", "Y1"]), "0 play R+2")
    assert (hands(state), state.turn) == ("G1 G2 | B+2 G5 G6 | Y1", 2)


@pytest.mark.parametrize(("priority", "points"), [(-1, 11), (0, 12), (1, 12)])
def test_adjust_points_chains_by_priority_and_then_name(priority, points):
    add = local("add", card_points=lambda self, card, points: points + 1 if card.number == 5 else None)
    double = local("double", priority=priority, card_points=lambda self, points: points * 2)
    for rules in (make_rules([add, double]), make_rules([double, add])):
        assert (rules.points(rules.card("R5")), rules.points(G1)) == (points, 2)


def test_scores_come_from_the_team_the_owner_and_then_adjustments():
    variant = local(
        team=lambda self, player: [player, 3],
        round_points=lambda self, winners: dict.fromkeys(winners, 10),
        adjust_round_points=lambda self, points: {0: points[0] + 1, 1: -5},
    )
    state = apply(start(variant, hands=LAST), "0 play R5")
    assert (state.last_round.winners, state.scores) == ((0, 3), (11, -5, 0, 10))


@pytest.mark.parametrize(("winners", "phase"), [(None, "round-over"), ([2, 1], "game-over")])
def test_game_winners_replaces_the_target(winners, phase):
    state = apply(start(local(game_winners=lambda self: winners), hands=LAST, scores=[499, 0, 0, 0]), "0 play R5")
    assert (state.phase, state.winners) == (phase, tuple(sorted(winners or ())))


def test_one_yes_is_enough_to_match_and_a_no_takes_nothing_away():
    variant = local(matches=lambda self, card, top, color: card.number == 1 and top == "R9" and color == RED)
    assert moves(start(variant)) == ["0 play R5", "0 play G1", "0 draw"]


def test_a_penalty_waits_for_an_answer_that_its_victim_may_not_hold():
    variant = local(answers_penalty=lambda self, card: card == "B1")
    state = apply(start(variant, hands=["R+2 G1 G2", "B1 B2 B3", "Y1"]), "0 play R+2")
    assert moves(state) == ["1 play B1", "1 draw"]
    state = apply(state, "1 play B1")
    assert (state.penalty, moves(state)) == (2, ["2 draw"])


@pytest.mark.parametrize(
    ("keep", "legal"),
    [
        (lambda moves: None, ["0 play G1", "0 draw"]),
        (lambda moves: [], ["0 play G1", "0 draw"]),
        (lambda moves: moves[:1], ["0 play G1"]),
        (lambda moves: [move for move in moves if move.cards == ("R5",)], ["0 play G1", "0 draw"]),
    ],
)
def test_compulsions_narrow_what_offers_and_bans_leave_but_never_to_nothing(keep, legal):
    variant = local(
        offer=lambda self, state, player: state.plays(player, G1) if player == 0 else None,
        forbid=lambda self, action: "Keep your five." if action.cards == ("R5",) else None,
        compel=lambda self, moves: keep(moves),
    )
    assert moves(start(variant)) == legal
    assert str(refusal(apply, start(variant), "0 play R5")) == "Keep your five."


def test_a_compulsion_quotes_the_help_and_does_not_bind_a_timeout():
    state = start(local(compel=lambda self, moves: moves[:1]))
    assert "A local rule." in str(refusal(apply, state, "0 draw"))
    assert apply(state, "0 timeout").turn == 1


def test_an_offered_play_gets_the_call_and_waits_for_a_question():
    offer = local(offer=lambda self, state, player: state.plays(2, Y1) if player == 2 else None)
    assert moves(start(offer), 2) == ["2 play Y1", "2 play Y1 uno"]
    assert moves(five(lambda t, _: t.ask(0, "Well?", ["yes"]), offer), 2) == []


def test_cards_laid_with_a_play_lie_beneath_it_and_count_for_the_call():
    state = apply(start(local(laid_with=lambda self: [G1])), "0 play R5 uno")
    assert (state.discard_pile, state.hands[0]) == (("R5", "G1", "R9"), ("G2",))


def test_the_draw_hooks_each_own_their_kind_of_draw():
    def draw(self, table, player):
        table.draw(player, 3)

    def draw_penalty(self, table, player, count):
        table.draw(player, count - 1)

    variant = local(draw=draw, draw_penalty=draw_penalty)
    state = after(start(variant, hands=["R+2 G1 G2", "B1", "Y1"]), "0 play R+2", "2 draw")
    assert hands(state) == "G1 G2 | B1 G5 | Y1 G6 B7 G8"


@pytest.mark.parametrize("name", ["draw", "draw_penalty", "game_winners", "round_points", "team"])
def test_two_house_rules_cannot_own_one_hook(name):
    first, second = (local(variant, **{name: lambda self: None}) for variant in ("first", "second"))
    error = refusal(make_rules, [first, second], kind=RulesError)
    assert (error.code, "'first'" in str(error), "'second'" in str(error)) == ("conflict", True, True)


def test_settings_may_agree_but_not_disagree():
    variant = local(settings=lambda self: {"hand_size": 5})
    assert make_rules([variant, "hand-size:cards=5"]).hand_size(2) == 5
    assert refusal(make_rules, [variant, "hand-size:cards=6"]).code == "conflict"


def test_a_hand_limit_stops_any_draw():
    assert (
        len(five(lambda t, _: t.draw(1, 4), local(settings=lambda self: {"hand_limit": 3, "hand_size": 2})).hands[1])
        == 3
    )


def test_a_forbidden_opening_card_goes_under_the_draw_pile():
    state = start(local(forbid_opening=lambda self, card: card.color != BLUE), opening=True)
    assert (state.top, state.draw_pile[-3:]) == ("B7", ("R9", "G5", "G6"))


def test_checks_refuse_with_their_own_reason():
    assert "not today" in str(refusal(new_game, 2, [local(check_rules=lambda self, rules: "not today")]))
    small = local(check_player_count=lambda self, players: "too many" if players > 4 else None)
    assert "too many" in str(refusal(new_game, 5, [small], kind=RulesError))
    assert "too many" in str(refusal(apply, start(small), "4 join"))
    closed = local(check_join=lambda self, player: f"no seat for {player}")
    assert "no seat for 4" in str(refusal(apply, start(closed), "4 join"))


def test_round_started_follows_the_opening_card_and_every_deal():
    seen = []
    variant = local(round_started=lambda self, table: seen.append((table.round, len(table.hands[0]))))
    state = position(["G1", "R1"], "R+2", opening=True, variants=[variant])
    state = after(state, "1 play R1", "0 deal")
    assert seen == [(1, 3), (2, 7)]


def test_on_action_hears_a_timeout_as_its_moves_before_the_turn_passes():
    heard = []
    state = start(local(on_action=lambda self, table, action: heard.append((str(action), table.turn))))
    after(state, "0 play R5", "1 timeout")
    assert heard == [("0 play R5", 0), ("1 draw", 1), ("1 pass", 1)]


@pytest.mark.parametrize("action", ["0 play R+2", "0 timeout", "1 leave", "3 join"])
def test_on_event_hears_every_event_once_with_nothing_hidden(action):
    heard = []
    state = start(local(on_event=lambda self, event: heard.append(event)), hands=["R+2", "B1", "Y1"])
    heard.clear()
    assert list(apply(state, action).events) == heard


def test_on_event_acts_before_a_round_is_scored():
    def on_event(self, table, event):
        if event.kind == "went-out":
            table.draw(1)

    variant = local(on_event=on_event)
    assert apply(start(variant, hands=["R5", "B1"]), "0 play R5").scores == (6, 0)
