"""Action numbers: each stands for one piece of a move's text, and most pieces are whole moves.

Any text at all can be spelt, because every character can, and two texts are never spelt alike,
because the pieces put together give the text back. So every legal move has its own actions.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from string import ascii_lowercase, digits
from typing import TypeAlias

from brelan.kernel import Move

END = 0
_KEPT = 8192
_LETTERS = " -%" + digits + ascii_lowercase
_RUN = re.compile(r"[A-Za-z]+|[0-9]+|.", re.DOTALL)  # A phrase never ends inside one of these.

Moves: TypeAlias = tuple[Move, ...]
Menu: TypeAlias = dict[int, Moves]
"""Each action that is open, and the moves that it leaves. If it leaves one, it makes that move."""


class Vocabulary:
    def __init__(self, phrases: Sequence[str]) -> None:
        letters = ["[space]" if letter == " " else f"[{letter}]" for letter in _LETTERS]
        self.names = ("[end]", *letters, *phrases)
        self._letters = {letter: n for n, letter in enumerate(_LETTERS, 1) if letter != "%"}
        self._phrases = {f" {phrase}": n for n, phrase in enumerate(phrases, len(letters) + 1)}
        self._longest = max(map(len, self._phrases), default=0)
        self.spell = lru_cache(maxsize=_KEPT)(self._spell)
        self._whole = _Openings(self).__getitem__

    def _spell(self, move: str) -> tuple[int, ...]:
        """A move's actions in full, taking the longest phrase at each point."""
        text, at, actions = f" {move}", 0, list[int]()
        ends = [run.end() for run in _RUN.finditer(text)][::-1]
        while at < len(text):
            fitting = (end for end in ends if at < end <= at + self._longest)
            if end := next((end for end in fitting if text[at:end] in self._phrases), 0):
                actions.append(self._phrases[text[at:end]])
            elif at:  # The first space is only there to make every phrase begin alike.
                actions += self._letter(text[at])
            at = end or at + 1
        return (*actions, END)

    def _letter(self, character: str) -> list[int]:
        if character in self._letters:
            return [self._letters[character]]
        escaped = "".join(f"%{byte:02x}" for byte in character.encode(errors="surrogatepass"))
        return [_LETTERS.index(letter) + 1 for letter in escaped]

    def begun(self, moves: Moves) -> Sequence[int]:
        """The actions that several moves all begin with."""
        columns = zip(*map(self.spell, moves), strict=False)
        return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]

    def menu(self, legal: Moves, narrowed: Moves = ()) -> Menu:
        """The first actions of the legal moves; or, once `narrowed`, those where they part."""
        if not narrowed and len(menu := dict(map(self._whole, legal))) == len(legal):
            return menu
        menu, at = {}, len(self.begun(narrowed))
        for move in dict.fromkeys(narrowed or legal):
            action = self.spell(move)[at]
            menu[action] = (*menu.get(action, ()), move)
        return menu

    def route(self, move: Move, menu: Menu) -> list[int]:
        """The actions that lead from a menu to one of its moves."""
        action, left = next(item for item in menu.items() if move in item[1])
        return [action] if len(left) == 1 else [action, *self.route(move, self.menu((), left))]


class _Openings(dict[Move, tuple[int, Moves]]):
    """Each move's line in a menu where no other begins alike. A dict is quicker than a cache."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def __missing__(self, move: Move) -> tuple[int, Moves]:
        if len(self) >= _KEPT:
            self.clear()
        return self.setdefault(move, (self._vocabulary.spell(move)[0], (move,)))
