"""What a check, a call or a bet is worth, in chips from here.

Given our own ending, the rivals answer independently, so their answers multiply out and no round
need be played. The sum looks one raise ahead; later rounds are allowed for in `implied_odds`.
"""

from typing import NamedTuple

import numpy as np
from msgspec import Struct

from brelan.bots.poker.estimate.betting_history import Spot
from brelan.bots.poker.estimate.bits import Array
from brelan.bots.poker.estimate.implied_odds import Outlook, usual_bet
from brelan.bots.poker.estimate.opponent_model import leanings
from brelan.bots.poker.estimate.ranges import Field, Rival, Sitting
from brelan.kernel import CHIPS, POT
from brelan.mechanics.betting import OPENER, Bet
from brelan.mechanics.chips import DEALT_IN
from brelan.mechanics.pots import BET, PAID, at_stake

_TINY = 1e-12
_MORE_RAISES = 0.2  # Of the limit: what a beaten hand loses to the raises that the sum omits.
_WAR = 0.55  # Of the limit, for each raise so far: a hand with no clear lead is likely misjudged.
_CLEAR_LEAD = 1.5  # Times an even share of the pot.
_USUALLY_CALLED = 0.5  # How often a bet is.


class Price(Struct, frozen=True):
    value: float
    wins: float  # The share of the pot that we take, if anyone stays to contest it.
    all_fold: float
    raised: float  # The chance that somebody bets or raises after us.


class Answer(NamedTuple):
    """By ending, the chance that a rival folds, that he stays, and that he stays and loses."""

    folds: Array
    stays: Array
    loses: Array  # By way first.


