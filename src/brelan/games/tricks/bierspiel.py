"""Bierspiel."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Literal

from brelan.kernel import (
    EVERYONE,
    HAND,
    SCORE,
    STOCK,
    About,
    Ask,
    CappedOptions,
    Cards,
    Choice,
    Move,
    Offer,
    Pack,
    Script,
    Table,
    Var,
    count,
    do,
)
from brelan.kernel.card_play import FollowRule, FollowRules
from brelan.kernel.cards import ACE, KING, card, make, standard
from brelan.mechanics.bidding import PASS, PASSED, Bid, BiddingGame, Speak
from brelan.mechanics.dealing import MUCK, TURN_UP, deal_each
from brelan.mechanics.following import Ranking, ranking
from brelan.mechanics.takers import TAKERS
from brelan.mechanics.tricks import TRUMPS, Tricks, own_hands, strict, tricks, turn_for_trumps
from brelan.mechanics.widow import WIDOW, deal_widow, exchange, take_up
from brelan.scene import Notes

DEALT = Var[tuple[int, ...]]("dealt", (), seen=EVERYONE)  # From the dealer's left.
HOME = Var[tuple[int, ...]]("home", (), seen=EVERYONE, keep=True)  # Seats at 0, earliest first.

SEVEN = card("7D")
PLAY = Bid("Play", verb="play", did="stayed in", hint="Play the cards you hold.")
SWAP = Bid("Widow", verb="widow", did="asked for the widow", hint="Play the spare hand instead.")
_NO_TRICK = 5  # Points added for playing and taking no trick.


@cache
def with_seven(trumps: int) -> Ranking:
    rest = (c for rank in range(KING, 6, -1) if (c := make(rank, trumps)) != SEVEN)
    return ranking(trumps, trump_cards=bytes((make(ACE, trumps), SEVEN, *rest)))


@cache
def _trump_lead(ranks: Ranking) -> FollowRules:
    return (FollowRule(ranks.trump.cards, "This trick must be led with a trump."),)


class BierspielOptions(CappedOptions, frozen=True, kw_only=True):
    start: Annotated[int, About("The score from which each player counts down.", 1, 1000)] = 15
    trump_leads: Annotated[bool, About("The first tricks must be led with trumps.")] = True
    finish: Annotated[
        Literal["first_out", "last_pays"],
        About("Stop when one player reaches 0, or when all but one have."),
    ] = "first_out"


class Bierspiel(BiddingGame[BierspielOptions]):
    id = "bierspiel"
    name = "Bierspiel"
    summary = "Every trick wipes a point off your slate; play and take none, and five go back on."
    other_names = ("Beer Play",)
    confidence = "partly sourced"
    seats = range(3, 6)
    usual_seats = 4
    option_type = BierspielOptions
    counts = "penalties"

    def make_pack(self) -> Pack:
        return Pack(standard(range(7, ACE + 1)))

    def begin(self, t: Table) -> Script:
        for seat in t.seats():
            t[SCORE[seat]] = self.options.start
        return super().begin(t)

    def ranking(self, t: Table) -> Ranking:
        trumps = t[TRUMPS]
        return ranking() if trumps is None else with_seven(trumps)

    def remaining(self, t: Table) -> tuple[int, ...]:
        return tuple(seat for seat in t.seats() if seat not in t[HOME])

    def playing(self, t: Table) -> tuple[int, ...]:
        """Those who are in this deal, or may yet be."""
        return tuple(seat for seat in t[DEALT] if seat not in t[PASSED])

    def deal(self, t: Table) -> Script:
        t[DEALT] = self.remaining(t)
        deal_each(t, 5, t[DEALT])
        deal_widow(t, 5)
        if t[STOCK][-1] == SEVEN:
            t.draw(STOCK, TURN_UP, says="{cards} is always a trump, so another card was turned.")
        return turn_for_trumps, *map(Speak, t[DEALT]), self.contest, self.settle

    def bids(self, t: Table) -> tuple[Bid, ...]:
        return PLAY, SWAP, PASS

    def bar(self, t: Table, seat: int, bid: Bid) -> str | None:
        if bid == PASS and len(self.playing(t)) <= 2:
            return "At least two must play, so you cannot pass."
        return "The widow has been taken." if bid == SWAP and not t[WIDOW] else None

    def bidding_prompt(self, t: Table, seat: int) -> str:
        ask = "You must play" if self.bar(t, seat, PASS) else "Play or pass"
        return f"{ask}. Each trick takes 1 off your score; taking none adds {_NO_TRICK}."

    def hear(self, t: Table, seat: int, bid: Bid) -> None:
        if bid != PLAY:
            t.move_all(HAND[seat], MUCK)
        if bid == SWAP:
            take_up(t, seat, WIDOW)
        elif bid == PASS:
            t[PASSED] += (seat,)

    def contest(self, t: Table) -> Script:
        play = do(self.play_tricks, self.playing(t)[0])
        return (play,) if t.dealer in t[PASSED] else (TakeTurnUp(t.dealer), play)

    def trump_leads(self, t: Table) -> int:
        """How many more tricks must be led with a trump."""
        due = min(len(self.playing(t)) - 1, 3) if self.options.trump_leads else 0
        return max(0, due - len(t[TAKERS]))

    def rules(self, t: Table) -> Tricks:
        ranks = self.ranking(t)
        lead = _trump_lead(ranks) if self.trump_leads(t) else ()
        return tricks(ranks, own_hands(self.playing(t)), lead, answer=strict, taken=self.taken)

    def taken(self, t: Table, winner: int, trick: Cards) -> Tricks | None:
        rules = super().taken(t, winner, trick)
        if winner not in t[HOME]:
            t.score(winner, -1, "Tricks")
            if not t[SCORE[winner]]:
                t.say(f"@{winner} reached 0.", moment="A clean slate")
                t[HOME] += (winner,)
        return None if self.is_decided(t) else rules

    def settle(self, t: Table) -> None:
        if not self.is_decided(t):
            for seat in (seat for seat in self.playing(t) if seat not in t[TAKERS]):
                t.say(f"@{seat} took no trick, and added {_NO_TRICK}.", moment="No trick")
                t.score(seat, _NO_TRICK, "No trick")

    def next_dealer(self, t: Table) -> int:
        return self.remaining(t)[0]

    def is_decided(self, t: Table) -> bool:
        return len(t[HOME]) >= (1 if self.options.finish == "first_out" else self.players - 1)

    def results(self, t: Table) -> list[int]:
        """Seats at 0 are ranked by who got there first, a point apart."""
        results = super().results(t)
        for lead, seat in enumerate(reversed(t[HOME])):
            results[seat] = lead
        return results

    def verdict(self, t: Table) -> str:
        if self.options.finish == "last_pays" and self.is_decided(t):
            return f"{super().verdict(t)} @{self.remaining(t)[0]} came last, and paid for the beer."
        return super().verdict(t)

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        notes.fact("Second trump", t.signs(SEVEN))
        bidding = bool(t.agenda) and isinstance(t.agenda[-1], Speak)
        if not bidding and (leads := self.trump_leads(t)):
            notes.fact("Trump leads", f"{count(leads, 'trick')} more")
        for seat in t.seats():
            if seat not in t[DEALT]:
                notes.seat(seat, "Finished", out=True)
            elif seat in t[PASSED] and not bidding:
                notes.seat(seat, "Passed", out=True)


class TakeTurnUp(Ask, frozen=True):
    def offers(self, t: Table) -> Sequence[Offer]:
        return Choice("take", label=f"Take {t.signs(t[TURN_UP])}"), Choice("decline")

    def prompt(self, t: Table) -> str:
        cards = count(len(t[TURN_UP]), "card")
        return f"As dealer you may take {t.signs(t[TURN_UP])}, and discard {cards}."

    def act(self, t: Table, move: Move) -> Script:
        if move.verb == "take":
            return exchange(t, self.seat, TURN_UP)
        t.say(f"@{self.seat} left the turn-up.")
        return None
