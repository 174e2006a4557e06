"""Poker's high hands: the best five of any number of cards, with or without wild cards."""

from collections import Counter
from functools import lru_cache
from itertools import zip_longest
from typing import TypeAlias

from brelan.kernel.cards import ACE, RANK_NAMES, RANK_PLURALS, RANKS, SUITS, Cards

HIGH_CARD, PAIR, TWO_PAIR, THREE, STRAIGHT = range(5)
FLUSH, FULL_HOUSE, FOUR, STRAIGHT_FLUSH, FIVE = range(5, 10)

Value: TypeAlias = tuple[int, ...]
"""The kind of hand, then the ranks that break ties. The greater value wins."""

_WILD = ACE + 1  # Stands for a wild card's rank and suit.
_DOWNWARD = RANKS[::-1]
# Each straight's top card, and its ranks as bits. In the lowest, the ace stands below the two.
_STRAIGHTS = [(top, 31 << top - 4) for top in range(ACE, 5, -1)] + [(5, 15 << 2 | 1 << ACE)]
_OF_A_KIND = (HIGH_CARD, HIGH_CARD, PAIR, THREE, FOUR, FIVE)
_SETS = {PAIR: (2,), TWO_PAIR: (2, 2), THREE: (3,), FULL_HOUSE: (3, 2), FOUR: (4,), FIVE: (5,)}


def high(cards: Cards, wild: frozenset[int] = frozenset(), *, runs: bool = True) -> Value:
    """A hand's value. Straights and flushes need five cards, and do not count without `runs`."""
    to_rank, to_suit = _translations(wild)
    best = _without_suits(bytes(sorted(cards.translate(to_rank))), runs)
    if runs and len(cards) >= 5:
        suits = cards.translate(to_suit)
        wilds = suits.count(_WILD)
        for suit in SUITS:
            if suits.count(suit) + wilds >= 5:
                ranks = sum({1 << (c & 15) for c in cards if to_suit[c] == suit})
                top = _straight(ranks, wilds)
                best = max(best, (STRAIGHT_FLUSH, top) if top else _flush(ranks, wilds))
    return best


@lru_cache(maxsize=64)
def _translations(wild: frozenset[int]) -> tuple[bytes, bytes]:
    """`bytes.translate` tables from cards to their ranks, and to their suits."""
    ranks = bytes(_WILD if card in wild else card & 15 for card in range(256))
    return ranks, bytes(_WILD if card in wild else card >> 4 for card in range(256))


@lru_cache(maxsize=1 << 15)
def _without_suits(ranks: bytes, runs: bool) -> Value:
    """The best value of some sorted ranks. Cached, since many hands share their ranks."""
    if not ranks:
        return ()
    counts = [0] * (_WILD + 1)
    for rank in ranks:
        counts[rank] += 1
    wilds = counts.pop()
    best = _by_rank(counts, wilds)
    top = runs and _straight(sum({1 << rank for rank in ranks if rank != _WILD}), wilds)
    return max(best, (STRAIGHT, top)) if top else best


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
    """The top of the best straight in a bitmask of ranks; 0 for none."""
    if ranks.bit_count() + wilds >= 5:
        for top, needed in _STRAIGHTS:
            if (needed & ~ranks).bit_count() <= wilds:
                return top
    return 0


def _flush(ranks: int, wilds: int) -> Value:
    gaps = [rank for rank in _DOWNWARD if not ranks >> rank & 1][:wilds]
    return FLUSH, *[rank for rank in _DOWNWARD if ranks >> rank & 1 or rank in gaps][:5]


def stand_ins(cards: Cards, wild: frozenset[int]) -> list[tuple[int, int]]:
    """The wild cards of a hand of five, each with the rank it takes, unless it plays as itself."""
    if wild.isdisjoint(cards):
        return []
    kind, *ranks = high(cards, wild)
    if kind in (STRAIGHT, STRAIGHT_FLUSH):
        wanted = [ACE if each == 1 else each for each in range(ranks[0], ranks[0] - 5, -1)]
    else:
        sizes = zip_longest(ranks, _SETS.get(kind, ()), fillvalue=1)
        wanted = [each for each, size in sizes for _ in range(size)]
    plain = [card for card in cards if card not in wild]
    wanted = list((Counter(wanted) - Counter(card & 15 for card in plain)).elements())
    suits = {plain[0] >> 4} if kind in (FLUSH, STRAIGHT_FLUSH) else SUITS
    standing = []
    for card in filter(wild.__contains__, cards):
        if card & 15 in wanted and card >> 4 in suits:
            wanted.remove(card & 15)
        else:
            standing.append(card)
    return list(zip(standing, wanted, strict=False))


def an(words: str) -> str:
    """With the article that a rank's name takes."""
    return f"an {words}" if words[0] in "ae" else f"a {words}"


def bare(name: str) -> str:
    """A hand's name without its article."""
    return name.removeprefix("a ").removeprefix("an ")


def name_of(value: Value) -> str:
    """A hand as it is called at the table: `kings full of nines`."""
    return _name(value[:3]) if value else ""


@lru_cache(maxsize=1024)
def _name(value: Value) -> str:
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
