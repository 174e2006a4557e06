"""High-low games: betting on two halves, twisting, sharing cards out, and declaring."""

import random
from typing import Any

from brelan.analysis import drawing
from brelan.bots.poker.steady.chances import sight_of
from brelan.bots.poker.steady.stud import RESPECT
from brelan.bots.poker.steady.wagers import wager
from brelan.bots.steady import register_steady
from brelan.games.poker.bank_night import BankNight, Twist
from brelan.games.poker.bimbo import Assign, Bimbo
from brelan.kernel import View
from brelan.mechanics.high_low import Declare


@register_steady(BankNight, Bimbo)
def high_low(view: View[Any], rng: random.Random) -> str:
    ask, sight, codes = view.ask, sight_of(view), view.game.pack.codes
    if isinstance(ask, Twist):
        card = drawing.card_to_twist(sight, rng, ask.fee)
        return "stand" if card is None else f"twist {codes[card]}"
    if isinstance(ask, Assign):
        return f"put {codes[drawing.card_for_high(view.table, ask.seat)]} in A"
    if isinstance(ask, Declare):
        return f"declare {drawing.way_to_declare(sight, rng)}"
    return wager(view, rng, drawing.equity_each_way(sight, rng), RESPECT)
