"""Counting a blackjack hand."""

from brelan.kernel.cards import HIDDEN, Cards, low_rank

# Each card's value, for `bytes.translate`. Values map to themselves, so the functions here take
# either cards or values.
PIPS = bytes(min(low_rank(card), 10) for card in range(256))


def pips(card: int) -> int:
    """An ace is 1, and a court card 10."""
    return PIPS[card]


def hard_total(cards: Cards) -> int:
    return sum(cards.translate(PIPS))


def total(cards: Cards) -> int:
    """The best total: one ace counts 11 if that does not bust the hand."""
    values = cards.translate(PIPS)
    hard = sum(values)
    return hard + 10 if hard <= 11 and 1 in values else hard


def is_soft(cards: Cards) -> bool:
    """Whether an ace is counting 11."""
    return total(cards) != hard_total(cards)


def is_natural(cards: Cards) -> bool:
    return len(cards) == 2 and total(cards) == 21


def total_in_words(cards: Cards) -> str:
    """`19`, `Soft 17`; or nothing, if a card cannot be seen."""
    if len(cards) < 2 or HIDDEN in cards:
        return ""
    return f"Soft {total(cards)}" if is_soft(cards) and total(cards) < 21 else str(total(cards))
