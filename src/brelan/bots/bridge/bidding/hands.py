"""Bridge hands by point count and shape, and bitsets of them.

A hand's *kind* is its high-card points and its four suit lengths. A `HandSet` is an integer with a
bit for each kind, so `&`, `|` and `~` give exactly what a run of calls has shown and denied. What a
kind leaves out, such as stoppers and aces, is checked by a `Test`.
"""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import product
from math import comb, log, prod
from typing import TypeAlias

from brelan.bots.bridge.bidding.holdings import holding, how_many, mask_of
from brelan.kernel.cards import ACE, SUITS, TEN

HandSet: TypeAlias = int
Shape: TypeAlias = tuple[int, ...]

# The ways to count points. A suit stands for the count with that suit as trumps.
HIGH, LONG = 4, 5  # High cards alone, as at no trump; and with a point for each card beyond four.
MAX_POINTS = 37
_TIERS = 9  # Bands of frequency, the last of which holds every rarer kind.

SHAPES = tuple((*s, 13 - sum(s)) for s in product(range(14), repeat=3) if sum(s) <= 13)
SHAPE_NUMBER: dict[Shape, int] = {shape: n for n, shape in enumerate(SHAPES)}
ROW = len(SHAPES)  # A kind's bit is its points times this, plus its shape's number.
_EVERY_ROW = sum(1 << ROW * high for high in range(MAX_POINTS + 1))
ANY: HandSet = _EVERY_ROW * ((1 << ROW) - 1)


class Hand:
    __slots__ = ("high", "kind", "mask", "shape")

    def __init__(self, cards: Iterable[int]) -> None:
        self.mask = mask = mask_of(cards)
        self.high = sum((rank - TEN) * how_many(mask, rank) for rank in range(TEN + 1, ACE + 1))
        self.shape = tuple([holding(mask, suit).bit_count() for suit in SUITS])
        self.kind = self.high * ROW + SHAPE_NUMBER[self.shape]

    def among(self, hands: HandSet, slack: int = 0) -> bool:
        """Whether it is in a set, or would be with up to `slack` points more or fewer."""
        kinds = range(self.kind - ROW * min(slack, self.high), self.kind + ROW * slack + 1, ROW)
        return any(hands >> kind & 1 for kind in kinds)

    def points(self, count: int) -> int:
        return self.high + _shape_points(self.shape, count)


def _shape_points(shape: Shape, count: int) -> int:
    """The points that a hand adds for its shape."""
    if count == HIGH:
        return 0
    if count == LONG:
        return sum(max(0, cards - 4) for cards in shape)
    trumps = shape[count]
    short = sum(max(0, 3 - cards) for suit, cards in enumerate(shape) if suit != count)
    # A short suit is worth nothing without trumps to ruff it with, and more with plenty.
    return max(0, min(short, trumps - 1)) + (trumps > 3 and min(shape) < 2) + (trumps > 5)


def _shapes_where(test: Callable[[Shape], bool]) -> int:
    return sum(1 << n for n, shape in enumerate(SHAPES) if test(shape))


def shaped(test: Callable[[Shape], bool]) -> HandSet:
    return _EVERY_ROW * _shapes_where(test)


@cache
def _shapes_adding(extra: int, count: int) -> int:
    return _shapes_where(lambda shape: _shape_points(shape, count) >= extra)


@cache
def _at_least(least: int, count: int) -> HandSet:
    if count == HIGH:
        return ANY >> ROW * least << ROW * least
    short = range(max(0, least - 12), min(least, MAX_POINTS + 1))
    with_shape = sum(_shapes_adding(least - high, count) << ROW * high for high in short)
    return _at_least(least, HIGH) | with_shape


def points(least: int, most: int | None = None, count: int = HIGH) -> HandSet:
    hands = _at_least(max(0, least), count)
    return hands if most is None else hands & ~_at_least(max(0, most + 1), count)


@cache
def length(suit: int, least: int, most: int = 13) -> HandSet:
    return shaped(lambda shape: least <= shape[suit] <= most)


@cache
def longer(suit: int, other: int, by: int = 1) -> HandSet:
    """The hands with at least `by` more cards of one suit than of another."""
    return shaped(lambda shape: shape[suit] - shape[other] >= by)


def longest(suit: int, among: Iterable[int] = SUITS, opposite: Shape = (0, 0, 0, 0)) -> HandSet:
    """The hands in which no other suit is longer, counting the cards `opposite` too."""
    hands = ANY
    for other in among:
        if other != suit:
            hands &= longer(suit, other, opposite[other] - opposite[suit])
    return hands


BALANCED = shaped(lambda shape: min(shape) >= 2 and shape.count(2) <= 1)
NO_SINGLETON = shaped(lambda shape: min(shape) >= 2)
NO_VOID = shaped(lambda shape: min(shape) >= 1)
SQUARE = shaped(lambda shape: min(shape) == 3)  # 4-3-3-3.
ORDINARY = shaped(lambda shape: min(shape) >= 1 and _shape_points(shape, LONG) <= 2)  # No freak.


@cache
def _tiers() -> list[HandSet]:
    """Every kind by how often it is dealt, each tier being a third as common as the last."""
    ways = [prod(comb(13, cards) for cards in shape) for shape in SHAPES]
    rows, commonest = [0] * 30, max(ways)
    for n, each in enumerate(ways):
        rows[round(log(commonest / each, 3))] |= 1 << n
    tiers = [0] * _TIERS
    for high in range(MAX_POINTS + 1):
        rarer = round(((high - 10) / 4.2) ** 2 / 2 / log(3))  # Points are about N(10, 4.2²).
        for tier, row in enumerate(rows):
            tiers[min(tier + rarer, _TIERS - 1)] |= row << ROW * high
    return tiers


def frequency(hands: HandSet) -> float:
    """The approximate relative frequency with which such hands are dealt."""
    *common, freaks = _tiers()
    dealt = sum((hands & tier).bit_count() / 3**n for n, tier in enumerate(common))
    return float(dealt + (hands & freaks).bit_count() / 3 ** (_TIERS + 4))


def points_range(hands: HandSet, count: int) -> tuple[int, int]:
    least, most = ((hands & -hands).bit_length() - 1) // ROW, (hands.bit_length() - 1) // ROW
    while count != HIGH and hands & _at_least(least + 1, count) == hands:
        least += 1
    while count != HIGH and hands & _at_least(most + 1, count):
        most += 1
    return least, most


def length_range(hands: HandSet, suit: int) -> tuple[int, int]:
    possible = [cards for cards in range(14) if hands & length(suit, cards, cards)]
    return possible[0], possible[-1]
