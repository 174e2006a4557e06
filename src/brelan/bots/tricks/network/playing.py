"""Rating cards by a habit, and playing deals out by it."""

from functools import cache
from importlib.resources import files
from math import exp
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from brelan.analysis.compiling import compiled
from brelan.bots.tricks.network.features import (
    MOST_CARDS,
    OF_CARD,
    OF_DEAL,
    OF_SUIT,
    VALUES,
    Sight,
    look,
)
from brelan.bots.tricks.network.position import IDLE, NONE, Position, lay
from brelan.bots.tricks.network.rows import WIDTH, add_row, weigh_row

Reals: TypeAlias = NDArray[np.float32]
Numbers: TypeAlias = NDArray[np.int64]

# The blocks of weights: for each sign of the deal, of any suit, of the card's suit, of the card.
ANY_SUIT, OWN_SUIT, CARD = OF_DEAL, OF_DEAL + OF_SUIT, OF_DEAL + 2 * OF_SUIT
OUTPUT = (CARD + OF_CARD) * VALUES  # The last row, which weighs the sums.
SHARED = MOST_CARDS  # The row of sums that every card begins with.

# How others are thought to play: a card rated this much lower is e times less likely, and this
# share of their cards follow no habit at all.
_LAX, _STRAYS = 0.05, 0.25


@cache
def network(name: str) -> Reals:
    """Its file has only the rows that came up in practice, in whole numbers."""
    weights = np.zeros((OUTPUT + 1, WIDTH), np.float32)
    with (files(__package__) / f"{name}.npz").open("rb") as file, np.load(file) as saved:
        weights[saved["rows"]] = saved["weights"] * saved["scale"]
    return weights


@compiled
def rate(weights: Reals, s: Sight, sums: Reals) -> int:
    """Rate the cards that `look` listed, and say which is best."""
    best = 0
    for unit in range(WIDTH):
        sums[SHARED, unit] = 0
    for sign in range(OF_DEAL):
        add_row(sums, SHARED, weights, sign * VALUES + s.deal[sign])
    for suit in range(4):
        for sign in range(OF_SUIT):
            add_row(sums, SHARED, weights, (ANY_SUIT + sign) * VALUES + s.suit[suit, sign])
    for n in range(s.count):
        for unit in range(WIDTH):
            sums[n, unit] = 0
        add_row(sums, n, sums, SHARED)
        for sign in range(OF_SUIT):
            add_row(sums, n, weights, (OWN_SUIT + sign) * VALUES + s.suit[s.cards[n] >> 4, sign])
        for sign in range(OF_CARD):
            add_row(sums, n, weights, (CARD + sign) * VALUES + s.card[n, sign])
        s.ratings[n] = weigh_row(sums, n, weights, OUTPUT)
        if s.ratings[n] > s.ratings[best]:
            best = n
    return best


@compiled
def place_of(s: Sight, card: int) -> int:
    """Which of the cards listed is as good as this one, if any is."""
    place = NONE
    for n in range(s.count):
        listed = s.cards[n]
        if 1 << listed & IDLE if 1 << card & IDLE else listed >> 4 == card >> 4 and listed <= card:
            place = n
    return place


@compiled
def play_on(weights: Reals, p: Position, s: Sight, sums: Reals, line: Numbers) -> None:
    """Play to the end, noting each card in `line`."""
    while p.held[p.turn]:
        look(p, s)
        card = line[p.played] = s.cards[rate(weights, s, sums) if s.count > 1 else 0]
        lay(p, card)


@compiled
def catch_up(weights: Reals, at: Position, sights: Sight, sums: Reals, plays: Numbers) -> float:
    """Lay the cards played so far, in `at[0]`. How likely were they, from these hands?"""
    p, s, likely = at[0], sights[0], 1.0
    for card in plays:
        if p.doubted >> p.turn & 1:
            look(p, s)
            place = place_of(s, card)
            if s.count > 1 and place != NONE:
                top, total = s.ratings[rate(weights, s, sums)], 0.0
                for n in range(s.count):
                    total += exp((s.ratings[n] - top) / _LAX)
                by_habit = exp((s.ratings[place] - top) / _LAX) / total
                likely *= (1 - _STRAYS) * by_habit + _STRAYS / s.count
        lay(p, card)
    return likely


@compiled
def try_cards(
    weights: Reals, at: Position, sights: Sight, sums: Reals, cards: Numbers, lines: Numbers
) -> None:
    """Play out from `at[0]` after each card, or `NONE`. A line ends with the tricks, packed."""
    for n in range(len(cards)):
        at[1] = at[0]
        p = at[1]
        if cards[n] != NONE:
            lines[n, p.played] = cards[n]
            lay(p, cards[n])
        play_on(weights, p, sights[0], sums, lines[n])
        lines[n, -1] = 0
        for side in range(p.hands):
            lines[n, -1] |= p.taken[side] << 4 * side
