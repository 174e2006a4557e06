"""Hands from one pack as bits, four to a rank with the aces lowest, so the dearest card is on top.

`Matcher` is exact. This is for the thousands of hands that one decision imagines, and now and then
misses a meld that needs a card from both a set and a run.
"""

from collections.abc import Iterable
from functools import lru_cache

from brelan.games.rummy._matching import PIPS
from brelan.kernel.cards import low_rank, standard, suit

BIT = {card: 1 << 4 * (low_rank(card) - 1) + suit(card) for card in standard()}
CARD = {bit: card for card, bit in BIT.items()}
VALUE = {bit: PIPS[low_rank(card) - 1] for card, bit in BIT.items()}
PACK = (1 << 52) - 1
_CLUBS = PACK // 15


def bits_of(cards: Iterable[int]) -> int:
    return sum(map(BIT.__getitem__, cards))


def each(bits: int) -> list[int]:
    """From the lowest up."""
    found = []
    while bits:
        found.append(lowest := bits & -bits)
        bits ^= lowest
    return found


@lru_cache(maxsize=1 << 14)
def pips(bits: int) -> int:
    return sum(map(VALUE.__getitem__, each(bits)))


def dearest(bits: int) -> int:
    return 1 << bits.bit_length() >> 1


def of_rank(bit: int) -> int:
    return 15 << (bit.bit_length() - 1 & ~3)


def in_runs(bits: int) -> int:
    starts = bits & bits >> 4 & bits >> 8
    return starts | starts << 4 | starts << 8


def round_the_corner(bits: int) -> int:
    """The cards in runs, where aces and twos also follow the king."""
    runs = in_runs(bits | (bits & 255) << 52)
    return (runs | runs >> 52) & PACK


def in_sets(bits: int) -> int:
    b, c, d = bits >> 1, bits >> 2, bits >> 3
    return ((bits & b & (c | d) | c & d & (bits | b)) & _CLUBS) * 15 & bits


def loose(bits: int, runs: int = 0, sets: int = 0, corner: bool = False) -> int:
    """The cards in no meld. `runs` and `sets` are the table's, if they may be laid off on."""
    find = round_the_corner if corner else in_runs
    running, alike = find(bits | runs), in_sets(bits) | sets
    one, other = bits & ~running, bits & ~alike
    if not running & alike & bits:
        return one & other
    one, other = one & ~(in_sets(one) | sets), other & ~find(other | runs)
    return one if (one.bit_count(), one) < (other.bit_count(), other) else other


def wanted(bits: int) -> int:
    """The cards that would make a meld with two of some others, aces being low."""
    b, c, d = bits >> 1, bits >> 2, bits >> 3
    pairs = (bits & b | c & d | (bits | b) & (c | d)) & _CLUBS
    below, above = bits >> 4, bits << 4
    return (pairs * 15 | below & bits >> 8 | above & bits << 8 | below & above) & PACK & ~bits
