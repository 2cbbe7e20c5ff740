"""Moves as numbers in a fixed space, and views as vectors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from unocore import Action, Card, Color, Rules, View

WORD_SLOTS = 8
HASH_SLOTS = 32
QUESTION_KINDS = ("player", "card", "color", "word")
Tokens = tuple[int, ...]


class Moves:
    """Spells each move as a short sequence of tokens. The commonest moves are one token."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.players = players
        self.names = [
            *("draw", "pass", "challenge", "uno", "done", "wait", *(f"verb {verb}" for verb in rules.verbs)),
            *(f"card {card}" for card in rules.sides),
            *(f"card {card} {color}" for card in rules.sides if card.names_color for color in rules.colors),
            *(f"color {color}" for color in rules.colors),
            *(f"{what} +{seat}" for what in ("player", "catch") for seat in range(players)),
            *(f"word {slot}" for slot in range(WORD_SLOTS)),
            "more words",
        ]
        self.number = {name: number for number, name in enumerate(self.names)}
        self._plays: dict[Action, Tokens] = {}

    def spellings(self, moves: Sequence[Action]) -> list[tuple[Tokens, Action]]:
        words = list(dict.fromkeys(move.answer for move in moves if type(move.answer) is str))
        spelt = []
        for move in moves:
            if (tokens := self._plays.get(move)) is None:
                tokens = tuple([self.number[name] for name in (*self._names(move, words), "done")])
                if len(move.cards) < 2 and move.answer is None:  # Few enough to keep.
                    self._plays[move] = tokens
            spelt.append((tokens, move))
        return spelt

    def _names(self, move: Action, words: list[Any]) -> list[str]:
        names = [f"card {card}" for card in move.cards]
        if move.verb == "play":
            names[-1] += f" {move.color}" if move.color else ""
            return names + ["uno"] * move.uno
        if move.verb == "catch" and move.target is not None:
            return [f"catch +{(move.target - move.player) % self.players}"]
        if move.verb in ("draw", "pass", "challenge", "uno"):
            return [move.verb]
        names = names if move.verb == "choose" else [f"verb {move.verb}", *names]
        for part in (move.color, move.target, move.answer):
            if isinstance(part, Card | Color):
                names.append(f"{'card' if isinstance(part, Card) else 'color'} {part}")
            elif isinstance(part, int):
                names.append(f"player +{(part - move.player) % self.players}")
            elif part is not None:
                pages, slot = divmod(words.index(part), WORD_SLOTS)
                names += ["more words"] * pages + [f"word {slot}"]
        return names


class Features:
    """Lays a view out as a vector. `parts` says where each part lies."""

    def __init__(self, rules: Rules, players: int, tokens: int) -> None:
        self.players, self.target = players, rules.settings.target or 500
        self.cards = {card: number for number, card in enumerate(rules.sides)}
        self.colors = {color: number for number, color in enumerate(rules.colors)}
        backs = len(self.cards) if rules.deck[0].back else 0
        sizes = {
            **dict.fromkeys(("hand", "drawn", "top", "discard_pile"), len(self.cards)),
            **dict.fromkeys(("color", "challenge_color"), len(self.colors)),
            **dict.fromkeys(("hand_sizes", "scores", "in_round", "turn", "exposed", "skipped"), players),
            **dict.fromkeys(("direction", "penalty", "has_drawn", "draw_size", "round"), 1),
            "question": len(QUESTION_KINDS),
            "hashed": HASH_SLOTS,
            "picked": tokens,
            "draw_back": backs,
            "shown": backs * players,
        }
        self.parts: dict[str, slice] = {}
        self.size = 0
        for name, size in sizes.items():
            self.parts[name] = slice(self.size, self.size + size)
            self.size += size
        self._at = {name: part.start for name, part in self.parts.items()}

    def of(self, view: View, picked: Tokens) -> NDArray[np.float32]:
        at, cards, me, players = self._at, self.cards, view.player or 0, self.players
        hand, pile = at["hand"], at["discard_pile"]
        counted = [hand + cards[card] for card in view.hand] + [pile + cards[card] for card in view.discard_pile]
        counted += [at["drawn"] + cards[card] for card in view.drawn] + [at["picked"] + token for token in picked]
        counted.append(at["top"] + cards[view.top])
        for name, color in (("color", view.color), ("challenge_color", view.challenge and view.challenge.color)):
            if color:
                counted.append(at[name] + self.colors[color])
        groups = (
            ("in_round", view.in_round),
            ("turn", (view.turn,)),
            ("exposed", (view.exposed,)),
            ("skipped", view.skipped),
        )
        counted += [
            at[name] + (player - me) % players for name, group in groups for player in group if player is not None
        ]
        texts = [f"{f.label} {None if f.player is None else (f.player - me) % players} {f.value}" for f in view.facts]
        if question := view.question:
            counted.append(at["question"] + QUESTION_KINDS.index(question.kind))
            texts.append(question.code)
        counted += [at["hashed"] + crc32(text.encode()) % HASH_SLOTS for text in texts]
        if at["shown"] < self.size:
            counted += [at["draw_back"] + cards[view.draw_back]] if view.draw_back else []
            for player, shown in enumerate(view.shown):
                counted += [at["shown"] + (player - me) % players * len(cards) + cards[card] for card in shown]
        vector = np.bincount(counted, minlength=self.size).astype(np.float32)
        scores = [score / self.target for score in view.scores[me:] + view.scores[:me]]
        vector[at["hand_sizes"] : at["in_round"]] = (*view.hand_sizes[me:], *view.hand_sizes[:me], *scores)
        vector[at["direction"] : at["question"]] = (
            view.direction,
            view.penalty,
            view.has_drawn,
            view.draw_size,
            view.round,
        )
        return vector
