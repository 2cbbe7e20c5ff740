"""A chat-bot host that speaks Norwegian, on no real service: python examples/chat_host.py

It holds no rule code and parses no string. A real service would supply `send`, and call the methods.
"""

import json
from collections.abc import Callable
from threading import Lock
from typing import Any

import unocore
from unocore import Action, Card, Color, State, View

# Keyed by event kind, verb, question code, refusal code, color and face. Events with no entry pass unsaid.
NORSK = {
    "round-started": "Runde {round}: {dealer} gir.", "opened": "{cards} snus.", "played": "{source} legger {cards}.",
    "drew": "{destination} trekker {count} kort.", "passed": "{player} står over.", "called": "{player} roper Uno!",
    "color-named": "{player} velger {color}.", "skipped": "{player} hoppes over.", "reversed": "Retningen snur.",
    "penalized": "{player} skylder {count} kort.", "challenged": "{player} utfordrer {target}.",
    "hand-shown": "{player} viser {cards}.", "caught": "{player} tar {target} uten Uno.", "joined": "{name} blir med.",
    "timed-out": "{player} brukte for lang tid.", "round-ended": "Runden er over. Stilling: {scores}.",
    "game-ended": "Spillet er over. Vinner: {winners}.", "play": "Legg", "draw": "Trekk", "pass": "Stå over",
    "challenge": "Utfordre", "uno": "Uno!", "catch": "Ta", "deal": "Gi kort", "choose": "Velg", "nobody": "ingen",
    "name-color": "Velg farge", "swap-hands": "Bytt hånd med", "table-full": "Bordet er fullt.",
    "already-playing": "Du er alt med.", "bad-name": "Det navnet går ikke.", "refused": "Det går ikke nå.",
    "stale": "For sent: noen kom deg i forkjøpet.", "undone": "Siste trekk er angret.",
    "hand": "Øverst: {top}, farge {color}. Din hånd: {hand}.", "red": "rød", "yellow": "gul", "green": "grønn",
    "blue": "blå", "skip": "stopp", "rev": "snu", "wild": "joker", "swap": "bytt",
}  # fmt: skip
PLAYER_FIELDS = {"player", "source", "destination", "dealer", "target", "answer", "winners"}
Buttons = dict[str, list[tuple[str, tuple[int, int]]]]  # By heading: a label, and the token that a press sends back.


def word(view: View, value: Any, is_player: bool = False) -> str:
    if isinstance(value, tuple):
        return ", ".join(word(view, item, is_player) for item in value)
    if isinstance(value, Card):
        return " ".join(word(view, part) for part in (value.color, value.face) if part)
    if isinstance(value, Color | str):
        return NORSK.get(value, value)
    return "" if value is None else view.names[value] if is_player else str(value)


def say(view: View, event: unocore.events.Event) -> str:
    return NORSK[event.kind].format(**{f: word(view, getattr(event, f), f in PLAYER_FIELDS) for f in event.to_dict()})


class Host:
    def __init__(self, send: Callable[[str, str, Buttons], None], users: list[str], state: State, version: int = 0):
        self.send, self.users, self.history = send, users, [state]  # A user's place in `users` is their number.
        self.version = version  # Like `state.step`, but it also rises on an undo.
        self.lock = Lock()
        self.tell()

    def press(self, user: str, token: tuple[int, int]) -> None:
        with self.lock:
            version, place = token
            moves = unocore.legal_actions(self.history[-1], self.users.index(user)) if user in self.users else ()
            if version != self.version or not 0 <= place < len(moves):
                self.send(user, NORSK["stale"], {})
            else:
                self.act(user, moves[place])

    def join(self, user: str, name: str) -> None:
        with self.lock:
            self.act(user, Action(self.users.index(user) if user in self.users else len(self.users), "join", name=name))

    def timeout(self, version: int) -> None:
        with self.lock:
            if version == self.version and (player := self.history[-1].turn) is not None:
                self.act(self.users[player], Action(player, "timeout"))

    def undo(self) -> None:
        with self.lock:
            if len(self.history) > 1:
                self.history.pop()
                del self.users[len(self.history[-1].names) :]
                self.tell(NORSK["undone"])

    def save(self) -> str:
        with self.lock:
            return json.dumps({"users": self.users, "game": unocore.dumps(self.history[-1]), "version": self.version})

    @classmethod
    def restart(cls, send: Callable[[str, str, Buttons], None], save: str) -> "Host":
        saved = json.loads(save)
        return cls(send, saved["users"], unocore.loads(saved["game"]), saved["version"])

    def act(self, user: str, action: Action) -> None:
        try:
            self.history = [*self.history[-20:], unocore.apply(self.history[-1], action)]
        except unocore.UnoError as error:
            self.send(user, NORSK.get(error.code, NORSK["refused"]), {})
        else:
            self.users += [user] * (user not in self.users)
            self.tell()

    def tell(self, news: str = "") -> None:
        """Send each user, in private, what they saw happen, their hand and their buttons."""
        self.version += 1
        for player, user in enumerate(self.users):
            view = unocore.view(self.history[-1], player)
            lines = [news] if news else [say(view, event) for event in view.events if event.kind in NORSK]
            lines.append(NORSK["hand"].format(**{f: word(view, getattr(view, f)) for f in ("top", "color", "hand")}))
            buttons: Buttons = {}
            for place, move in enumerate(view.legal_actions):
                heading = view.question.code if view.question and move.verb == "choose" else move.verb
                parts = (move.cards, move.color, move.target, move.answer, "uno" if move.uno else None)
                label = " ".join(filter(None, (word(view, part, True) for part in parts))) or word(view, move.verb)
                buttons.setdefault(NORSK.get(heading, word(view, move.verb)), []).append((label, (self.version, place)))
            self.send(user, " ".join(lines), buttons)


def main() -> None:
    def send(user: str, text: str, buttons: Buttons) -> None:
        print(f"@{user}: {text}", *(f"\n    {head}: {[label for label, _ in row]}" for head, row in buttons.items()))

    host = Host(send, ["u17", "u42"], unocore.new_game(["Åse", "Bjørn"], ["swap-hands"], seed=1))
    token = (host.version, 0)
    host.press("u17", token)
    host.press("u17", token)  # The same button twice: the second loses the race.
    host.join("u99", "Ømer")
    host.timeout(host.version)
    host.undo()
    Host.restart(send, host.save())


if __name__ == "__main__":
    main()
