"""Bridge Whist, where the dealer's side names trumps and the doubling goes to and fro."""

from collections.abc import Iterator

from brelan.bots.bridge.bidding.auction import DOUBLE, PASS, Auction, Rule
from brelan.bots.bridge.bidding.hands import (
    ANY,
    Hands,
    Held,
    holding,
    length,
    longer,
    points,
    stopped,
)
from brelan.games.whist.bridge_whist import TRICK_VALUES
from brelan.games.whist.parts.contract import NO_TRUMP, Contract
from brelan.kernel.cards import CLUBS, DIAMONDS, HEARTS, SPADES, SUITS

# Whoever makes a black suit has confessed to poor cards, so it takes less to double him.
_TO_DOUBLE = {SPADES: 13, CLUBS: 17, DIAMONDS: 19, HEARTS: 19, NO_TRUMP: 18}


class Making(Auction):
    """Naming a strain is its bid of one, and leaving it to partner is a pass."""

    @property
    def value(self) -> int:
        """What an odd trick is worth."""
        doubled = self.contract.doubled if self.contract else 0
        return min(TRICK_VALUES[self.strain] << doubled, self.terms.trick_limit)

    @property
    def is_over(self) -> bool:
        capped = self.value == self.terms.trick_limit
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


def _three_stopped(held: Held) -> bool:
    return sum(stopped(holding(held, suit)) for suit in SUITS) >= 3


def _with_trumps(suit: int, worth: int, fewest: int = 0) -> Hands:
    """The hands worth so many points, with two for each trump over three and two off for fewer."""
    hands = 0
    for trumps in range(fewest, 14):
        hands |= length(suit, trumps, trumps) & points(worth - 2 * (trumps - 3))
    return hands


def making(a: Auction) -> Iterator[Rule]:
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


def stray_making(call: int) -> Rule:
    if call == SPADES:
        return Rule(call, ANY, "keeps the stakes low, and promises no spades")
    if call < NO_TRUMP:
        return Rule(call, length(call, 4), "shows a fair hand for the suit, usually {cards}")
    return Rule(call, ANY, "has nothing to add" if call == PASS else "expects the odd trick")
