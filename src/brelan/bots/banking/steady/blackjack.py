"""Sociable Blackjack: bet on a good first card, and as dealer draw against what is showing."""

import random
from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import TypeAlias

from brelan.bots.banking.steady.stakes import amounts, bankroll, bid_or_sell
from brelan.bots.steady import register_steady
from brelan.games.banking.blackjack import (
    AnswerDouble,
    BetweenHands,
    Blackjack,
    DoubleAll,
    PlaceBet,
)
from brelan.games.banking.parts.pips import hard_total, is_soft, pips, total
from brelan.games.banking.parts.sociable import BET, DOWN, UP, cards_of, long_hand_payoff, standing
from brelan.games.banking.parts.sociable_play import DealerDraws, DoubledOnNine, PlayHand
from brelan.kernel import Table, View
from brelan.kernel.cards import ALONE, CLUBS, RANKS, make

Chances: TypeAlias = Mapping[int, float]  # By a card's pips, or by a hand's total.

_ONE_OF_EACH = [make(rank, CLUBS) for rank in RANKS]
_ANY_CARD = {n: ranks / 13 for n, ranks in Counter(map(pips, _ONE_OF_EACH)).items()}
_SHARE_OF_LIMIT = {1: 1.0, 10: 0.5, 9: 0.2}  # To bet, by first card. Others get the least bet.


@register_steady(Blackjack)
def policy(view: View[Blackjack], rng: random.Random) -> str:
    t, ask, limit = view.table, view.ask, view.game.options.limit
    match ask:
        case BetweenHands():
            return "deal"
        case PlaceBet(seat):
            share = _SHARE_OF_LIMIT.get(pips(t[DOWN[seat][0]][0]), 0)
            return amounts(view)[0].near(share * min(limit, bankroll(view) / 5))
        case DoubleAll(seat):
            return "double" if pips(t[DOWN[seat][0]][0]) in (1, 10) else "deal"
        case AnswerDouble(seat):
            ace = pips(t[DOWN[seat][0]][0]) == 1
            return "redouble" if ace and "redouble" in view.legal_moves() else "accept"
        case PlayHand(seat, hand):
            return _play(view, cards_of(t, seat, hand))
        case DoubledOnNine():
            return "hit"
        case DealerDraws():
            return "hit" if _dealer_should_draw(t) else "stand"
    # The deal has little value: high bets on aces cancel the dealer's gain from ties.
    return bid_or_sell(view, rng.uniform(0, 3))


def _play(view: View[Blackjack], cards: bytes) -> str:
    t, legal, hard = view.table, view.legal_moves(), hard_total(cards)
    showing = pips(t[UP[t.dealer][0]][0])
    safe = sum(hard + pips(card) <= 21 for card in _ONE_OF_EACH) / 13
    if "claim" in legal:
        payoff = long_hand_payoff(len(cards))
        return "hit" if safe * 2 * payoff - (1 - safe) > payoff else "claim"
    if "split" in legal and pips(cards[0]) in (1, 8):
        return "split"
    if "double" in legal and not is_soft(cards) and 1 < showing < (7 if hard == 9 else hard):
        return "double"
    if "hit" not in legal:
        return "stand"
    if len(cards) == 4 and view.game.options.payoffs and hard <= 16:
        return "hit"  # A fifth card pays double.
    enough = 19 if is_soft(cards) else 14 if 2 <= showing <= 6 else 17
    return "stand" if total(cards) >= enough else "hit"


def _dealer_should_draw(t: Table[Blackjack]) -> bool:
    against: dict[int, float] = dict.fromkeys(range(22), 0)  # The chips likely on each total.
    for seat, hand in standing(t):
        totals = Counter(total(ALONE[card] + t[UP[seat][hand]]) for card in _ONE_OF_EACH)
        # Players seldom stand on little.
        odds = {n: k * (1 if n > 16 else 0.4 if n > 12 else 0.02) for n, k in totals.items()}
        live = sum(weight for n, weight in odds.items() if n <= 21)
        for n in odds.keys() & against.keys():
            against[n] += t[BET[seat][hand]] * odds[n] / live
    cards = cards_of(t, t.dealer)
    values = dealers_values(hard_total(cards), is_soft(cards), _ANY_CARD, against)
    return values["hit"] > values["stand"] + 1e-9


def best_total(hard: int, ace: bool) -> int:
    return hard + 10 if ace and hard <= 11 else hard


def dealers_values(hard: int, ace: bool, cards: Chances, bets: Chances) -> dict[str, float]:
    """Dynamic programming: the dealer's expected chips from standing, and from hitting.

    `bets` has the expected chips on each of the players' totals.
    """

    @cache
    def stand_ev(mine: int) -> float:
        return sum(chips if his <= mine <= 21 else -chips for his, chips in bets.items())

    @cache
    def hit_ev(hard: int, ace: bool) -> float:
        return sum(p * best(hard + n, ace or n == 1) for n, p in cards.items())

    def best(hard: int, ace: bool) -> float:
        stand = stand_ev(best_total(hard, ace))
        return stand if hard >= 21 else max(stand, hit_ev(hard, ace))

    return {"stand": stand_ev(best_total(hard, ace)), "hit": hit_ev(hard, ace)}
