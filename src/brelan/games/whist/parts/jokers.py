"""Bid Whist's card rankings: uptown or downtown, and jokers with or without trumps."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from brelan.kernel import HAND, Ask, Move, Offer, Pick, Script, Table
from brelan.kernel.card_play import FollowRules
from brelan.kernel.cards import ACE, BIG_JOKER, LITTLE_JOKER, RANKS, SUIT_NAMES, make, suit
from brelan.mechanics.following import ACE_HIGH, Ranking, ranking
from brelan.mechanics.tricks import TRICK, tricks

JOKERS = bytes((BIG_JOKER, LITTLE_JOKER))
_ORDERS = (ACE_HIGH, (ACE, *RANKS[:-1]))  # Uptown, then downtown.


@cache
def with_jokers(trumps: int | None, downtown: bool) -> Ranking:
    """The jokers head the trumps; with no trumps they belong to no suit."""
    order = _ORDERS[downtown]
    run = b"" if trumps is None else JOKERS + bytes(make(rank, trumps) for rank in order)
    return ranking(trumps, order, run)


class _JokerLed(Ranking):
    """The ranking for a no-trump trick led with a joker, once a later card has set the suit."""

    def __init__(self, downtown: bool, led: int) -> None:
        super().__init__(_ORDERS[downtown], None, b"")
        for joker in JOKERS:
            self.suit[joker], self.powers[joker] = led, self.powers[make(ACE, led)]
            self.strength[joker] = 0
            self.above[joker] = self.beaters[joker] = self.cards[led]


_joker_led = cache(_JokerLed)


def _follow(t: Table[Any], hand: int, ranks: Ranking) -> FollowRules:
    return ranks.free(t[TRICK])


class SetSuit(Ask, frozen=True):
    """Play to a trick that so far holds only jokers."""

    leader: int
    downtown: bool
    question = "A joker was led, and cannot win. Play any card: it sets the suit."

    def offers(self, t: Table[Any]) -> Sequence[Offer]:
        return (Pick("play", t[HAND[self.seat]], HAND[self.seat], TRICK),)

    def act(self, t: Table[Any], move: Move) -> Script:
        t.move(move.card, HAND[self.seat], TRICK, says="{who} played {cards}.")
        if move.card in JOKERS:
            return (SetSuit(t.left_of(self.seat), self.leader, self.downtown),)
        t.say(f"That made {SUIT_NAMES[suit(move.card)]} the suit to follow.")
        usual, ranks = t.game.rules(t), _joker_led(self.downtown, suit(move.card))
        rules = tricks(ranks, usual.hands, answer=_follow, taken=usual.taken)
        return rules.follow(self.leader, move.card)
