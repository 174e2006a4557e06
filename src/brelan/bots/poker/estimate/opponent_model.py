"""How players bet: the likelihood of each move, given how good a hand looks to its owner.

Every player bets good hands and calls when the price is right. They differ in how often they do so
without the cards, and the expert keeps five sorts in mind for each, until the play tells which.
"""

from collections import Counter
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from brelan.bots.poker.estimate.betting_history import Act, Spot
from brelan.bots.poker.estimate.bits import Array

Prospects: TypeAlias = Callable[[float], Array]
"""Given the number of rivals, the chance that a player sees in each hand, each way."""

# How common each sort is, and how often it bets, and calls, with a hand that does not merit it.
_SORTS = {
    "careful": (0.38, 0.04, 0.02),
    "ordinary": (0.50, 0.14, 0.06),
    "loose": (0.08, 0.35, 0.35),
    "calls anything": (0.03, 0.03, 0.93),
    "raises anything": (0.01, 0.93, 0.93),
}
_COMMON, _WILD, _STICKY = np.array(list(_SORTS.values())).T
# Wild play is catching, so a table that only raises is likelier wild than full of great hands.
_IN_A_FRENZY = np.append(_COMMON[:-1], 0.5)
_SLOW_PLAYS = 0.12  # How often a hand that is worth a bet holds back.
_LOYALTY = 1.6  # A player who has bet or called will take worse odds when he is raised.
_USUAL_BETS, _USUAL_CALLS = 0.2, 0.45  # How often a hand merits each.
_ONE_ACT = 0.4  # Of a full piece of evidence, since a deal's acts all come from the same cards.
_OPEN_MIND = 0.02  # Players change their ways.


def sorts(tally: Counter[tuple[int, str]], seat: int, *, frenzy: bool = False) -> Array:
    """How likely a seat is to be of each sort, from how often it has bet, called and folded."""
    bets = _USUAL_BETS + (1 - _USUAL_BETS) * _WILD**1.3
    calls = _USUAL_CALLS + (1 - _USUAL_CALLS) * _STICKY
    fit = _ONE_ACT * (
        (tally[seat, "bet"] + tally[seat, "raise"]) * np.log(bets)
        + tally[seat, "check"] * np.log(1 - bets)
        + tally[seat, "call"] * np.log((1 - bets) * calls)
        + tally[seat, "fold"] * np.log((1 - bets) * (1 - calls))
    )
    odds = (_IN_A_FRENZY if frenzy else _COMMON) * np.exp(fit - fit.max())
    likely: Array = (1 - _OPEN_MIND) * odds / odds.sum() + _OPEN_MIND * _COMMON
    return likely


def leanings(spot: Spot, prospects: Prospects, respect: float) -> tuple[Array, Array]:
    """By sort and by hand, the chance of a bet or a raise; and failing that, of staying in.

    `respect` is what a bet says in this game: less, the more of a hand is on show.
    """
    halves = prospects(spot.rivals) ** (1 + respect * (spot.bets - spot.blind))
    chance = halves[0] if len(halves) == 1 else (halves[0] + halves[1]) / 2
    by_sort = (-1,) + (1,) * chance.ndim
    raises = np.zeros(1).reshape(by_sort)
    if spot.may_raise:
        fair = 1 / (spot.rivals + 1)
        bar = fair + (1 - fair) * (0.15 + 0.2 * spot.bets)
        keen = (1 - _SLOW_PLAYS) / (1 + np.exp((bar - chance) * 18))
        wild = _WILD ** (1 + 0.6 * spot.bets + 0.2 * (spot.rivals - 1))
        raises = keen + (1 - keen) * wild.reshape(by_sort)
    if spot.cost <= 0:
        return raises, np.ones(1).reshape(by_sort)
    loyal = _LOYALTY if spot.staked and spot.bets - spot.blind > 1 else 0.95
    odds = chance * (spot.pot / spot.cost * loyal)
    odds *= odds * odds
    shy = 1 / (1 + odds * odds)
    sticky = _STICKY ** (1 + 0.3 * max(spot.bets - 1, 0))
    return raises, 1 - shy * (1 - sticky).reshape(by_sort)


def likelihood(act: Act, prospects: Prospects, respect: float) -> Array:
    """By sort and by hand, the chance of doing what was done."""
    raises, stays = leanings(act.spot, prospects, respect)
    if act.verb in ("bet", "raise"):
        return raises
    if act.verb == "fold":
        stays = 1.001 - stays  # People do fold good hands.
    elif act.spot.cost and not act.spot.bets:  # It was bet or fold.
        return stays
    return np.asarray((1 - raises) * stays)
