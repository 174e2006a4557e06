"""Choosing between a fold, a check, a call and a bet, and saying why."""

import random

from brelan.bots.advice import Advice, Rated
from brelan.bots.poker.estimate.implied_odds import usual_bet
from brelan.bots.poker.estimate.prices import Price, Prices
from brelan.bots.poker.estimate.ranges import Field, Sitting
from brelan.kernel import Move, count
from brelan.mechanics.betting import OPENER, Bet
from brelan.mechanics.high_low import HighLow
from brelan.mechanics.pots import at_stake

UNIT = "chips from here"
_BLUFFS = 0.3  # How often a hopeless hand bets when that costs next to nothing.
_NEXT_TO_NOTHING = 0.1  # Of the bet.


def percent(chance: float) -> str:
    if 0.005 < chance < 0.995:
        return f"about {chance:.0%}"
    return "under 1%" if chance < 0.5 else "over 99%"


def ranked(values: dict[Move, float], best: Move, reason: str, unit: str = UNIT) -> Advice:
    order = sorted(values, key=lambda move: (move != best, -values[move]))
    return Advice(tuple(Rated(move, float(values[move])) for move in order), reason, unit)


def wager(
    sitting: Sitting, ask: Bet, field: Field, rng: random.Random, also: Move | None
) -> Advice:
    legal, prices = sitting.view.legal_moves(), Prices(sitting, ask, field)
    bets = [move for move in legal if move.amount]
    # How a bet beyond the pot would be met is guesswork, so none is made.
    pot = at_stake(sitting.t) + ask.owed(sitting.t)
    most = ask.round.price + usual_bet(sitting, ask.round.limit, pot)
    bets = bets[:1] + [bet for bet in bets[1:] if bet.amount <= most]
    if len(bets) > 3:
        bets = [bets[0], bets[len(bets) // 2], bets[-1]]
    moves = [move for move in legal if not move.amount] + bets + ([also] if also else [])
    priced = {m: prices.of(m.amount or ask.round.price) for m in moves if m.verb != "fold"}
    values = {move: priced[move].value if move in priced else 0.0 for move in moves}
    best = max(moves[: len(moves) - bool(also)], key=values.__getitem__)
    if best.verb == "check" and bets and not field.face_up and rng.random() < _BLUFFS:
        # A player who is never caught bluffing is never paid for a good hand.
        bluff = max(bets, key=values.__getitem__)
        cheap = values[best] - values[bluff] < _NEXT_TO_NOTHING * bluff.amount
        if cheap and priced[bluff].wins < 0.2 and priced[bluff].all_fold > 0.2:
            folds = _folds(field, priced[bluff])
            reason = f"A bluff now and then gets your good hands called, and here {folds}."
            return ranked(values, bluff, reason)
    price = priced.get(best) or next(iter(priced.values()))
    return ranked(values, best, _reason(sitting, ask, field, best, price))


def _folds(field: Field, price: Price) -> str:
    who = "everyone" if len(field.rivals) > 1 else f"@{next(iter(field.rivals))}"
    return f"{who} folds {percent(price.all_fold)} of the time"


def _reason(sitting: Sitting, ask: Bet, field: Field, move: Move, price: Price) -> str:
    t, game, owed = sitting.t, sitting.game, ask.owed(sitting.t)
    wins = f"this hand wins {percent(price.wins)} of the time"
    if isinstance(game, HighLow):
        wins = f"this hand takes {percent(price.wins)} of the pot on average"
    if move.amount:
        folds = _folds(field, price)
        if price.wins >= max(0.5 - 0.08 * (len(field.rivals) - 1), 0.3):
            return f"Make them pay to stay: if you are called, {wins}."
        if price.all_fold < 0.15:
            return f"The pot is worth the bet, since {wins} if you are called."
        if price.wins < 0.2 and not field.face_up:
            return f"This is a bluff: {folds}, and you pick up {count(at_stake(t), 'chip')}."
        return f"There are two ways to win: {folds}, and if you are called {wins}."
    if move.verb == "check":
        if price.wins > 0.7 and price.raised > 0.3:
            return (
                f"Lie low: {wins}, and somebody bets for you in {percent(price.raised)} of deals."
            )
        if not ask.round.price and t[OPENER] is None and game.pass_out in t.agenda:
            return "A bet would gain nothing with this hand, and if nobody bets the pot stays."
        if price.wins > 0.5:
            return f"Although {wins}, too few worse hands would call a bet."
        if price.wins > 0.9 / (len(field.rivals) + 1):
            return f"A bet would do no better than a check, as {wins}."
        return f"Checking is free, and {wins}, which is too little to bet on."
    if not owed:
        return f"There is no checking, and a bet would not pay: if you are called, {wins}."
    need = owed / (at_stake(t) + owed)
    lead = f"You need {need:.0%} to call"
    if (round(price.wins, 2) >= round(need, 2)) == (move.verb == "call"):
        return f"{lead}, and {wins}."
    behind = ask.to_speak > 0
    if move.verb == "call":
        return f"{lead} and {wins}, but {_paid_later(field, behind=behind)}."
    return f"{lead} and {wins}, but {_pays_later(field, price)}."


def _paid_later(field: Field, *, behind: bool) -> str:
    if field.later:
        return "it will be paid more when it comes good"
    return "those still to speak will swell the pot" if behind else "a side pot makes up the rest"


def _pays_later(field: Field, price: Price) -> str:
    if price.raised > 0.15:
        return "there may be a raise behind you"
    return "it would cost more to see it through" if field.later else "the margin is too thin"