class Prices:
    def __init__(self, sitting: Sitting, ask: Bet, field: Field) -> None:
        self._sitting, self._ask, self._field, t = sitting, ask, field, sitting.t
        self._staked = t[BET[ask.seat]]
        self._most = self._staked + t[CHIPS[ask.seat]]
        self._wholes = {seat: _answer(rival, 0, 1) for seat, rival in field.rivals.items()}

    def of(self, price: int) -> Price:
        """For making our bet up to a price, which is a check if it stands there already."""
        sitting, ask, now, t = self._sitting, self._ask, self._ask.round, self._sitting.t
        raising = price > now.price
        bets, cost = now.bets + raising, min(price, self._most) - self._staked
        higher = price + usual_bet(sitting, now.limit, at_stake(t) + cost)
        speakers = ask.others if raising else ask.others[: ask.to_speak]
        may_raise = bets <= sitting.game.options.max_raises and price < self._most
        # If nobody raises; then, at a higher price, with the raisers and without them.
        quiet, loud, meek = self._wholes.copy(), self._wholes.copy(), self._wholes.copy()
        left: float = len(quiet)
        for seat in (*speakers, *(each for each in ask.others if each not in speakers)):
            rival, raises = self._field.rivals[seat], np.zeros(1)
            if seat in speakers:
                able = may_raise and t[BET[seat]] + t[CHIPS[seat]] > price
                raises, stays = self._leanings(seat, left, bets, price, may_raise=able)
                if rival.barred is not None and not price:
                    raises = raises * ~rival.barred
                quiet[seat] = _answer(rival, (1 - raises) * (1 - stays), (1 - raises) * stays)
            if may_raise and speakers:
                stays = (1 - raises) * self._leanings(seat, left, bets + 1, higher)[1]
                meek[seat] = _answer(rival, 1 - raises - stays, stays)
                loud[seat] = _answer(rival, 1 - raises - stays, stays + raises)
            # Those behind call more freely as the field thins, most of all where it matters to us.
            left = max(left - self._mean(quiet[seat].folds) ** 0.6, 1)
        calm = self._showdown(price, quiet)
        value = self._worth(calm, cost, self._willing(higher) if not cost else 1)
        raised = max(1 - self._mean(calm[0]), 0)
        if not price and t[OPENER] is None and sitting.game.pass_out in t.agenda:
            value = (1 - raised) * t[POT] / len(t[DEALT_IN])  # The pot waits for the next deal.
        every = calm
        if raised > 1e-6:
            storm = np.maximum(self._showdown(higher, loud) - self._showdown(higher, meek), 0)
            calling = self._worth(storm, min(higher, self._most) - self._staked)
            calling += self._reraising(storm, bets, higher)
            if len(quiet) > 1 and bets < sitting.game.options.max_raises:
                calling -= _MORE_RAISES * now.limit * bets * self._mean(storm[0] - storm[2])
            value += max(calling, -cost * raised)
            every = calm + storm
        alone = self._mean(every[1])
        wins = min(max(self._mean(every[2]) - alone, 0) / max(1 - alone, _TINY), 1)
        if raising:
            made, behind = now.bets - now.blind, 1 - wins * (len(quiet) + 1) / _CLEAR_LEAD
            usual = higher - price
            value -= _MORE_RAISES * usual * made * (1 - wins)
            value -= _WAR * usual * max(made - 1, 0) * max(behind, 0)
        return Price(value, wins, alone, raised)

    def _willing(self, bet: int) -> float:
        """Rivals who would fold to a bet now will not pay later for having had a free card."""
        if not self._field.later or self._most == self._staked:
            return 1
        return min((1 - self.of(bet).all_fold) / _USUALLY_CALLED, 1)

    def _mean(self, by_ending: Array) -> float:
        return float((by_ending * self._field.odds).sum())

    def _leanings(
        self, seat: int, rivals: float, bets: int, price: int, *, may_raise: bool = False
    ) -> tuple[Array, Array]:
        t, field = self._sitting.t, self._field
        cost = min(price - t[BET[seat]], t[CHIPS[seat]])
        pot = t[POT] + (rivals + 1) * price
        spot = Spot(rivals, bets, self._ask.round.blind, cost, pot, may_raise, t[BET[seat]] > 0)
        return leanings(spot, field.rivals[seat].prospects, field.respect)

    def _showdown(self, price: int, answers: dict[int, Answer]) -> Array:
        """By ending, six sums over the ways that the rivals may answer, each times its chance.

        They are 1, whether all fold, whether we win, the chips we win, the callers and the pot.
        """
        t, me = self._sitting.t, self._ask.seat
        folds, stays, loses = (np.array(each) for each in zip(*answers.values(), strict=True))
        chance, staying = (folds + stays).prod(0), stays / (folds + stays + _TINY)
        paid = {seat: t[PAID[seat]] + t[BET[seat]] for seat in t.seats()}
        full = {s: paid[s] + min(price - t[BET[s]], t[CHIPS[s]]) for s in (me, *answers)}
        paid[me] = full[me]
        sums = np.zeros((6, len(self._field.odds)))
        sums[0], sums[1], sums[4] = chance, folds.prod(0), chance * staying.sum(0)
        below, fees = 0, t[POT] - sum(t[PAID[seat]] for seat in t.seats())
        # The main pot first. A rival who is all in need not be beaten for the side pots.
        for n, level in enumerate(sorted({min(each, full[me]) for each in full.values()})):
            chips = fees * (not n) + sum(max(min(each, level) - below, 0) for each in paid.values())
            more = np.array([max(min(full[s], level) - max(paid[s], below), 0) for s in answers])
            contests = np.array([full[seat] >= level for seat in answers])[:, None, None]
            beaten = np.where(contests, loses, stays[:, None])
            past = folds[:, None] + beaten
            wins = past.prod(0)
            calls = (more[:, None, None] * beaten / (past + _TINY)).sum(0)
            sums[2] += wins.mean(0) * (not n)
            sums[3] += (wins * (chips + calls)).mean(0)
            sums[5] += chance * (chips + more @ staying)
            below = level
        return sums

    def _worth(self, sums: Array, cost: int, willing: float = 1) -> float:
        field = self._field
        chance, alone, _, chips, callers, pot = map(float, sums @ field.odds)
        value, contested = chips - cost * chance, chance - alone
        outlook = Outlook(self._sitting, field.later, cost, foresight=not field.face_up)
        if contested > 1e-6 and outlook.stakes:
            # Later bets change what our share of a contested pot is worth.
            pot = (pot - alone * (at_stake(self._sitting.t) + cost)) / contested
            odds = (sums[0] - sums[1]) * field.odds / contested
            wins = np.clip((sums[2] - sums[1]) / (sums[0] - sums[1] + _TINY), 0, 1)
            rivals = max(callers / contested, 1)
            later = outlook.worth(wins, pot, rivals, odds, willing)
            value += contested * (later - float(wins @ odds) * pot)
        return value

    def _reraising(self, sums: Array, bets: int, price: int) -> float:
        """What a very good hand gains by raising back."""
        options, now = self._sitting.game.options, self._ask.round
        if bets >= options.max_raises or not (options.check_raise or price > now.limit):
            return 0
        chance, _, wins, *_ = map(float, sums @ self._field.odds)
        return max(wins - 0.7 * chance, 0) * 2 * max(min(now.limit, self._most - price), 0)


def _answer(rival: Rival, folds: Array | float, stays: Array | float) -> Answer:
    staying = (rival.weights * stays).sum(0)
    out = (rival.weights * folds).sum((0, 1))
    if staying.shape[1] == 1:
        loses = np.einsum("h,whe->we", staying[:, 0], rival.beaten)
    else:
        loses = (staying * rival.beaten).sum(1)
    return Answer(out, staying.sum(0), loses)
