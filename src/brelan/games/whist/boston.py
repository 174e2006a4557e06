"""Boston."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Annotated, Literal

from brelan.games.whist.parts.boston import IN_PLAY, BostonGame, Undertaking, misere, ranked
from brelan.kernel import (
    CHIPS,
    EVERYONE,
    POT,
    About,
    Attempt,
    ChipOptions,
    Choice,
    Offer,
    Script,
    Table,
    Var,
    count,
    who,
)
from brelan.kernel.cards import SPADES, SUIT_NAMES, SUIT_SIGNS, SUITS, suit
from brelan.mechanics.bidding import MAKER, PASS, PASSED, Bid, NameTrumps, throw_in
from brelan.mechanics.following import trumps_name
from brelan.scene import Notes

TURNED = Var("turned", 0, seen=EVERYONE)  # From a second pack, so it lies in no zone.

_MADE = dict(enumerate((10, 15, 20, 25, 35, 45, 65, 105, 170), 5))  # Chips, by the bid.
_LOST = {  # Chips, by the bid and then by the tricks short.
    5: (10, 20, 30, 40, 50),
    6: (15, 25, 35, 45, 55, 65),
    7: (20, 30, 40, 50, 60, 70, 80),
    8: (25, 35, 45, 55, 70, 85, 100, 115),
    9: (35, 45, 55, 65, 80, 95, 110, 125, 140),
    10: (45, 55, 70, 80, 95, 110, 125, 140, 155, 170),
    11: (70, 80, 95, 110, 125, 140, 155, 170, 185, 200, 220),
    12: (120, 130, 145, 160, 180, 200, 220, 240, 260, 280, 300, 320),
    13: (180, 200, 220, 240, 260, 280, 300, 320, 340, 360, 390, 420, 450),
}
_MISERES = {  # By the highest number of tricks that each outbids.
    7: misere("Little Misere", 20, little=True),
    9: misere("Grand Misere", 40),
    11: misere("Little Spread", 80, little=True, spread=True),
    12: misere("Grand Spread", 160, spread=True),
}
_ANTE = _PER_TRICK = 10
_TRICKS_FOR_POOL, _POOL_LIMIT = 7, 250


def colour_of(preference: int) -> int:
    return SPADES - preference


def plain_suits(preference: int) -> list[int]:
    return [each for each in SUITS if each not in (preference, colour_of(preference))]


def _bids(preference: int) -> Iterator[Undertaking]:
    classes = {"plain": None, "colour": colour_of(preference), "preference": preference}
    for n, price in _MADE.items():
        for column, (word, trumps) in enumerate(classes.items()):
            call = f"{n} plain" if trumps is None else f"{n}{SUIT_SIGNS[trumps]}"
            hint, cell = f"{n} tricks in {word}. Worth {price}.", (n - 5, column)
            yield Undertaking(call, f"{n} {word}", n, 0, trumps, hint=hint, cell=cell, price=price)
        if n in _MISERES:
            yield _MISERES[n]


@cache
def _all_bids(preference: int) -> tuple[Bid, ...]:
    return ranked(_bids(preference))


class BostonOptions(ChipOptions, frozen=True, kw_only=True):
    pool: Annotated[bool, About("Keep a pool, for whoever makes seven tricks or better.")] = True
    all_pass: Annotated[
        Literal["partout", "redeal"], About("If nobody bids: play to avoid tricks, or deal again.")
    ] = "partout"


class Boston(BostonGame[BostonOptions]):
    id = "boston"
    name = "Boston"
    summary = "Bid to take tricks, or to lose them all, alone against three and for chips."
    other_names = ("Boston Whist", "American Boston")
    option_type = BostonOptions
    all_passed = "whoever took most tricks would pay the others"

    def forced_stakes(self) -> dict[str, int]:
        return {"ante to the pool": _ANTE} if self.options.pool else {}

    def prepare(self, t: Table) -> None:
        if self.options.pool and not t[POT]:
            for seat in t.seats():
                t.pay(CHIPS[seat], POT, _ANTE, "A new pool")
        turned = t[TURNED] = self.pack.cards[t.roll(len(self.pack))]
        best = SUIT_NAMES[suit(turned)]
        t.say(f"{t.signs(turned)} was turned from a second pack, making {best} preference.")

    def bids(self, t: Table) -> tuple[Bid, ...]:
        return _all_bids(suit(t[TURNED]))

    def bar(self, t: Table, seat: int, bid: Bid) -> str | None:
        if bid != PASS and bid.number and seat in t[PASSED]:
            return "You have passed, so you may bid only a misere or a spread."
        return super().bar(t, seat, bid)

    def bidding_prompt(self, t: Table, seat: int) -> str:
        if seat in t[PASSED]:
            return f"{self.standing(t)}Having passed, you may only bid to lose every trick."
        return super().bidding_prompt(t, seat)

    def contest(self, t: Table) -> Script:
        if t[MAKER] is None and self.options.all_pass == "redeal":
            return (throw_in,)
        return super().contest(t)

    def after_bidding(self, t: Table, maker: int) -> Script:
        bid = self.undertaking(t)
        return (NamePlainSuit(maker),) if bid.number and bid.suit is None else None

    def pay_bid(self, t: Table, bid: Undertaking, over: int, made: bool, why: str) -> None:
        bidder = CHIPS[self.maker(t)]
        lost = bid.price if bid.exact or made else _LOST[bid.number][-over - 1]
        for seat in self.opponents(t):
            t.pay(CHIPS[seat], bidder, bid.price if made else -lost, why)
        if not made:
            doubling = min(t[POT], _POOL_LIMIT - t[POT])
            t.pay(bidder, POT, doubling, "A failed bid doubles the pool", penalty=True)
        elif bid.exact or bid.number >= _TRICKS_FOR_POOL:
            t.pay(POT, bidder, t[POT], "The pool")

    def pay_all_passed(self, t: Table, taken: Sequence[int]) -> None:
        losers = [seat for seat in t.seats() if taken[seat] == max(taken)]
        t.say(f"{who(losers)} took the most tricks, {max(taken)}.")
        for loser in losers:
            for seat in t.seats():
                more = max(taken) - taken[seat]
                why = f"{count(more, 'trick')} more, when everyone had passed"
                t.pay(CHIPS[loser], CHIPS[seat], _PER_TRICK * more // len(losers), why)

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        if self.options.pool:
            notes.account(POT, "Pool")
        if not t[IN_PLAY]:
            notes.fact("Preference", trumps_name(suit(t[TURNED])))
            notes.fact("Colour", trumps_name(colour_of(suit(t[TURNED]))))


class NamePlainSuit(NameTrumps, frozen=True):
    question = "Which of the two plain suits will be trumps?"

    def offers(self, t: Table) -> Sequence[Offer]:
        plain = plain_suits(suit(t[TURNED]))
        return [Choice("name", SUIT_NAMES[each], each, trumps_name(each)) for each in plain]

    def refusal(self, t: Table, attempt: Attempt) -> str | None:
        return "A plain bid is played in a suit not of the turned card's colour."
