"""Stud games."""

import random
from typing import Any

from brelan.analysis.drawing import buys_extra, equity_with_extras
from brelan.analysis.endings import full_hands
from brelan.bots.judgement import judges
from brelan.bots.judgement.poker.chances import chance_of_winning, sight_of
from brelan.bots.judgement.poker.wagers import wager
from brelan.games.poker.baseball import Baseball, BuyCard, PayForThree
from brelan.games.poker.parts.stud import Stud
from brelan.kernel import POT, View
from brelan.mechanics.betting import Bet

RESPECT = 0.25  # Much of a stud hand is on show, so a bet adds little.


@judges(Stud)
def stud(view: View[Stud[Any]], rng: random.Random) -> str:
    return wager(view, rng, chance_of_winning(view, rng, full_hands(view.table)), RESPECT)


@judges(Baseball)
def baseball(view: View[Baseball], rng: random.Random) -> str:
    t, ask = view.table, view.ask
    if isinstance(ask, BuyCard):
        return "buy" if buys_extra(sight_of(view), rng, ask.price) else "decline"
    chance = equity_with_extras(sight_of(view), rng)
    if isinstance(ask, Bet):
        return wager(view, rng, chance, RESPECT)
    assert isinstance(ask, PayForThree)
    # Later bets and others' threes will swell the pot that the price buys into.
    return "pay" if chance * (1.5 * t[POT] + ask.price) > ask.price else "fold"
