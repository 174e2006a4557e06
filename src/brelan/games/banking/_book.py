"""Baccardo before the race: exchanging cards, selling the Tipster, and striking bets."""

from collections.abc import Sequence
from itertools import product

from msgspec import Struct

from brelan.games.banking._horses import BLUES, REDS, TIPSTER, WELSHER, horse_of, other_colour
from brelan.kernel import (
    CHIPS,
    EVERYONE,
    HAND,
    STOCK,
    Account,
    Amount,
    Ask,
    Attempt,
    Choice,
    Move,
    Offer,
    Pick,
    Script,
    Table,
    Var,
    Zone,
)
from brelan.mechanics.auction import Lot, auction
from brelan.mechanics.banks import place

ODDS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 20, 25, 33, 40, 50, 66, 100)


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
TIPSTER_OFFERED = Var("tipster-offered", False, seen=EVERYONE)


def place_odds(odds: int) -> int:
    return max(1, odds // 4)


def price(odds: int) -> str:
    return "evens" if odds == 1 else f"{odds}-1"


class Exchange(Ask, frozen=True):
    """Every punter is asked, so the question does not show who holds the Tipster."""

    left: int

    def offers(self, t: Table) -> Sequence[Offer]:
        offers = [Choice("done", label="Keep these cards")]
        if self.left and t[CHIPS[self.seat]] > 0:
            hint = "Pay 1 to the pool, take the top card of the field, and put one back."
            offers.append(Choice("exchange", label="Exchange a card", hint=hint))
        if TIPSTER in t[HAND[self.seat]] and not t[TIPSTER_OFFERED]:
            hint = "Or keep it: it stands for any card when you back a horse."
            offers.append(Choice("auction", label="Auction the Tipster", hint=hint))
        return offers

    def prompt(self, t: Table) -> str:
        return "Any Red and Blue make a horse; higher numbers are likelier. Change a card?"

    def act(self, t: Table, move: Move) -> Script:
        seat = self.seat
        if move.verb == "exchange":
            t.pay(CHIPS[seat], POOL, 1, "Exchanges")
            t.draw(STOCK, HAND[seat], says="{who} paid 1 and drew {cards}.")
            return PutBack(seat), Exchange(seat, self.left - 1)
        if move.verb == "auction":
            t[TIPSTER_OFFERED] = True
            t.show((TIPSTER,), HAND[seat])
            t.say(f"@{seat} put the Tipster up for auction.", moment="I've got a horse!")
            rivals = [other for other in t.seats(seat)[1:] if other in t[PUNTERS]]
            return (*(auction(t, Lot("the Tipster", _sold_tipster, seat), rivals) or ()), self)
        return None


def _sold_tipster(t: Table, buyer: int, amount: int) -> None:
    seller = next(seat for seat in t[PUNTERS] if TIPSTER in t[HAND[seat]])
    t.move(TIPSTER, HAND[seller], HAND[buyer], shown=True)


class PutBack(Ask, frozen=True):
    question = "Put one card at the bottom of the field."

    def offers(self, t: Table) -> Sequence[Offer]:
        hand = HAND[self.seat]
        return (Pick("discard", [card for card in t[hand] if card != WELSHER], hand, STOCK),)

    def refusal(self, t: Table, attempt: Attempt) -> str | None:
        return "The Welsher cannot be exchanged." if WELSHER in attempt.cards else None

    def act(self, t: Table, move: Move) -> None:
        t.move(move.card, HAND[self.seat], STOCK, under=True)


class ShowHorse(Ask, frozen=True):
    limit: int
    priced: tuple[tuple[int, int], ...] = ()
    question = "Show the bookie a horse, a Red with a Blue, to hear his price."

    def offers(self, t: Table) -> Sequence[Offer]:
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


class Price(Ask, frozen=True):
    punter: int
    cards: tuple[int, int]
    limit: int

    def offers(self, t: Table) -> Sequence[Offer]:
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
            Amount("back", 1, min(self.limit, chips // sum(way)), 1, words, way, hint=hint)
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
