"""Poker's low hands, of up to five cards."""

from typing import Literal, TypeAlias

from brelan.kernel.cards import ACE, RANK_LETTERS, Cards
from brelan.mechanics import poker_hands as hands
from brelan.mechanics.poker_hands import Value

LowRule: TypeAlias = Literal["ace_to_six", "ace_to_five", "deuce_to_seven"]
BEST_LOW = {"ace_to_six": "6-4-3-2-A", "ace_to_five": "5-4-3-2-A", "deuce_to_seven": "7-5-4-3-2"}

# Shifts each card up a rank and puts the ace in the two's place, so that `high` can rank lows.
_ACE_LOW = bytes(card & 240 | (2 if card & 15 == ACE else card + 1 & 15) for card in range(256))


def low(cards: Cards, rule: LowRule) -> Value:
    """A hand's value for low, where the lesser value wins. A low ace has the rank 1."""
    if rule == "deuce_to_seven":
        return _without_wheel(hands.high(cards))
    kind, *ranks = _without_wheel(hands.high(cards.translate(_ACE_LOW), runs=rule == "ace_to_six"))
    return kind, *[rank - 1 for rank in ranks]


def _without_wheel(value: Value) -> Value:
    """For low, the ace does not wrap round to make a five-high straight."""
    if value == (hands.STRAIGHT, 5):
        return hands.HIGH_CARD, ACE, 5, 4, 3, 2
    return (hands.FLUSH, ACE, 5, 4, 3, 2) if value == (hands.STRAIGHT_FLUSH, 5) else value


def name_of_low(value: Value) -> str:
    """`7-5-4-3-2`; or the usual name of a hand with a pair or better."""
    kind, *ranks = (value[0], *(ACE if rank == 1 else rank for rank in value[1:]))
    if kind == hands.HIGH_CARD:
        return "-".join(RANK_LETTERS[rank] for rank in ranks).replace("T", "10")
    return hands.name_of((kind, *ranks))
