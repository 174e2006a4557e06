"""Blind Cinch."""

from collections.abc import Sequence
from functools import cache, cached_property, partial
from typing import Annotated, ClassVar, Literal

from msgspec.structs import replace

from brelan.kernel import (
    EVERYONE,
    HAND,
    About,
    Attempt,
    Cards,
    Move,
    Script,
    Table,
    Zone,
    count,
    do,
)
from brelan.kernel.cards import ACE, JACK, TEN, make, standard
from brelan.mechanics.bidding import CONTRACT, PASS, Bid, BiddingGame, NameTrumps, Speak
from brelan.mechanics.counting_out import CountingOut
from brelan.mechanics.dealing import MUCK, Discard, deal_each
from brelan.mechanics.following import ACE_HIGH, Ranking, ranking, same_colour
from brelan.mechanics.targets import TargetOptions
from brelan.mechanics.tricks import TRUMPS, WON, Tricks, follow_or_trump, own_hands, tricks
from brelan.mechanics.widow import take_up, tell_discards
from brelan.scene import Notes

BLIND = Zone("blind", "front", "packet")
SHED = Zone("shed", "board", "row", seen=EVERYONE, label="Trumps discarded")

KEPT = 6
_DISCARDS = 7
_BIDS = (PASS, *(Bid(str(n), str(n), n, n, cell=divmod(n - 1, 5)) for n in range(1, 15)))


@cache
def with_pedros(trumps: int) -> Ranking:
    run = [make(rank, trumps) for rank in ACE_HIGH]
    run.insert(ACE_HIGH.index(4), same_colour(5, trumps))
    return ranking(trumps, trump_cards=bytes(run))


@cache
def counters(trumps: int | None) -> dict[int, int]:
    """The six trumps that score, and what each is worth."""
    if trumps is None:
        return {}
    ones = {make(rank, trumps): 1 for rank in (ACE, JACK, TEN, 2)}
    return ones | {make(5, trumps): 5, same_colour(5, trumps): 5}


class BlindCinchOptions(TargetOptions, frozen=True, kw_only=True):
    scoring: Annotated[
        Literal["difference", "own"],
        About("When the bid is made, one side scores the difference, or each its own points."),
    ] = "difference"


class BlindCinch(CountingOut[BlindCinchOptions], BiddingGame[BlindCinchOptions]):
    id = "blind-cinch"
    name = "Blind Cinch"
    summary = "Bid with four of your cards unseen, then hunt the two fives of trumps."
    other_names = ("Cinch with a Widow",)
    confidence = "partly sourced"
    seats = (4,)
    usual_seats = 4
    option_type = BlindCinchOptions
    defaults: ClassVar = {"target": 51}

    @cached_property
    def sides(self) -> int:
        return 2

    def ranking(self, t: Table) -> Ranking:
        trumps = t[TRUMPS]
        return ranking() if trumps is None else with_pedros(trumps)

    def rules(self, t: Table) -> Tricks:
        hands = own_hands(self.rounds[0])
        return tricks(self.ranking(t), hands, answer=follow_or_trump, taken=self.taken)

    def deal(self, t: Table) -> Script:
        deal_each(t, 9)
        deal_each(t, 4, to=BLIND)
        return *map(Speak, t.seats()), self.contest, self.score

    def bids(self, t: Table) -> tuple[Bid, ...]:
        return _BIDS

    def bar(self, t: Table, seat: int, bid: Bid) -> str | None:
        if bid == PASS and self.is_stuck(t, seat):
            return "Everyone else has passed, so the dealer must bid."
        return super().bar(t, seat, bid)

    def bidding_prompt(self, t: Table, seat: int) -> str:
        end = ". As dealer you must bid." if self.is_stuck(t, seat) else ", or pass."
        return f"{self.standing(t)}Bid how many of the 14 points your side will take{end}"

    def contest(self, t: Table) -> Script:
        for seat in t.seats():
            take_up(t, seat, BLIND[seat])
        discards = (do(self.discard, seat) for seat in t.seats())
        return NameTrumps(self.maker(t)), *discards, do(self.play_tricks, self.maker(t))

    def discard(self, t: Table, seat: int) -> Script:
        return KeepSix(seat, _DISCARDS), do(self.discarded, seat, len(t[SHED]))

    def discarded(self, t: Table, seat: int, shed_before: int) -> None:
        """A player who had to shed a trump has shown that he holds nothing but trumps."""
        if len(t[SHED]) > shed_before:
            t.lacks(HAND[seat], frozenset(standard()) - _trumps(t))
        tell_discards(t, seat, _DISCARDS)

    def points(self, t: Table, cards: Cards) -> int:
        return sum(counters(t[TRUMPS]).get(card, 0) for card in cards)

    def score(self, t: Table) -> None:
        maker, bid = self.maker(t), t[CONTRACT].number
        bidders, defenders = self.side(maker), 1 - self.side(maker)
        points = [self.points(t, self.captured(t, side)) for side in (0, 1)]
        took = f"@{maker}'s side took {count(points[bidders], 'point')} on a bid of {bid}"
        if points[bidders] < bid:
            t.say(f"{took}, and failed.", moment="Set back")
            t.score(defenders, points[defenders], "Points taken")
            t.score(defenders, bid, "The bid that failed")
        else:
            t.say(f"{took}.")
            for side, (own, other) in enumerate((points, points[::-1])):
                if self.options.scoring == "own":
                    t.score(side, own, "Points taken")
                elif own > other:
                    t.score(side, own - other, f"{own} points to {other}")
        self.count_out(t, (bidders, defenders), self.options.target)

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        for seat in t.seats():
            if points := self.points(t, t[WON[seat]]):
                notes.seat(seat, count(points, "point"))
        if pedros := [card for card, worth in counters(t[TRUMPS]).items() if worth == 5]:
            notes.fact("Pedros", t.signs(pedros))
        notes.fact("Ends at", self.options.target)


def _trumps(t: Table) -> frozenset[int]:
    trumps = t[TRUMPS]
    return frozenset() if trumps is None else with_pedros(trumps).trump.cards


def _holds_six(trumps: frozenset[int], cards: Cards) -> bool:
    return len(trumps.intersection(cards)) >= KEPT


class KeepSix(Discard, frozen=True):
    def allowed(self, t: Table) -> Sequence[int]:
        hand, trumps = t[HAND[self.seat]], _trumps(t)
        kept = counters(t[TRUMPS]) if len(trumps.intersection(hand)) > KEPT else trumps
        return [card for card in hand if card not in kept]

    def prompt(self, t: Table) -> str:
        return f"Discard {count(self.left, 'card')}, keeping your trumps."

    def refusal(self, t: Table, attempt: Attempt) -> str | None:
        if not attempt.cards or attempt.cards[0] not in t[HAND[self.seat]]:
            return None
        if attempt.cards[0] in counters(t[TRUMPS]):
            return "A trump that scores may never be discarded."
        if attempt.cards[0] not in self.allowed(t):
            return "You may discard a trump only while you hold more than six."
        return None

    def act(self, t: Table, move: Move) -> Script:
        hand, trumps = HAND[self.seat], _trumps(t)
        if move.card in trumps:
            t.move(move.card, hand, SHED, says="{who} had a trump too many, and showed {cards}.")
            t.implies(hand, partial(_holds_six, trumps))
        else:
            t.move(move.card, hand, MUCK)
            t.lacks(MUCK, trumps)
        return (replace(self, left=self.left - 1),)
