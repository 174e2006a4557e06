"""Which reckoning answers each question."""

import random
from typing import Any

from brelan.bots.advice import Advice, Rated
from brelan.bots.poker.estimate import choices, whole_deals
from brelan.bots.poker.estimate.discards import discard
from brelan.bots.poker.estimate.draws import Draws
from brelan.bots.poker.estimate.ranges import Field, Sitting
from brelan.bots.poker.estimate.studs import Studs
from brelan.bots.poker.estimate.wagers import wager
from brelan.games.poker.bank_night import Twist
from brelan.games.poker.baseball import BuyCard, PayForThree
from brelan.games.poker.beat_your_neighbor import BeatYourNeighbor
from brelan.games.poker.bimbo import Assign
from brelan.games.poker.butcher_boy import ButcherBoy
from brelan.games.poker.parts.blinds import BetBlind
from brelan.games.poker.parts.draw import ChangeCards, Draw
from brelan.games.vying.bouillotte import Bouillotte
from brelan.kernel import Move, View
from brelan.mechanics.betting import Bet, Vying
from brelan.mechanics.high_low import Declare


def decide(view: View[Vying[Any]], rng: random.Random, effort: int, also: Move | None) -> Advice:
    ask = view.ask
    if isinstance(ask, BetBlind):
        reason = "A blind bet stakes more on unseen cards, and buys only the last word."
        return Advice(tuple(map(Rated, reversed(view.legal_moves()))), reason)
    sitting = Sitting(view, rng.getrandbits(64), effort)
    match ask:
        case Bet():
            return wager(sitting, ask, field(sitting), rng, also)
        case ChangeCards():
            return discard(sitting, ask)
        case Twist():
            return choices.twist(sitting, ask)
        case Assign():
            return choices.assign(sitting)
        case PayForThree():
            return choices.pay_for_three(sitting, ask)
        case BuyCard():
            return choices.buy_card(sitting, ask)
    assert isinstance(ask, Declare)
    return choices.declare(sitting)


def field(sitting: Sitting) -> Field:
    game = sitting.game
    if isinstance(game, Bouillotte):
        return whole_deals.bouillotte(sitting)
    if isinstance(game, ButcherBoy):
        return whole_deals.butcher_boy(sitting)
    if isinstance(game, BeatYourNeighbor):
        return whole_deals.beat_your_neighbor(sitting)
    if isinstance(game, Draw) and getattr(game.options, "form", "draw") == "draw":
        return Draws(sitting).field()
    return Studs(sitting).field()
