"""Bridge hands by point count and shape, and sets of them.

A hand's *kind* is its high-card points and its four suit lengths. A set of hands is a whole number
with a bit for each kind, so `&`, `|` and `~` say exactly what a run of calls has shown and denied.
What a kind leaves out, such as stoppers and aces, is left to a `Test`.
"""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import product
from math import comb, log, prod
from typing import TypeAlias

from brelan.kernel.cards import ACE, KING, SUITS, TEN

Hands: TypeAlias = int
Held: TypeAlias = int  # One hand, with a bit for each card.
Test: TypeAlias = Callable[[Held], bool]
Shape: TypeAlias = tuple[int, ...]

# The ways to count points. A suit stands for the count with that suit as trumps.
HIGH, LONG = 4, 5  # High cards alone, as at no trump; and with a point for each card beyond four.
MOST_POINTS = 37
_TIERS = 9

SHAPES = tuple((*s, 13 - sum(s)) for s in product(range(14), repeat=3) if sum(s) <= 13)
SHAPE_NUMBER: dict[Shape, int] = {shape: n for n, shape in enumerate(SHAPES)}
ROW = len(SHAPES)  # Kinds that differ by one point are so far apart.
_EVERY_ROW = sum(1 << ROW * high for high in range(MOST_POINTS + 1))
ANY: Hands = _EVERY_ROW * ((1 << ROW) - 1)
_ONE_OF_EACH = sum(1 << 16 * suit for suit in SUITS)


def held_of(cards: Iterable[int]) -> Held:
    return sum(1 << card for card in cards)


def holding(held: Held, suit: int) -> int:
    """One suit of a hand, with a bit for each rank."""
    return held >> 16 * suit & 0xFFFF


def how_many(held: Held, rank: int) -> int:
    return (held >> rank & _ONE_OF_EACH).bit_count()


class Hand:
    __slots__ = ("held", "high", "kind", "shape")

    def __init__(self, cards: Iterable[int]) -> None:
        self.held = held = held_of(cards)
        self.high = sum((rank - TEN) * how_many(held, rank) for rank in range(TEN + 1, ACE + 1))
        self.shape = tuple([holding(held, suit).bit_count() for suit in SUITS])
        self.kind = self.high * ROW + SHAPE_NUMBER[self.shape]

    def among(self, hands: Hands, give: int = 0) -> bool:
        """Whether it is in a set, or would be with up to `give` points more or fewer."""
        kinds = range(self.kind - ROW * min(give, self.high), self.kind + ROW * give + 1, ROW)
        return any(hands >> kind & 1 for kind in kinds)

    def points(self, count: int) -> int:
        return self.high + _for_shape(self.shape, count)


def _for_shape(shape: Shape, count: int) -> int:
    """The points that a hand adds for its shape."""
    if count == HIGH:
        return 0
    if count == LONG:
        return sum(max(0, cards - 4) for cards in shape)
    trumps = shape[count]
    short = sum(max(0, 3 - cards) for suit, cards in enumerate(shape) if suit != count)
    # A short suit is worth nothing without trumps to ruff it with, and more with plenty.
    return max(0, min(short, trumps - 1)) + (trumps > 3 and min(shape) < 2) + (trumps > 5)


def _row(test: Callable[[Shape], bool]) -> int:
    return sum(1 << n for n, shape in enumerate(SHAPES) if test(shape))


def shaped(test: Callable[[Shape], bool]) -> Hands:
    return _EVERY_ROW * _row(test)


@cache
def _adding(extra: int, count: int) -> int:
    return _row(lambda shape: _for_shape(shape, count) >= extra)


@cache
def _worth(least: int, count: int) -> Hands:
    if count == HIGH:
        return ANY >> ROW * least << ROW * least
    short = range(max(0, least - 12), min(least, MOST_POINTS + 1))
    return _worth(least, HIGH) | sum(_adding(least - high, count) << ROW * high for high in short)


