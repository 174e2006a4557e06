"""Card counting for the melding games: the cards known to be held, and the odds of a draw."""

from collections import Counter
from functools import cache
from math import comb
from typing import Any

from brelan.kernel import HAND, View
from brelan.kernel.cards import HIDDEN
from brelan.kernel.events import Moved


@cache
def binomial_tail(wanted: int, copies: int, percent: int) -> tuple[float, float]:
    """Binomial tail: P(X >= wanted), and E[max(0, X - wanted)], for X ~ B(copies, percent/100)."""
    p = percent / 100
    chances = {n: comb(copies, n) * p**n * (1 - p) ** (copies - n) for n in range(copies + 1)}
    enough = [(chance, n - wanted) for n, chance in chances.items() if n >= wanted]
    return sum(chance for chance, _ in enough), sum(chance * over for chance, over in enough)


def known_cards(view: View[Any], seat: int) -> dict[int, Counter[int]]:
    """For each other seat, the cards that were seen to enter its hand and not to leave it."""
    known = {other: Counter[int]() for other in view.table.seats(seat)[1:]}
    hands = {HAND[other]: cards for other, cards in known.items()}
    for event in view.deal_events():
        if isinstance(event, Moved) and HIDDEN not in event.cards:
            if (cards := hands.get(event.target)) is not None:
                cards.update(event.cards)
            elif cards := hands.get(event.source):
                cards -= Counter(event.cards)
    return known
