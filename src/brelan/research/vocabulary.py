"""The action space: a longest-match tokenizer for a move's text. Most tokens are whole moves.

Any text can be encoded, since it falls back to single characters, and the encoding is lossless. So
every legal move has its own sequence of actions.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from string import ascii_lowercase, digits
from typing import TypeAlias

from brelan.kernel import Move

END = 0
_CACHE_SIZE = 8192
_LETTERS = " -%" + digits + ascii_lowercase
_RUN = re.compile(r"[A-Za-z]+|[0-9]+|.", re.DOTALL)  # A phrase never ends inside one of these.

Moves: TypeAlias = tuple[Move, ...]
Branches: TypeAlias = dict[int, Moves]
"""A trie node: each legal action, and the moves that begin with it. If only one, it is made."""


class Vocabulary:
    def __init__(self, phrases: Sequence[str]) -> None:
        letters = ["[space]" if letter == " " else f"[{letter}]" for letter in _LETTERS]
        self.names = ("[end]", *letters, *phrases)
        self._letters = {letter: n for n, letter in enumerate(_LETTERS, 1) if letter != "%"}
        self._phrases = {f" {phrase}": n for n, phrase in enumerate(phrases, len(letters) + 1)}
        self._longest = max(map(len, self._phrases), default=0)
        self.spell = lru_cache(maxsize=_CACHE_SIZE)(self._spell)
        self._first = _FirstActions(self).__getitem__

    def _spell(self, move: str) -> tuple[int, ...]:
        """A move's actions in full, taking the longest phrase at each point."""
        text, at, actions = f" {move}", 0, list[int]()
        ends = [run.end() for run in _RUN.finditer(text)][::-1]
        while at < len(text):
            fitting = (end for end in ends if at < end <= at + self._longest)
            if end := next((end for end in fitting if text[at:end] in self._phrases), 0):
                actions.append(self._phrases[text[at:end]])
            elif at:  # The leading space only lets the first phrase match like the rest.
                actions += self._letter(text[at])
            at = end or at + 1
        return (*actions, END)

    def _letter(self, character: str) -> list[int]:
        if character in self._letters:
            return [self._letters[character]]
        escaped = "".join(f"%{byte:02x}" for byte in character.encode(errors="surrogatepass"))
        return [_LETTERS.index(letter) + 1 for letter in escaped]

    def prefix(self, moves: Moves) -> Sequence[int]:
        """The longest common prefix of some moves' actions."""
        columns = zip(*map(self.spell, moves), strict=False)
        return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]

    def branches(self, legal: Moves, candidates: Moves = ()) -> Branches:
        """The legal moves by first action; or `candidates` by the action after their prefix."""
        if not candidates and len(branches := dict(map(self._first, legal))) == len(legal):
            return branches
        branches, at = {}, len(self.prefix(candidates))
        for move in dict.fromkeys(candidates or legal):
            action = self.spell(move)[at]
            branches[action] = (*branches.get(action, ()), move)
        return branches

    def path(self, move: Move, branches: Branches) -> list[int]:
        """The actions that lead from a trie node to one of its moves."""
        action, left = next(item for item in branches.items() if move in item[1])
        return [action] if len(left) == 1 else [action, *self.path(move, self.branches((), left))]


class _FirstActions(dict[Move, tuple[int, Moves]]):
    """A cache for the usual case, where no moves share a first action. It beats `lru_cache`."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def __missing__(self, move: Move) -> tuple[int, Moves]:
        if len(self) >= _CACHE_SIZE:
            self.clear()
        return self.setdefault(move, (self._vocabulary.spell(move)[0], (move,)))
