"""Boston de Fontainebleau."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Literal

from brelan.games.whist.parts.boston import (
    PARTNER,
    PARTNERS_TRICKS,
    BostonGame,
    Undertaking,
    misere,
    ranked,
)
from brelan.games.whist.parts.rounds import FINAL_PASS
from brelan.kernel import (
    CHIPS,
    POT,
    About,
    Ask,
    ChipOptions,
    Choice,
    Move,
    Offer,
    Script,
    Table,
    count,
    who,
)
from brelan.kernel.cards import CLUBS, DIAMONDS, HEARTS, SPADES, SUIT_NAMES, SUIT_SIGNS
from brelan.mechanics.bidding import CONTRACT, MAKER, PASS, PASSED, Bid
from brelan.mechanics.chips import share
from brelan.scene import Notes

_MISERES = {  # By the highest number of tricks that each outbids.
    6: misere("Little Misere", 75, little=True),
    7: misere("Piccolissimo", 100, 1, little=True),
    8: misere("Grand Misere", 150),
    9: misere("Little Spread", 200, little=True, spread=True),
    10: misere("Grand Spread", 250, spread=True),
}
# The tricks, whether the hand is spread, the price in a black suit, and what each red step adds.
_ROWS = (
    *((n, False, 20 * n - 90, 10) for n in range(5, 13)),
    (13, False, 400, 50),
    (13, True, 600, 100),
)
_RED_STEPS = (0, 0, 1, 2, 2)  # From the lowest suit to no trump.
_DEALERS_STAKE, _PER_TRICK, _MAX_BID_WITH_PARTNER = 50, 5, 10


class FontainebleauOptions(ChipOptions, frozen=True, kw_only=True):
    top_suit: Annotated[
        Literal["diamonds", "hearts"], About("The suit that ranks highest and pays best.")
    ] = "diamonds"
    no_trump: Annotated[bool, About("Allow bids at no trump, above the top suit.")] = False
    partners: Annotated[bool, About("A bidder of 5 to 10 tricks may ask for a partner.")] = False


class BostonDeFontainebleau(BostonGame[FontainebleauOptions]):
    id = "boston-de-fontainebleau"
    name = "Boston de Fontainebleau"
    summary = "Boston with ranked suits, a pool for every bid made, and a bid for just one trick."
    other_names = ("Fontainebleau", "French Boston")
    option_type = FontainebleauOptions
    all_passed = "the pool would go to whoever took fewest tricks"

    def _bids(self) -> Iterator[Undertaking]:
        reds = (HEARTS, DIAMONDS) if self.options.top_suit == "diamonds" else (DIAMONDS, HEARTS)
        strains = (SPADES, CLUBS, *reds, None)[: 4 + self.options.no_trump]
        for row, (n, spread, black, step) in enumerate(_ROWS):
            for column, trumps in enumerate(strains):
                sign = "NT" if trumps is None else SUIT_SIGNS[trumps]
                word = "NT" if trumps is None else SUIT_NAMES[trumps]
                price, face_up = black + step * _RED_STEPS[column], " spread" * spread
                yield Undertaking(
                    f"{n}{sign}{face_up}",
                    f"{n} {word}{face_up}",
                    n,
                    suit=trumps,
                    hint=f"{'Your hand lies face up. ' * spread}Worth {price}.",
                    cell=(row, column),
                    price=price,
                    spread=spread,
                )
            if n in _MISERES:
                yield _MISERES[n]

    @cached_property
    def all_bids(self) -> tuple[Bid, ...]:
        return ranked(self._bids())

    def forced_stakes(self) -> dict[str, int]:
        return {"dealer's stake": _DEALERS_STAKE}

    def prepare(self, t: Table) -> None:
        t.pay(CHIPS[t.dealer], POT, _DEALERS_STAKE, "The dealer's stake")

    def bids(self, t: Table) -> tuple[Bid, ...]:
        return self.all_bids

    def bar(self, t: Table, seat: int, bid: Bid) -> str | None:
        return FINAL_PASS if bid != PASS and seat in t[PASSED] else super().bar(t, seat, bid)

    def after_bidding(self, t: Table, maker: int) -> Script:
        bid = self.undertaking(t)
        may_ask = self.options.partners and not bid.exact and bid.number <= _MAX_BID_WITH_PARTNER
        return (AskForPartner(maker),) if may_ask else None

    def pay_bid(self, t: Table, bid: Undertaking, over: int, made: bool, why: str) -> None:
        bidders, opponents, price = self.bidders(t), self.opponents(t), bid.price
        if over and not bid.exact and bid.number < 13:
            price += _PER_TRICK * abs(over)
            why += f": {bid.price}, and {_PER_TRICK} a trick {'over' if made else 'short'}"
        for n, seat in enumerate(opponents):
            t.pay(CHIPS[seat], CHIPS[bidders[n % len(bidders)]], price if made else -price, why)
        if made:
            share(t, POT, bidders, "The pool")
            return
        for seat in bidders:
            t.pay(CHIPS[seat], POT, price, "A failed bid pays the pool too", penalty=True)
        if t.deals_played + 1 == self.deal_limit:
            share(t, POT, opponents, "The pool, for defeating the last bid of the match")

    def pay_all_passed(self, t: Table, taken: Sequence[int]) -> None:
        winners = [seat for seat in t.seats() if taken[seat] == min(taken)]
        t.say(f"{who(winners)} took the fewest tricks, and so the pool.")
        share(t, POT, winners, f"The pool, for taking {count(min(taken), 'trick')}")

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        notes.account(POT, "Pool")


def _together(t: Table) -> str:
    return f"together you would need {t[CONTRACT].number + PARTNERS_TRICKS} tricks"


class AskForPartner(Ask, frozen=True):
    def offers(self, t: Table) -> Sequence[Offer]:
        return Choice("alone", label="Play alone"), Choice("ask", label="Ask for a partner")

    def prompt(self, t: Table) -> str:
        return f"Play alone, or ask for a partner: {_together(t)}."

    def act(self, t: Table, move: Move) -> Script:
        if move.verb == "alone":
            t.say(f"@{self.seat} chose to play alone.", call="Alone")
            return None
        t.say(f"@{self.seat} asked for a partner.", call="Who will join me?")
        return (Answer(t.left_of(self.seat)),)


class Answer(Ask, frozen=True):
    def offers(self, t: Table) -> Sequence[Offer]:
        return Choice("accept"), Choice("decline")

    def prompt(self, t: Table) -> str:
        return f"@{t[MAKER]} bid {t[CONTRACT].call} and asked for a partner: {_together(t)}."

    def act(self, t: Table, move: Move) -> Script:
        if move.verb == "accept":
            t[PARTNER] = self.seat
            t.say(f"@{self.seat} became @{t[MAKER]}'s partner.", call="I will")
            return None
        t.say(f"@{self.seat} declined.", call="Not I")
        if t.left_of(self.seat) != t[MAKER]:
            return (Answer(t.left_of(self.seat)),)
        t.say(f"Nobody accepted, so @{t[MAKER]} played alone.")
        return None
