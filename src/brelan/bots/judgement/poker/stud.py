"""Stud games."""

import random
from collections import Counter
from typing import Any

from brelan.bots.judgement import judges
from brelan.bots.judgement.poker.chances import chance_of_winning
from brelan.bots.judgement.poker.wagers import wager
from brelan.games.poker._stud import HOLE, UP, Stud
from brelan.games.poker.baseball import COMMON, Baseball, BuyCard, PayForThree
from brelan.kernel import POT, Table, View, Zone
from brelan.kernel.cards import rank
from brelan.mechanics.betting import Bet
from brelan.mechanics.pots import LIVE

RESPECT = 0.25  # Much of a stud hand is on show, so a bet adds little.


def full_hands(t: Table[Stud[Any]]) -> dict[Zone, int]:
    """The live hands' zones at the sizes they will reach."""
    sizes = Counter(zone for street in t.game.streets() for zone in street.cards)
    return {zone[seat]: size for zone, size in sizes.items() for seat in t[LIVE]}


@judges(Stud)
def stud(view: View[Stud[Any]], rng: random.Random) -> str:
    return wager(view, rng, chance_of_winning(view, rng, full_hands(view.table)), RESPECT)


@judges(Baseball)
def baseball(view: View[Baseball], rng: random.Random) -> str:
    t, ask = view.table, view.ask
    sizes = full_hands(t)
    for seat in t[LIVE]:
        extra = sum(rank(card) == 4 for card in t[UP[seat]]) - len(t[COMMON])
        sizes[HOLE[seat]] = max(sizes[HOLE[seat]] + extra, len(t[HOLE[seat]]))
    chance = chance_of_winning(view, rng, sizes)
    if isinstance(ask, Bet):
        return wager(view, rng, chance, RESPECT)
    if isinstance(ask, PayForThree):
        # Later bets and others' threes will swell the pot that the price buys into.
        return "pay" if chance * (1.5 * t[POT] + ask.price) > ask.price else "fold"
    assert isinstance(ask, BuyCard)
    return "buy" if ask.price < chance * t[POT] else "decline"
