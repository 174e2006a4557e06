"""Poker's high hands: the best five of any number of cards, with or without wild cards."""

from collections.abc import Container, Iterable
from typing import TypeAlias

from brelan.kernel.cards import ACE, RANK_NAMES, RANK_PLURALS, RANKS

HIGH_CARD, PAIR, TWO_PAIR, THREE, STRAIGHT, FLUSH, FULL_HOUSE, FOUR, STRAIGHT_FLUSH, FIVE = range(
    10
)

Value: TypeAlias = tuple[int, ...]
"""The kind of hand, then the ranks that break ties. The greater value wins."""

_DOWNWARD = RANKS[::-1]
# Each straight's top card, and its ranks as bits. In the lowest, the ace stands below the two.
_STRAIGHTS = [(top, 31 << top - 4) for top in range(ACE, 5, -1)] + [(5, 15 << 2 | 1 << ACE)]
_OF_A_KIND = (HIGH_CARD, HIGH_CARD, PAIR, THREE, FOUR, FIVE)


def high(cards: Iterable[int], wild: Container[int] = (), *, runs: bool = True) -> Value:
    """A hand's value. Straights and flushes need five cards, and do not count without `runs`."""
    counts, suits, wilds, held = [0] * (ACE + 1), [0, 0, 0, 0], 0, 0
    for card in cards:
        held += 1
        if card in wild:
            wilds += 1
        else:
            counts[card & 15] += 1
            suits[card >> 4] |= 1 << (card & 15)
    if not held:
        return ()
    best = _by_rank(counts, wilds)
    if runs and held >= 5:
        if top := _straight(suits[0] | suits[1] | suits[2] | suits[3], wilds):
            best = max(best, (STRAIGHT, top))
        for ranks in suits:
            if ranks.bit_count() + wilds >= 5:
                top = _straight(ranks, wilds)
                best = max(best, (STRAIGHT_FLUSH, top) if top else _flush(ranks, wilds))
    return best


def _by_rank(counts: list[int], wilds: int) -> Value:
    size = min(max(counts) + wilds, 5)
    first = next(rank for rank in _DOWNWARD if counts[rank] + wilds >= size)
    others = [rank for rank in _DOWNWARD if counts[rank] and rank != first]
    second = next((rank for rank in others if counts[rank] > 1), None)
    if second and size == 3:
        return FULL_HOUSE, first, second
    if second and size == 2:
        return TWO_PAIR, first, second, *[rank for rank in others if rank != second][:1]
    return _OF_A_KIND[size], first, *others[: 5 - size]


def _straight(ranks: int, wilds: int) -> int:
    """The top of the best straight that some ranks make; 0 for none."""
    if ranks.bit_count() + wilds >= 5:
        for top, needed in _STRAIGHTS:
            if (needed & ~ranks).bit_count() <= wilds:
                return top
    return 0


def _flush(ranks: int, wilds: int) -> Value:
    gaps = [rank for rank in _DOWNWARD if not ranks >> rank & 1][:wilds]
    return FLUSH, *[rank for rank in _DOWNWARD if ranks >> rank & 1 or rank in gaps][:5]


def an(words: str) -> str:
    """With the article that a rank's name takes."""
    return f"an {words}" if words[0] in "ae" else f"a {words}"


def name_of(value: Value) -> str:
    """A hand as it is called at the table: `kings full of nines`."""
    if not value:
        return ""
    kind, top, many = value[0], RANK_NAMES[value[1]], RANK_PLURALS[value[1]]
    second = RANK_PLURALS[value[2]] if len(value) > 2 else ""
    return (
        f"{top} high",
        f"a pair of {many}",
        f"{many} and {second}",
        f"three {many}",
        an(f"{top}-high straight"),
        an(f"{top}-high flush"),
        f"{many} full of {second}",
        f"four {many}",
        "a royal flush" if value[1] == ACE else an(f"{top}-high straight flush"),
        f"five {many}",
    )[kind]
