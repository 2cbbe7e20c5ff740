import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import chat_host
from chat_host import NORSK, Host
from unocore import new_game, position


@pytest.fixture
def inbox():
    return {}


def sender(inbox):
    return lambda user, text, buttons: inbox.setdefault(user, []).append((text, buttons))


@pytest.fixture
def host(inbox):
    return Host(sender(inbox), ["a", "b"], position(["R5 W G1", "B1 B2"], "R9", draw="Y7"))


def test_each_user_gets_their_own_hand_and_grouped_buttons(host, inbox):
    text, buttons = inbox["a"][-1]
    assert "Din hånd: rød 5, joker, grønn 1." in text and "rød 5" not in inbox["b"][-1][0]
    assert (list(buttons), buttons["Legg"][1][0], inbox["b"][-1][1]) == (["Legg", "Trekk"], "joker rød", {})


def test_of_two_messages_that_race_one_wins(host, inbox):
    tokens = [token for _, token in inbox["a"][-1][1]["Legg"]]
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(host.press, "aaaaa", tokens))
    assert (host.history[-1].step, [text for text, _ in inbox["a"]].count(NORSK["stale"])) == (1, 4)


def test_a_late_joiner_has_a_name_and_an_undo_takes_the_seat_back(host, inbox):
    host.join("c", "Ømer")
    assert "Ømer blir med." in inbox["a"][-1][0] and "gul 7" in inbox["c"][-1][0] and "gul 7" not in inbox["a"][-1][0]
    host.join("c", "Ømer")
    assert inbox["c"][-1][0] == NORSK["already-playing"]
    host.undo()
    assert (host.users, host.history[-1].step) == (["a", "b"], 0)


def test_a_timeout_moves_once_and_a_restart_goes_on(host, inbox):
    version = host.version
    host.timeout(version)
    host.timeout(version)
    again = Host.restart(sender(inbox), host.save())
    assert again.history == [host.history[-1]] and (again.history[0].step, again.history[0].turn) == (1, 1)


def test_a_whole_game_is_played_by_buttons_in_norwegian(inbox, capsys):
    host, dice = Host(sender(inbox), ["a", "b"], new_game(["Åse", "Bo"], ["swap-hands", "rounds"], 4)), random.Random(1)
    while (turn := host.history[-1].turn) is not None:
        user = host.users[turn]
        host.press(user, dice.choice(next(iter(inbox[user][-1][1].values())))[1])
    assert "Spillet er over. Vinner:" in inbox["a"][-1][0]
    chat_host.main()
    assert NORSK["stale"] in capsys.readouterr().out
