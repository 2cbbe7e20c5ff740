"""The testing kit finds real faults, and says how to see them again."""

import subprocess
import sys

import pytest
from hypothesis import Phase, find, settings
from hypothesis.stateful import invariant, run_state_machine_as_test

import faulty
import unocore
from helpers import ROOT, SHIPPED, command, refusal
from unocore.testing import BrokenInvariant, GameMachine, check_game, check_variant, load_scenarios, strategies


def failure_of(function, *args, **kwargs):
    return refusal(function, *args, kind=BrokenInvariant, **kwargs)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("variants", faulty.FAULTS, ids=lambda variants: variants[0].name)
def test_a_faulty_plugin_is_caught_at_the_defaults_and_the_printed_lines_show_it(variants, seed):
    failure = failure_of(check_variant, *variants, seed=seed)
    assert failure.invariant in faulty.FAULTS[variants]
    assert len(failure.actions) <= 12
    assert str(failure).endswith(failure.code) and failure.invariant in str(failure)
    assert variants[0].__name__ in failure.code
    again = failure_of(exec, failure.code, {"unocore": unocore, **vars(faulty)})
    assert again.invariant in faulty.FAULTS[variants]


def test_a_fault_that_needs_a_second_variant_is_absent_without_it():
    assert check_variant(faulty.OneCardOnly, beside=(), games=30) > 0


def nobody_holds_ten(state):
    return all(len(hand) < 10 for hand in state.hands)


def test_an_invariant_of_ones_own_is_checked_and_named():
    failure = failure_of(check_variant, "stacking", invariants=[nobody_holds_ten])
    assert failure.invariant == "nobody_holds_ten"
    assert failure_of(exec, failure.code, globals()).problem == "It returned False"


def test_a_sound_game_passes_and_gives_its_last_state():
    assert check_game(unocore.position(["R5 R6", "G1"], "R9"), ["0 play R5 uno", "1 draw"]).step == 2


def test_a_machine_reports_a_users_invariant_as_lines_to_paste():
    class Machine(GameMachine):
        variants = ["stacking"]

        @invariant()
        def nobody_is_exposed(self):
            assert self.state.exposed is None or self.action is None

    error = refusal(run_state_machine_as_test, Machine, settings=settings(phases=[Phase.generate]), kind=AssertionError)
    names = {"unocore": unocore}
    printed = "\n".join(error.__notes__).partition("to paste into a test:\n")[2]
    exec("\n".join(printed.splitlines()[:2]), names)
    assert names["state"].exposed is not None


def test_a_machine_finds_a_built_in_fault():
    class Machine(GameMachine):
        variants = [faulty.LosesACard()]

    quick = settings(max_examples=300, phases=[Phase.generate])
    assert "cards are conserved" in str(failure_of(run_state_machine_as_test, Machine, settings=quick))


@pytest.mark.parametrize(
    "rare",
    [
        lambda state: state.phase == "play" and len(state.hands[state.turn]) == 1,
        lambda state: state.supply == 0,
        lambda state: state.penalty > 4,
        lambda state: state.question and state.question.kind == "card",
        lambda state: len(state.players) == 10,
        lambda state: len(state.players) < len(state.hands),
        lambda state: state.is_over,
    ],
    ids=["last card", "empty piles", "stacked penalty", "question", "ten players", "leaver", "game over"],
)
def test_the_strategies_reach_rare_states(rare):
    found = find(
        strategies.states(["stacking", "blank-cards"]),
        rare,
        settings=settings(max_examples=1000, phases=[Phase.generate]),
    )
    assert rare(found)


