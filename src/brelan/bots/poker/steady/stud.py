"""Stud games."""

import random
from typing import Any

from brelan.analysis.drawing import buys_extra, equity_with_extras
from brelan.analysis.endings import full_hands
from brelan.bots.poker.steady.chances import chance_of_winning, sight_of
from brelan.bots.poker.steady.wagers import wager
from brelan.bots.steady import register_steady
from brelan.games.poker.baseball import Baseball, BuyCard, PayForThree
from brelan.games.poker.betty_hutton import BettyHutton
from brelan.games.poker.bobtail_stud import BobtailStud
from brelan.games.poker.parts.stud import Stud
from brelan.kernel import POT, View
from brelan.mechanics.betting import Bet

RESPECT = 0.25  # Much of a stud hand is on show, so a bet adds little.


@register_steady(BettyHutton, BobtailStud)
def stud(view: View[Stud[Any]], rng: random.Random) -> str:
    return wager(view, rng, chance_of_winning(view, rng, full_hands(view.table)), RESPECT)


@register_steady(Baseball)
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
