"""Turning a hand's chances into a bet, a call or a fold."""

import random
from typing import Any

from brelan.kernel import POT, Amount, View
from brelan.mechanics.betting import Bet
from brelan.mechanics.pots import BET, LIVE, at_stake

LATER_BETS = 1.05  # Staying in tends to cost more than the present call.
BLUFFS = 0.12  # How often a poor hand bets against one opponent; less often against more.


def wager(
    view: View[Any],
    rng: random.Random,
    chances: float | tuple[float, float],
    respect: float,
    to_fill: float = 0,
) -> str:
    """`chances` are for the pot, or each half. `respect` is what a bet says of unseen cards.

    `to_fill` is the chance of drawing a hand that wins whatever the betting has said.
    """
    t, ask = view.table, view.ask
    assert isinstance(ask, Bet)
    rivals, owed, bets = len(t[LIVE]) - 1, ask.owed(t), ask.round.bets
    # Whoever bets holds, in effect, the best of several hands.
    doubt = 1 + respect * (bets - ask.round.blind)
    halves = chances if isinstance(chances, tuple) else (chances,)
    chance = max(sum(half**doubt for half in halves) / len(halves), to_fill)
    fair = 1 / (rivals + 1)
    edge = (chance - fair) / (1 - fair)
    more = next((offer for offer in view.offers if isinstance(offer, Amount)), None)
    if more:
        bluff = respect > 0 and bets < 2 and rng.random() < BLUFFS / rivals / (1 + 3 * bets)
        if bluff or edge > 0.15 + 0.2 * bets:
            size = rng.random() if bluff else edge + rng.uniform(-0.2, 0.2)
            return more.near(more.low + size * (more.high - more.low))
    if "check" in view.legal_moves():
        return "check"
    # The chance is against the whole field, so the pot is reckoned as if they all came in.
    cost = owed or (more.low if more else 0)
    pot = t[POT] + (rivals + 1) * (t[BET[ask.seat]] + cost)
    if chance * max(pot, at_stake(t) + cost) < cost * LATER_BETS:
        return "fold"
    return more.move(more.low) if more and not owed else "call"
