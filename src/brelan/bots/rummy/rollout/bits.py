"""Hands from one pack as bits, four to a rank with the aces lowest, so the dearest card is on top.

`Matcher` is exact. This is for the thousands of hands that one decision imagines, and now and then
misses a meld that needs a card from both a set and a run.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from brelan.games.rummy.parts.matching import PIPS
from brelan.kernel.cards import low_rank, standard, suit

BIT = {card: 1 << 4 * (low_rank(card) - 1) + suit(card) for card in standard()}
CARD = {bit: card for card, bit in BIT.items()}
VALUE = {bit: PIPS[low_rank(card) - 1] for card, bit in BIT.items()}
PACK = (1 << 52) - 1
_CLUBS = PACK // 15

Lie = tuple[int, int, int]  # A hand, the runs on the table, and the ranks of the sets there.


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


def of_rank(bits: int) -> int:
    return ((bits | bits >> 1 | bits >> 2 | bits >> 3) & _CLUBS) * 15


def beside(bits: int) -> int:
    return bits << 4 | bits >> 4


def kin(bits: int) -> int:
    """The cards that could share a meld of three with any of some cards."""
    return bits and of_rank(bits) | beside(bits) | bits << 8 | bits >> 8


def across_the_corner(bits: int) -> int:
    """The further kin that cards have where runs go round the corner."""
    return (bits << 48 | bits << 44 | bits >> 48 | bits >> 44) & PACK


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


def weakest(spare: int, among: int, live: int, hope: int) -> int:
    """The dearest of some loose cards, less `hope` pips for one that a `live` card would meld."""
    top = dearest(spare & among)
    hoped = spare | wanted(spare) & live
    lone = dearest(spare & among & ~in_runs(hoped) & ~in_sets(hoped))
    return lone if lone and VALUE[lone] + hope >= VALUE[top] else top


def not_laid_off(cards: int, runs: int, sets: int) -> int:
    while fits := cards & (runs << 4 | runs >> 4):
        cards, runs = cards ^ fits, runs | fits
    return cards & ~sets


@lru_cache(maxsize=1 << 12)
def least(lie: Lie, barred: int) -> int:
    """The lowest count that a turn can end on. The `barred` card may not be its discard."""
    hand, runs, sets = lie
    after = [(hand ^ bit, runs | bit, sets) for bit in each(hand & (runs << 4 | runs >> 4))]
    after += [(hand ^ bit, runs, sets) for bit in each(hand & sets)]
    for low in each(hand & hand >> 4 & hand >> 8):
        run = low | low << 4 | low << 8
        after.append((hand ^ run, runs | run, sets))
    for rank in {of_rank(bit) for bit in each(in_sets(hand))}:
        after += [
            (hand ^ sum(three), runs, sets | rank) for three in combinations(each(hand & rank), 3)
        ]
    counts = [least(lie, barred) for lie in after if lie[0] & ~barred]
    return min([pips(hand ^ dearest(hand & ~barred)), *counts])
