"""Blackjack hands as multisets of the ten values, and the dealer's exact chances against each."""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from brelan.games.banking.parts.pips import pips, total
from brelan.kernel import Cards

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]

VALUES = range(1, 11)
NAMES = dict(zip(VALUES, "A23456789T", strict=True))
PAIRINGS = [bytes(two) for two in combinations_with_replacement(VALUES, 2)]
NATURAL = bytes((1, 10))
_LONGEST = 22  # Cards in a hand: 21 aces, and the one that busts it.
_MOST_GONE = 40  # Of one value: 21 aces in a hand, and those that the other split hands took.
_RUNS = [1, 2], [3, 4, 5], [6, 7, 8, 9, 10]  # Groups of values whose products are shared.
_KEYS = (_MOST_GONE + 1) ** np.arange(5)  # Packs a group's counts into one integer.
_SLICE = 32  # Hands at a time, so that the work stays in the processor's cache.


def joined(hand: Cards, *values: int) -> Cards:
    """A hand with more cards. Hands are sorted bytes of pips."""
    return bytes(sorted((*hand, *values)))


def counts_of(cards: Cards) -> Ints:
    """How many there are of each value. Place 0 is unused."""
    return np.bincount([pips(card) for card in cards], minlength=11).astype(np.int64)


@lru_cache(maxsize=4)
def _falling(cards: int) -> Floats:
    """Falling factorials: `[n, k]` counts the ordered draws of k cards from n, up to `cards`."""
    steps = np.maximum(np.arange(cards + 1)[:, None] - np.arange(_LONGEST), 0.0)
    return np.hstack([np.ones((cards + 1, 1)), np.cumprod(steps, axis=1)])


class Hands:
    """Every hand that is not bust, by number. The number after the last stands for a bust."""

    def __init__(self) -> None:
        self.cards = [b""]
        for hand in self.cards:
            self.cards += [
                hand + bytes([v]) for v in range(max(hand, default=1), 11) if sum(hand) + v <= 21
            ]
        self.number = {hand: n for n, hand in enumerate(self.cards)}
        self.bust = len(self.cards)
        self.counts = np.array([[hand.count(v) for v in range(11)] for hand in self.cards])
        self.totals = np.array([total(hand) for hand in self.cards])
        self.sizes = self.counts.sum(axis=1)
        after = [[joined(hand, v) for v in range(11)] for hand in self.cards]
        self.after = np.array([[self.number.get(h, self.bust) for h in row] for row in after])
        self.by_size = [np.flatnonzero(self.sizes == size) for size in range(2, 22)]


hands = cache(Hands)


@lru_cache(maxsize=100)
def _dealers_hands(up: int, holes: frozenset[int], hits: frozenset[tuple[int, bool]]) -> Any:
    """What the dealer can draw without going bust: the counts, final totals, and orders."""
    ends: Counter[Cards] = Counter()
    growing = Counter(bytes([hole]) for hole in holes)
    while growing:
        longer: Counter[Cards] = Counter()
        for drawn, ways in growing.items():
            hard, made = sum(drawn) + up, total(drawn + bytes([up]))
            if (made, made != hard) not in hits:
                ends[drawn] += ways
                continue
            for value in VALUES[: 21 - hard]:
                longer[joined(drawn, value)] += ways
        growing = longer
    rows = sorted(
        (total(drawn + bytes([up])), len(drawn), ways, *map(drawn.count, range(11)))
        for drawn, ways in ends.items()
    )
    table = np.array(rows, dtype=np.int64).reshape(-1, 14)
    return table[:, 3:], table[:, 0], table[:, 2]


def drawing_rule(hits: Callable[[Cards], bool]) -> frozenset[tuple[int, bool]]:
    """The totals, hard and soft, on which a dealer draws."""
    return frozenset((total(h), total(h) != sum(h)) for h in PAIRINGS if hits(h))


class Dealer:
    """A dealer who shows `up` and whose hole card is one of `holes`, but makes no natural.

    Every chance here is joint: of an event and of such a hole card. Callers divide by the hole
    card's chance last, so that the player's draws are conditioned on it correctly.
    """

    def __init__(
        self,
        shoe: Ints,
        up: int,
        hits: frozenset[tuple[int, bool]],
        holes: frozenset[int] = frozenset(VALUES),
    ) -> None:
        self.shoe = shoe - np.eye(11, dtype=np.int64)[up]
        self.naturals = frozenset(hole for hole in holes if joined(bytes([up]), hole) == NATURAL)
        self.holes = holes - self.naturals
        drawn, totals, ways = _dealers_hands(up, self.holes, hits)
        possible = (drawn <= self.shoe).all(axis=1)
        self._drawn, self._ways = drawn[possible], ways[possible]
        kinds = totals[possible] * _LONGEST + self._drawn.sum(axis=1)
        kinds, self._starts = np.unique(kinds, return_index=True)
        self._totals, self._sizes = np.divmod(kinds, _LONGEST)
        self._falling = _falling(int(shoe.sum()))
        self._fewest = np.maximum(self.shoe - _MOST_GONE, 0)
        # By value, then by how many are left: the ways to draw what each of his hands has of it.
        self._draws = [
            self._falling[self._fewest[value] : self.shoe[value] + 1].take(self._drawn[:, value], 1)
            for value in range(11)
        ]

    def chance_of(self, holes: frozenset[int], gone: Ints) -> Floats:
        """The chance that the hole card is among `holes`, with each row of `gone` removed."""
        left = np.maximum(self.shoe - gone, 0)
        chance: Floats = left[:, sorted(holes)].sum(axis=1) / np.maximum(left.sum(axis=1), 1)
        return chance

    def in_order(self, drawn: Ints, gone: Ints) -> Floats:
        """The chance of drawing each row of `drawn` in a given order, after its row of `gone`."""
        left = np.maximum(self.shoe - gone, 0)
        orders = self._falling[left.sum(axis=1), drawn.sum(axis=1)]
        chance: Floats = self._falling[left, drawn].prod(axis=1) / np.maximum(orders, 1)
        return chance

    def against(self, gone: Ints, totals: Ints) -> tuple[Floats, Floats]:
        """The chances of beating each total and of tying it, with its row of `gone` removed."""
        if not (len(self._ways) and len(gone)):
            return np.zeros(len(gone)), np.zeros(len(gone))
        left = np.maximum(self.shoe - gone, 0)
        # Rows repeat their counts within a group of values, so compute each distinct one once.
        parts = []
        for values in _RUNS:
            keys = gone[:, values] @ _KEYS[: len(values)]
            _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
            part = self._ways if values is _RUNS[0] else np.ones(1)
            for value in values:
                part = part * self._draws[value][left[firsts, value] - self._fewest[value]]
            parts.append((part, which))
        (low, lows), (middle, middles), (high, highs) = parts
        ends = np.empty((len(gone), len(self._starts)))
        for start in range(0, len(gone), _SLICE):
            some = slice(start, start + _SLICE)
            ways = low[lows[some]]
            ways *= middle[middles[some]]
            ways *= high[highs[some]]
            np.add.reduceat(ways, self._starts, axis=1, out=ends[some])
        ends /= np.maximum(self._falling[:, self._sizes], 1)[left.sum(axis=1)]
        lead = self._totals - totals[:, None]
        return (ends * (lead > 0)).sum(axis=1), (ends * (lead == 0)).sum(axis=1)
