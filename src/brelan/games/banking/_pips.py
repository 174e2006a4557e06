"""Counting a blackjack hand."""

from collections.abc import Sequence

from brelan.kernel.cards import ACE, HIDDEN, low_rank, rank


def pips(card: int) -> int:
    """An ace is 1, and a court card 10."""
    return min(low_rank(card), 10)


def hard_total(cards: Sequence[int]) -> int:
    return sum(map(pips, cards))


def is_soft(cards: Sequence[int]) -> bool:
    """Whether an ace can count 11."""
    return hard_total(cards) <= 11 and ACE in map(rank, cards)


def total(cards: Sequence[int]) -> int:
    return hard_total(cards) + 10 * is_soft(cards)


def is_natural(cards: Sequence[int]) -> bool:
    return len(cards) == 2 and total(cards) == 21


def total_in_words(cards: Sequence[int]) -> str:
    """`19`, `Soft 17`; or nothing, if a card cannot be seen."""
    if len(cards) < 2 or HIDDEN in cards:
        return ""
    return f"Soft {total(cards)}" if is_soft(cards) and total(cards) < 21 else str(total(cards))
