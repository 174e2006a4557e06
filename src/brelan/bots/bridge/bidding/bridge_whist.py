"""Bridge Whist, where the dealer's side names trumps and the doubling goes to and fro."""

from collections.abc import Iterator

from brelan.bots.bridge.bidding.auction import Auction, Rule
from brelan.bots.bridge.bidding.calls import DOUBLE, PASS
from brelan.bots.bridge.bidding.hands import ANY, HandSet, length, longer, points
from brelan.bots.bridge.bidding.holdings import HandMask, holding, stopped
from brelan.bots.bridge.bidding.system import System
from brelan.games.whist.bridge_whist import TRICK_VALUES
from brelan.games.whist.parts.contract import NO_TRUMP, Contract
from brelan.kernel.cards import CLUBS, DIAMONDS, HEARTS, SPADES, SUITS

# The points needed to double. Making a black suit shows a poor hand, so those take fewer.
_TO_DOUBLE = {SPADES: 13, CLUBS: 17, DIAMONDS: 19, HEARTS: 19, NO_TRUMP: 18}


class MakingTrumps(Auction):
    """Naming a strain is its bid of one, and leaving it to partner is a pass."""

    @property
    def trick_value(self) -> int:
        doubled = self.contract.doubled if self.contract else 0
        return min(TRICK_VALUES[self.strain] << doubled, self.terms.trick_limit)

    @property
    def is_over(self) -> bool:
        capped = self.trick_value == self.terms.trick_limit
        return self.contract is not None and (self.passes == 2 or capped)

    def allows(self, call: int) -> bool:
        if self.contract:
            return call in (PASS, DOUBLE)
        return call <= NO_TRUMP or (call == PASS and not self.calls)

    def next_seat(self, call: int) -> int:
        if call == PASS:
            return self.seat ^ 2
        if call == DOUBLE:
            return next(seat for seat, made in reversed(self.calls) if made != PASS)
        return (self._dealer + 1) % 4

    def contract_after(self, call: int) -> Contract | None:
        return Contract(1, call, self._dealer) if call < PASS else super().contract_after(call)

    @property
    def _dealer(self) -> int:
        return self.calls[0][0] if self.calls else self.seat


def _three_stopped(mask: HandMask) -> bool:
    return sum(stopped(holding(mask, suit)) for suit in SUITS) >= 3


def _with_trumps(suit: int, worth: int, fewest: int = 0) -> HandSet:
    """The hands that reach `worth`, adding two points a trump over three, or two off under."""
    hands = 0
    for trumps in range(fewest, 14):
        hands |= length(suit, trumps, trumps) & points(worth - 2 * (trumps - 3))
    return hands


def _rules(a: Auction) -> Iterator[Rule]:
    if a.contract:
        worth = _TO_DOUBLE[a.strain] + 2 * a.contract.doubled
        good = points(worth) if a.strain == NO_TRUMP else _with_trumps(a.strain, worth)
        yield Rule(DOUBLE, good, "expects the odd trick, and doubles what every trick is worth")
        yield Rule(PASS, ANY, "is not sure enough of the odd trick to double")
        return
    says = "shows a strong hand, usually {points} and three suits stopped"
    yield Rule(NO_TRUMP, length(HEARTS, 0, 4) & points(14), says, _three_stopped)
    says, left = "shows a fair hand for the suit, usually {cards}", bool(a.calls)
    worth = 11 if left else 13  # Once it has been left, the only other choice is spades.
    yield Rule(HEARTS, _with_trumps(HEARTS, worth, 5) & longer(HEARTS, DIAMONDS, 0), says)
    yield Rule(DIAMONDS, _with_trumps(DIAMONDS, worth, 5), says)
    yield Rule(HEARTS, _with_trumps(HEARTS, worth, 5), says)
    yield Rule(CLUBS, _with_trumps(CLUBS, worth, 5 if left else 6), says)
    yield Rule(PASS, ANY, "shows no good suit but perhaps spades, and too little for no trump")
    for suit in (HEARTS, DIAMONDS):
        yield Rule(suit, length(suit, 4) & points(12), says)
    says = "keeps the stakes low with a poor hand, and promises no spades"
    yield Rule(SPADES, ANY, says)


def _off_system(a: Auction, call: int) -> Rule:
    if call == SPADES:
        return Rule(call, ANY, "keeps the stakes low, and promises no spades")
    if call < NO_TRUMP:
        return Rule(call, length(call, 4), "shows a fair hand for the suit, usually {cards}")
    return Rule(call, ANY, "has nothing to add" if call == PASS else "expects the odd trick")


BRIDGE_WHIST = System(MakingTrumps, _rules, _off_system)
