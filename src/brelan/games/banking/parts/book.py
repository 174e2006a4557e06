"""Baccardo's house rules and book: striking bets, and selling the bookie's business."""

from collections.abc import Sequence
from itertools import product
from typing import Annotated, TypeAlias

from msgspec import Struct

from brelan.games.banking.parts.horses import BLUES, REDS, TIPSTER, horse_of, other_colour
from brelan.kernel import (
    CHIPS,
    EVERYONE,
    HAND,
    About,
    Account,
    Amount,
    Ask,
    Attempt,
    ChipOptions,
    Choice,
    Game,
    Move,
    Offer,
    Script,
    Table,
    Var,
    Zone,
    do,
)
from brelan.mechanics.auction import Lot, auction
from brelan.mechanics.banks import pay_out, place

ODDS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 20, 25, 33, 40, 50, 66, 100)


class BaccardoOptions(ChipOptions, frozen=True, kw_only=True):
    limit: Annotated[int, About("The highest stake.", 1)] = 5
    exchanges: Annotated[
        int | None, About("A cap on the cards that a punter may exchange in a race.", 0, 50)
    ] = None
    resell_tipster: Annotated[bool, About("Whoever buys the Tipster may auction it again.")] = True
    sell_when_asked: Annotated[
        bool, About("The bookie may auction his business when he is asked for a price.")
    ] = True
    red: Annotated[str, About("How many of each Red a pack holds, with or without words.")] = (
        "Silver:3,Royal:4,Flying:5,Lucky:6,Golden:7"
    )
    blue: Annotated[str, About("The same for the Blues: 3,4 or Comet:3,Arrow:4.")] = (
        "Comet:3,Arrow:4,Monarch:5,Dancer:6,Star:7"
    )


BaccardoTable: TypeAlias = Table[Game[BaccardoOptions]]


class Bet(Struct, frozen=True):
    seat: int
    slot: int  # Which of the punter's horses it is.
    horse: tuple[int, int]
    odds: int
    win: int
    place: int


POOL = Account("pool", "pot", label="Pool")
BACKED = Zone("backed", "front", "row", seen=EVERYONE, group="horse")  # By seat, then by slot.
STAKE = Account("stake", "stake", group="horse")
BOOK = Var[tuple[Bet, ...]]("book", (), seen=EVERYONE)
PUNTERS = Var[tuple[int, ...]]("punters", (), seen=EVERYONE)
SOLD_UP = Var[tuple[int, ...]]("sold-up", (), seen=EVERYONE)
_SALE_HINT = "You may refuse the best bid. If you sell, you sit out this race."