CASE = '[[case]]\nname = "A case"\nhands = ["R5 G1", "B1 B2"]\ntop = "R9"\nscript = """\n{}\n"""'


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("= turn 1", "it is 0"),
        ("= hand 0 R5", "it is G1 R5"),
        ("= legal 0 draw", "it is draw, play R5, play R5 uno"),
        ("= trun 0", "Did you mean 'turn'?"),
        ("= hand 7", "needs a player's number"),
        ("0 play G1", "does not match"),
        ("! 0 play R5", "it is listed as legal"),
        ("! 0 leave", "it was accepted"),
        ("! 0 play G1 : not-in-hand", "refused as no-match"),
    ],
)
def test_a_scenario_that_does_not_hold_names_its_line(line, problem, tmp_path):
    (tmp_path / "a.toml").write_text(CASE.format(line))
    (scenario,) = load_scenarios(tmp_path)
    assert f"line 1, `{line}`" in str(error := refusal(scenario.run, kind=AssertionError)) and problem in str(error)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "no [[case]]"),
        ("[[case", "a.toml"),
        ("[[case]]", "needs its name"),
        (CASE.format("") + "\ncolr = 1", "'color'"),
    ],
)
def test_a_bad_scenario_file_is_refused(text, problem, tmp_path):
    (tmp_path / "a.toml").write_text(text.replace('"""\n\n"""', '"0 draw"'))
    assert problem in str(refusal(load_scenarios, tmp_path))


def test_the_check_command_exits_0_1_or_2():
    good = command("check", "seven-o", "stacking:mode=any", "--games", 10, "--alone")
    assert (good.returncode, "[1/1]" in good.stderr, "Every invariant holds" in good.stdout) == (0, True, True)
    bad = command("check", "loses-a-card", "--plugin", ROOT / "tests" / "faulty.py")
    assert bad.returncode == 1 and "cards are conserved" in bad.stdout and "unocore.position(" in bad.stdout
    assert [command("check", *args).returncode for args in ([], ["nonsense"], ["flip", "no-mercy"])] == [2, 2, 2]


def test_the_check_command_covers_every_pair():
    done = command("check", "--pairs", "--games", 1)
    assert done.returncode == 0
    checked, refused = (int(word) for word in done.stdout.split() if word.isdigit() and int(word) < 1000)
    assert checked + refused >= len(SHIPPED) * (len(SHIPPED) - 1) // 2


def test_a_missing_extra_gives_one_line():
    code = "import sys; sys.modules['hypothesis'] = None; from unocore._cli.main import main; sys.exit(main())"
    done = subprocess.run([sys.executable, "-c", code, "check", "stacking"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and ".[testing]" in done.stderr


class EndlessLater(faulty.EndlessRound):
    @unocore.hook
    def forbid(self, state, action):
        return super().forbid(state, action) if state.round > 1 else None


NINE = 'blank-cards:cards=[{"text": "Nine", "target": "others", "effects": ["draw 9"], "copies": 4}]'


def test_a_round_that_harsh_cards_make_very_long_can_still_end():
    state = unocore.position(["G4", "G3 R2", "Y3 W"], "R9", rest=0, variants=[NINE, "shuffle-hands:cards=4"])
    assert check_game(state) == state


def test_a_full_table_that_plays_on_and_draws_six_at_a_time_can_still_end():
    hands = [
        "Y4",
        "B2",
        "R8 G2 R6 G5 R3 Y9 B7 B8 G+2 Y8 G7 Y3 Yrev R4 B5",
        "Y7 G1 Y+2 G0 B1 G9 Grev R1 R7 B5 G4 R5",
        "Rskip Rrev B0 R+2 Y4 B+2 B7",
        "G7 Yrev B+2 R3 G8 R3 Rskip",
        "G4 G7 Gskip B4 R7 B3 Y3 B3",
        "Y2 Rrev G9 W+4 G6 W+4 Wswap Yskip B6",
        "G2 G6 R5 B2",
        "Y8 W Gskip G7 Yskip R+2 G+2",
    ]
    variants = ["decks", "draw-two-on-fail:count=6", "play-on", "swap-hands"]
    state = unocore.position(hands, "B5", draw="Y8 W+4 Y4 W+4 Y6 G6 Yrev Brev G1 R4", rest="discard", variants=variants)
    assert check_game(state) == state


def test_the_count_of_moves_starts_again_for_each_player_out_in_later_rounds_too():
    variants = ["decks:count=3", "draw-two-on-fail:count=3", "play-on", "shuffle-hands:cards=4"]
    state = unocore.new_game(10, variants, seed=9836)
    assert check_game(state) == state


def test_an_endless_round_is_named_by_its_own_number():
    state = unocore.apply(unocore.position(["R5", "G1"], "R9", variants=[EndlessLater]), "0 play R5")
    assert "round 2 did not end" in failure_of(check_game, state).problem
