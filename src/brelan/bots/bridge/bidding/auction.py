"""An auction as the table knows it: the bid that stands, and what each player has shown."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple, TypeAlias

from brelan.bots.bridge.bidding.hands import (
    ANY,
    HIGH,
    ORDINARY,
    Hand,
    Hands,
    Test,
    fewest_cards,
    fewest_points,
    most_cards,
    most_points,
)
from brelan.games.whist.parts.contract import BIDS, NO_TRUMP, Contract
from brelan.kernel.cards import SUITS

# A call is a bid's place in `BIDS`, or one of these.
PASS, DOUBLE, REDOUBLE = 35, 36, 37
# What a call asks of partner.
INVITES, FORCES, FORCES_GAME = 1, 2, 3

GAME_LEVEL = (5, 5, 4, 4, 3)  # By strain, with nothing below the line.


def bid(level: int, strain: int) -> int:
    """A bid as a call. One beyond the last is never legal."""
    return 5 * (level - 1) + strain if level <= 7 else -1


class Rule(NamedTuple):
    """A call, and the hands that make it unless an earlier rule has claimed them.

    `says` goes on from the call's name, as in "1♥ shows…". `{points}` and `{cards}` in it stand for
    the strength of the hands that are left, and their length in the suit bid. Points are counted
    `by` high cards alone, or with a suit as trumps.
    """

    call: int
    hands: Hands
    says: str
    test: Test | None = None
    by: int = HIGH
    asks: int = 0
    then: "Rules | None" = None  # Partner's replies, which come before the general rules.
    natural: bool = True  # Whether a bid offers to play in its strain.
    counted_on: int = 0  # The length that partner may assume, though it is not certain.
    judged: bool = False  # A matter of judgement, in which a near miss may be the better call.

    def passes(self, hand: Hand) -> bool:
        return self.test is None or self.test(hand.held)


Rules: TypeAlias = Callable[["Auction"], Iterator[Rule]]
_SILENCE = Rule(PASS, ANY, "")


class Terms(NamedTuple):
    """What the score means for the bidding, side by side."""

    vulnerable: tuple[bool, ...] = (False, False)
    game: tuple[tuple[int, ...], ...] = (GAME_LEVEL, GAME_LEVEL)
    cheap: bool = False  # Tricks and slams count whether bid or not.
    trick_limit: int = 0  # At Bridge Whist alone.


class Shown:
    """What a player's calls have told the table."""

    def __init__(self, hands: Hands = ANY, said: tuple[Rule, ...] = ()) -> None:
        self.hands, self.said = hands, said
        self.last = said[-1] if said else _SILENCE
        self.acts = sum(rule.call != PASS for rule in said)
        self.strains = [rule.call % 5 for rule in said if rule.call < PASS and rule.natural]
        self._ranges: dict[int, tuple[int, int]] = {}

    @cached_property
    def lengths(self) -> tuple[int, ...]:
        """The cards of each suit that can be counted on."""
        lengths = [fewest_cards(self.hands & ORDINARY or self.hands, suit) for suit in SUITS]
        for rule in self.said:
            if rule.counted_on:
                lengths[rule.call % 5] = max(lengths[rule.call % 5], rule.counted_on)
        return tuple(lengths)

    def may_hold(self, suit: int) -> int:
        return most_cards(self.hands & ORDINARY or self.hands, suit)

    def range(self, count: int) -> tuple[int, int]:
        """The least and the most points, giving little heed to freak hands."""
        if count not in self._ranges:
            hands, plain = self.hands, self.hands & ORDINARY or self.hands
            least = min(fewest_points(plain, count), fewest_points(hands, count) + 2)
            most = min(most_points(plain, count), most_points(plain, HIGH) + 3)
            self._ranges[count] = least, max(least, most)
        return self._ranges[count]

    def likely(self, count: int) -> int:
        """The points to count on. Few hands lie at the very bottom of a weak range."""
        least, most = self.range(count)
        if least >= 10:  # Eleven is the foot of an opening bid, and takes an uncommon shape.
            return least + (least == 11 and most > 13)
        slack = 2 if least < 5 or (least > 7 and most - least > 6) else 1
        return least + min((most - least) // 3, slack)


class Auction:
    """The position before a call, from the chair of the `seat` that must make it."""

    def __init__(
        self,
        terms: Terms,
        seat: int,
        shown: tuple[Shown, ...] = (Shown(),) * 4,
        calls: tuple[tuple[int, int], ...] = (),
        contract: Contract | None = None,
    ) -> None:
        self.terms, self.seat, self.shown, self.calls = terms, seat, shown, calls
        self.contract, self.cheap = contract, terms.cheap
        self.me, self.partner = shown[seat], shown[seat ^ 2]
        self.left, self.right = shown[(seat + 1) % 4], shown[(seat - 1) % 4]
        self.vulnerable, self.game = terms.vulnerable[seat % 2], terms.game[seat % 2]
        self.level, self.strain = (contract.level, contract.strain) if contract else (0, NO_TRUMP)
        self.ours = contract is not None and contract.declarer % 2 == seat % 2
        self.theirs = contract is not None and not self.ours
        meant = self.partner.last.natural or self.passes > 1
        self.in_game = self.ours and meant and self.level >= self.game[self.strain]

    @property
    def passes(self) -> int:
        """How many have passed since anybody did more."""
        acts = (n for n, (_, call) in enumerate(reversed(self.calls)) if call != PASS)
        return next(acts, len(self.calls))

    @property
    def is_over(self) -> bool:
        return self.passes >= (3 if self.contract else 4)

    @cached_property
    def their_suits(self) -> tuple[int, ...]:
        named = {*self.left.strains, *self.right.strains}
        return tuple(suit for suit in SUITS if suit in named)

    @cached_property
    def unbid(self) -> tuple[int, ...]:
        """The suits that nobody has named, from spades down."""
        named = {*self.their_suits, *self.me.strains, *self.partner.strains}
        return tuple(suit for suit in SUITS[::-1] if suit not in named)

    def has_asked(self, asks: int) -> bool:
        return any(rule.asks == asks for rule in self.me.said + self.partner.said)

    @cached_property
    def bound_for_game(self) -> bool:
        return self.level < 4 and not self.in_game and self.has_asked(FORCES_GAME)

    @cached_property
    def forced(self) -> bool:
        """Whether partner would be shocked by a pass."""
        last = self.partner.last
        if not self.ours or last.call >= PASS:
            return False
        urged = last.asks >= FORCES or self.bound_for_game
        return not last.natural or (urged and not self.in_game and self.level < 5)

    def cheapest(self, strain: int) -> int:
        """The lowest level at which a strain can be bid."""
        return self.level + (strain <= self.strain)

    def lowest(self, strain: int, jump: int = 0) -> int:
        return bid(self.cheapest(strain) + jump, strain)

    def allows(self, call: int) -> bool:
        contract = self.contract
        if call > PASS:
            ours = call == REDOUBLE
            return contract is not None and self.ours == ours == contract.doubled
        return call == PASS or call > (contract.bid if contract else -1)

    def without_waste(self, rules: Iterable[Rule]) -> Iterator[Rule]:
        """Those rules that do not jump beyond what game needs, as the score stands."""
        for rule in rules:
            level, strain = rule.call // 5 + 1, rule.call % 5
            if rule.call >= PASS or level <= max(self.game[strain], self.cheapest(strain)):
                yield rule

    def next_seat(self, call: int) -> int:
        return (self.seat + 1) % 4

    def contract_after(self, call: int) -> Contract | None:
        standing, seat = self.contract, self.seat
        if call < PASS:
            ours = (
                s for s, c in self.calls if s % 2 == seat % 2 and c < PASS and c % 5 == call % 5
            )
            return Contract(*BIDS[call], next(ours, seat))
        if standing is None or call == PASS:
            return standing
        return Contract(standing.level, standing.strain, standing.declarer, standing.doubled + 1)

    def after(self, call: int, shown: Shown) -> "Auction":
        """The next position, once the seat has made a call and so `shown` its hand."""
        seat = self.seat
        table = (*self.shown[:seat], shown, *self.shown[seat + 1 :])
        calls = (*self.calls, (seat, call))
        return type(self)(self.terms, self.next_seat(call), table, calls, self.contract_after(call))