def place_odds(odds: int) -> int:
    return max(1, odds // 4)


def price(odds: int) -> str:
    return "evens" if odds == 1 else f"{odds}-1"


class KeepBusiness(Ask, frozen=True):
    question = "You are the bookie. Carry on, or auction your business with all its bets?"

    def offers(self, t: Table) -> Sequence[Offer] | None:
        if not t[PUNTERS]:
            return None
        sale = Choice("auction", label="Auction it", hint=_SALE_HINT)
        return Choice("keep", label="Carry on"), sale

    def act(self, t: Table, move: Move) -> Script:
        return _auction_business(t) if move.verb == "auction" else None


def _auction_business(t: Table) -> Script:
    t.say(f"@{t.dealer} put the business up for auction.", call="Business for sale!")
    return auction(t, Lot("the business", _sold_business, t.dealer, reserve=1), t[PUNTERS])


def _sold_business(t: Table, buyer: int, amount: int) -> None:
    t[SOLD_UP] += (t.dealer,)
    t.dealer = buyer
    t[PUNTERS] = tuple(seat for seat in t.seats()[:-1] if seat in t[PUNTERS])
    for bet in t[BOOK]:
        if bet.seat == buyer:
            pay_out(t, STAKE[buyer][bet.slot], CHIPS[buyer], 0, "")
    t[BOOK] = tuple(bet for bet in t[BOOK] if bet.seat != buyer)


class ShowHorse(Ask, frozen=True):
    limit: int
    priced: tuple[tuple[int, int], ...] = ()
    question = "Show the bookie a horse, a Red with a Blue, to hear his price."

    def offers(self, t: Table) -> Sequence[Offer] | None:
        if self.seat not in t[PUNTERS]:  # He has bought the business.
            return None
        hand, pack = HAND[self.seat], t.game.pack
        reds, blues = ([c for c in dict.fromkeys(t[hand]) if c in cards] for cards in (REDS, BLUES))
        pairs = list(product(reds, blues))
        if TIPSTER in t[hand]:
            pairs += [(red, TIPSTER) for red in reds] + [(TIPSTER, blue) for blue in blues]
        shows = [
            Choice(
                "show", pack.text(pair), pair, t.signs(pair), cards=tuple((hand, c) for c in pair)
            )
            for pair in pairs
            if pair not in self.priced and t[CHIPS[self.seat]] > 0
        ]
        return (*shows, Choice("done", label="No more bets"))

    def refusal(self, t: Table, attempt: Attempt) -> str | None:
        if attempt.cards:
            return "Show a Red and a Blue, or one with the Tipster. Each horse is priced only once."
        return None

    def act(self, t: Table, move: Move) -> Script:
        if move.verb == "done":
            return None
        t.show(move.value, HAND[self.seat])
        t.say(f"@{self.seat} asked the price of {t.signs(move.value)}.", call=t.signs(move.value))
        again = ShowHorse(self.seat, self.limit, (*self.priced, move.value))
        return Price(t.dealer, self.seat, move.value, self.limit), again


class FirmPrice(Ask, frozen=True):
    """The bookie names a price, and may not auction his business first."""

    punter: int
    cards: tuple[int, int]
    limit: int

    def offers(self, t: BaccardoTable) -> Sequence[Offer]:
        return [
            Choice("price", str(odds), odds, price(odds).capitalize(), cell=divmod(n, 5))
            for n, odds in enumerate(ODDS)
        ]

    def prompt(self, t: Table) -> str:
        faces = (t.game.pack.specials[card] for card in self.cards)
        horse = " ".join(f"{f.word} ({f.number})" if f.number else f.word for f in faces)
        return f"Name your price to @{self.punter} for {horse}."

    def act(self, t: Table, move: Move) -> Script:
        t.say(f"@{self.seat} offered {price(move.value)}.", call=price(move.value).capitalize())
        return (Back(self.punter, self.cards, move.value, self.limit),)


class Price(FirmPrice, frozen=True):
    def offers(self, t: BaccardoTable) -> Sequence[Offer]:
        prices = super().offers(t)
        if not t.game.options.sell_when_asked:
            return prices
        return (*prices, Choice("auction", label="Auction the business", hint=_SALE_HINT))

    def act(self, t: Table, move: Move) -> Script:
        if move.verb == "auction":
            return (*(_auction_business(t) or ()), do(_ask_again, self))
        return super().act(t, move)


def _ask_again(t: Table, asked: Price) -> Script:
    """After an auction, whoever has the business owes the punter a price."""
    if asked.punter == t.dealer:
        return None
    kind = FirmPrice if t.dealer == asked.seat else Price
    return (kind(t.dealer, asked.punter, asked.cards, asked.limit),)


class Back(Ask, frozen=True):
    cards: tuple[int, int]
    odds: int
    limit: int

    def offers(self, t: Table) -> Sequence[Offer]:
        chips, win, placed = t[CHIPS[self.seat]], price(self.odds), price(place_odds(self.odds))
        ways = (
            ("to win", (1, 0), f"Pays {win} if it is first."),
            ("for a place", (0, 1), f"Pays {placed} if it is in the first three."),
            ("each way", (1, 1), "One stake to win and another for a place."),
        )
        offers = [
            Amount(
                "back", 1, min(self.limit, chips // sum(way)), 1, words, way, hint=hint, thin=True
            )
            for words, way, hint in ways
            if chips >= sum(way)
        ]
        return (*offers, Choice("decline", label="No bet"))

    def prompt(self, t: Table) -> str:
        win, placed = price(self.odds), price(place_odds(self.odds))
        return f"{t.signs(self.cards)} is {win} to win, and {placed} for a place."

    def act(self, t: Table, move: Move) -> Script:
        seat = self.seat
        if move.verb == "decline":
            t.say(f"@{seat} declined the price.", call="No bet")
            return None
        slot = sum(bet.seat == seat for bet in t[BOOK])
        bet = Bet(seat, slot, self.cards, self.odds, *(move.amount * way for way in move.value))
        t.move(self.cards, HAND[seat], BACKED[seat][slot])
        place(t, STAKE[seat][slot], bet.win + bet.place)
        t[BOOK] += (bet,)
        t.say(f"@{seat} backed {t.signs(self.cards)} at {price(self.odds)}: {terms(bet)}.")
        return (NameTipster(seat),) if TIPSTER in self.cards else None


def terms(bet: Bet) -> str:
    if bet.win and bet.place:
        return f"{bet.win} each way"
    return f"{bet.win} to win" if bet.win else f"{bet.place} for a place"


class NameTipster(Ask, frozen=True):
    question = "The bet is struck. Now name the card that the Tipster stands for."

    def offers(self, t: Table) -> Sequence[Offer]:
        colour = other_colour(max(t[BOOK][-1].horse))
        faces = [(card, face) for card, face in t.game.pack.specials.items() if card in colour]
        return [Choice("name", f.code, card, f"{f.word} ({f.number})") for card, f in faces]

    def act(self, t: Table, move: Move) -> None:
        *earlier, bet = t[BOOK]
        horse = horse_of(max(bet.horse), move.value)
        t[BOOK] = (*earlier, Bet(bet.seat, bet.slot, horse, bet.odds, bet.win, bet.place))
        t.say(f"@{self.seat} named the Tipster's horse: {t.signs(horse)}.", call=t.signs(horse))
