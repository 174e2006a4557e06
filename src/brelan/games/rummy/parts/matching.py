"""Exact matching of a single-pack hand into sets and runs, by branch and bound on bitmasks.

A mask has sixteen bits to a suit, ace lowest, so a few shifts find all of a hand's runs.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from typing import TypeAlias

from brelan.kernel import Cards
from brelan.kernel.cards import ACE, JOKER, low_rank, make, rank, standard, suit

PIPS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)  # From the ace to the king.

_ACES = 0x0001_0001_0001_0001
_SUIT = 0x1FFF
_PACK = _SUIT * _ACES
_BIT = [1 << 16 * suit(c) + low_rank(c) - 1 if c in standard() else 0 for c in range(JOKER)]
_CARD = {_BIT[card]: card for card in standard()}
_NO_LIMIT = 1000

Melds: TypeAlias = tuple[Cards, ...]
LayOff: TypeAlias = tuple[int, int]  # A card, and which meld takes it.


def is_set(meld: Cards) -> bool:
    return rank(meld[0]) == rank(meld[1])


def neighbour(card: int, step: int) -> int | None:
    """The card some places up or down its suit, the ace being low."""
    place = low_rank(card) + step
    return make(place if place > 1 else ACE, suit(card)) if 1 <= place <= 13 else None


def chain_from(end: int, step: int, hand: Cards) -> Cards:
    """The cards of a hand that lead away from a card, up or down, nearest first."""
    card = neighbour(end, step)
    return bytes([card]) + chain_from(card, step, hand) if card and card in hand else b""


def lay_offs(meld: Cards, hand: Cards) -> list[Cards]:
    """The cards of a hand that can go on a meld: a chain leading away from each end."""
    if is_set(meld):
        return [bytes(card for card in hand if rank(card) == rank(meld[0]))]
    return [chain_from(meld[0], -1, hand), chain_from(meld[-1], 1, hand)]


def unmatched(hand: Cards, melds: Iterable[Cards]) -> Cards:
    return hand.translate(None, b"".join(melds))


def _bits(cards: Iterable[int]) -> int:
    return sum(map(_BIT.__getitem__, cards))


def each_bit(bits: int) -> list[int]:
    """The set bits, lowest first."""
    found = []
    while bits:
        found.append(lowest := bits & -bits)
        bits ^= lowest
    return found


def _in_sets(bits: int) -> int:
    a, b, c, d = bits, bits >> 16, bits >> 32, bits >> 48
    return ((a & b & (c | d) | c & d & (a | b)) & _SUIT) * _ACES & bits


def _sets_like(bit: int, bits: int) -> list[int]:
    """The sets that a hand can make of one card's rank, of which it holds at least three."""
    same = bits & _ACES << (bit.bit_length() - 1) % 16
    return [same, *(same ^ spare for spare in each_bit(same))] if same.bit_count() == 4 else [same]