def points(least: int, most: int | None = None, count: int = HIGH) -> Hands:
    hands = _worth(max(0, least), count)
    return hands if most is None else hands & ~_worth(max(0, most + 1), count)


@cache
def length(suit: int, least: int, most: int = 13) -> Hands:
    return shaped(lambda shape: least <= shape[suit] <= most)


@cache
def longer(suit: int, other: int, by: int = 1) -> Hands:
    """The hands with at least so many more cards of one suit than of another."""
    return shaped(lambda shape: shape[suit] - shape[other] >= by)


def longest(suit: int, among: Iterable[int] = SUITS, opposite: Shape = (0, 0, 0, 0)) -> Hands:
    """The hands in which no other suit is longer, counting the cards `opposite` too."""
    hands = ANY
    for other in among:
        if other != suit:
            hands &= longer(suit, other, opposite[other] - opposite[suit])
    return hands


BALANCED = shaped(lambda shape: min(shape) >= 2 and shape.count(2) <= 1)
NO_SINGLETON = shaped(lambda shape: min(shape) >= 2)
NO_VOID = shaped(lambda shape: min(shape) >= 1)
SQUARE = shaped(lambda shape: min(shape) == 3)
ORDINARY = shaped(lambda shape: min(shape) >= 1 and _for_shape(shape, LONG) <= 2)


@cache
def _tiers() -> list[Hands]:
    """Every kind by how often it is dealt, each tier being a third as common as the last."""
    ways = [prod(comb(13, cards) for cards in shape) for shape in SHAPES]
    rows, commonest = [0] * 30, max(ways)
    for n, each in enumerate(ways):
        rows[round(log(commonest / each, 3))] |= 1 << n
    tiers = [0] * _TIERS
    for high in range(MOST_POINTS + 1):
        rarer = round(((high - 10) / 4.2) ** 2 / 2 / log(3))  # Points fall nearly on a bell curve.
        for tier, row in enumerate(rows):
            tiers[min(tier + rarer, _TIERS - 1)] |= row << ROW * high
    return tiers


def frequency(hands: Hands) -> float:
    """Roughly how often such hands are dealt, on no particular scale."""
    *common, freaks = _tiers()
    dealt = sum((hands & tier).bit_count() / 3**n for n, tier in enumerate(common))
    return float(dealt + (hands & freaks).bit_count() / 3 ** (_TIERS + 4))


def fewest_points(hands: Hands, count: int) -> int:
    least = ((hands & -hands).bit_length() - 1) // ROW
    while count != HIGH and hands & _worth(least + 1, count) == hands:
        least += 1
    return least


def most_points(hands: Hands, count: int) -> int:
    most = (hands.bit_length() - 1) // ROW
    while count != HIGH and hands & _worth(most + 1, count):
        most += 1
    return most


def fewest_cards(hands: Hands, suit: int) -> int:
    return next(cards for cards in range(14) if hands & length(suit, cards, cards))


def most_cards(hands: Hands, suit: int) -> int:
    return next(cards for cards in range(13, -1, -1) if hands & length(suit, cards, cards))


def stopped(ranks: int) -> bool:
    """Whether a holding has an honour, with enough small cards to guard it."""
    return ranks.bit_count() > ACE + 1 - ranks.bit_length() and ranks >= 1 << TEN + 1


@cache
def stops(suits: tuple[int, ...]) -> Test | None:
    return (lambda held: all(stopped(holding(held, s)) for s in suits)) if suits else None


@cache
def honours(suit: int, least: int) -> Test:
    """So many of a suit's top five cards."""
    return lambda held: (holding(held, suit) >> TEN).bit_count() >= least


@cache
def aces(*numbers: int) -> Test:
    return lambda held: how_many(held, ACE) in numbers


@cache
def kings(*numbers: int) -> Test:
    return lambda held: how_many(held, KING) in numbers