class Matcher:
    """Matches hands under one table of card values. Get a shared one from `matcher`."""

    def __init__(self, values: Sequence[int], round_the_corner: bool) -> None:
        self._top_value = max(values)
        self._corner = 3 * _ACES if round_the_corner else 0  # Aces and twos also follow the king.
        self._totals = [0]  # The count of every holding in one suit, by its bitmask.
        for value in values:
            self._totals += [total + value for total in self._totals]

    def count(self, cards: Iterable[int]) -> int:
        """The value of some cards, matched or not."""
        return self._count(_bits(cards))

    def deadwood(self, hand: Cards) -> int:
        """The least that a hand can count."""
        return self._search(_bits(hand), _NO_LIMIT)[0]

    def melds(self, hand: Cards) -> Melds:
        """Melds that leave the least deadwood."""
        bits = _bits(hand)
        return self._spread(bits, self._search(bits, _NO_LIMIT)[1])

    def discards(self, hand: Cards, most: int) -> dict[int, int]:
        """The discards that leave deadwood of at most `most`, and the deadwood that each leaves."""
        bits = _bits(hand)
        if self._count(bits & ~(self._in_runs(bits) | _in_sets(bits))) - self._top_value > most:
            return {}
        left = ((card, self._search(bits ^ _BIT[card], most + 1)[0]) for card in hand)
        return {card: deadwood for card, deadwood in left if deadwood <= most}

    def arrangements(self, hand: Cards) -> list[Melds]:
        """Every way for a small hand to leave the least deadwood, with touching runs joined."""
        bits, least, ways = _bits(hand), self.deadwood(hand), []
        ranks = {_sets_like(bit, bits)[0]: bit for bit in each_bit(_in_sets(bits))}
        for sets in product(*([*_sets_like(bit, bits), 0] for bit in ranks.values())):
            rest = bits ^ sum(sets)
            if self._count(rest & ~self._in_runs(rest)) == least:
                ways.append(self._spread(bits, tuple(filter(None, sets))))
        return ways

    def best_lay_offs(self, hand: Cards, melds: Melds) -> list[LayOff]:
        """The fewest lay-offs, in order, that bring a small hand to its least deadwood."""
        # Sets come first: a card that fits both then opens no way along the run.
        chains = [
            [(card, n) for card in chain]
            for n, meld in sorted(enumerate(melds), key=lambda each: not is_set(each[1]))
            for chain in lay_offs(meld, hand)
        ]
        starts = ([chain[:size] for size in range(len(chain), -1, -1)] for chain in chains)
        ways = ([each for start in way for each in start] for way in product(*starts))
        return min(
            (way for way in ways if len(dict(way)) == len(way)),
            key=lambda way: (self.deadwood(unmatched(hand, [bytes(dict(way))])), len(way)),
        )

    def _count(self, bits: int) -> int:
        of = self._totals
        return of[bits & _SUIT] + of[bits >> 16 & _SUIT] + of[bits >> 32 & _SUIT] + of[bits >> 48]

    def _in_runs(self, bits: int) -> int:
        bits |= (bits & self._corner) << 13
        starts = bits & bits >> 1 & bits >> 2
        runs = starts | starts << 1 | starts << 2
        return (runs | runs >> 13 & self._corner) & _PACK

    def _search(self, bits: int, limit: int) -> tuple[int, tuple[int, ...]]:
        """The least deadwood and the sets that give it; or `limit` or more, if it is no lower.

        Once the sets are chosen the runs follow, and a set is worth making only for a card that
        is in no run. So the search stays small even when the hand is most of the pack.
        """
        loose = bits & ~self._in_runs(bits)
        settable = loose & _in_sets(bits)
        lost = self._count(loose ^ settable)
        if not settable or lost >= limit:
            return lost, ()
        bits ^= loose ^ settable
        bit = settable & -settable
        least, best = limit - lost, tuple[int, ...]()
        for cards in (*_sets_like(bit, bits), bit):
            cost = self._count(bit) if cards == bit else 0
            if cards & bit and cost < least:
                deadwood, sets = self._search(bits ^ cards, least - cost)
                if cost + deadwood < least:
                    least, best = cost + deadwood, sets if cards == bit else (cards, *sets)
        return lost + least, best

    def _spread(self, bits: int, sets: tuple[int, ...]) -> Melds:
        """The melds as cards: the runs that are left once `sets` are taken out, then those sets."""
        runs: list[list[int]] = []
        for bit in each_bit(self._in_runs(bits ^ sum(sets))):
            if runs and runs[-1][-1] << 1 == bit:
                runs[-1].append(bit)
            else:
                runs.append([bit])
        for high in runs.copy() if self._corner else ():
            low = next((run for run in runs if run[0] << 12 == high[-1] and run[0] & _ACES), high)
            if low is not high:
                high += low
                runs.remove(low)
        return tuple(bytes(map(_CARD.__getitem__, meld)) for meld in (*runs, *map(each_bit, sets)))


@cache
def matcher(values: tuple[int, ...] = PIPS, round_the_corner: bool = False) -> Matcher:
    return Matcher(values, round_the_corner)
