"""Ascending auctions for a bank, a deal or a card. A seat that passes may not bid again."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from brelan.kernel import CHIPS, Amount, Ask, Choice, Move, Offer, Script, Table
from brelan.kernel.options import MOST


class Lot(Struct, frozen=True):
    """What is for sale. `sold(table, buyer, price)` hands it over.

    A `seller` may refuse the best bid, and is paid if he takes it. With no seller nothing is paid.
    """

    name: str
    sold: Callable[[Table[Any], int, int], Script]
    seller: int | None = None
    least: int = 1
    most: int = MOST
    step: int = 1
    may_refuse: bool = True
    reserve: int = 0  # Chips that a bidder must keep back.

    def ceiling(self, t: Table[Any], seat: int) -> int:
        return min(t[CHIPS[seat]] - self.reserve, self.most)


def auction(t: Table, lot: Lot, bidders: Sequence[int]) -> Script:
    """Take bids from `bidders` in turn."""
    return _next_bid(t, lot, tuple(bidders), None, lot.least - lot.step)


def _next_bid(t: Table, lot: Lot, waiting: tuple[int, ...], high: int | None, price: int) -> Script:
    able = tuple(s for s in waiting if price + lot.step <= lot.ceiling(t, s))
    if able:
        return (Bid(able[0], lot, able[1:], high, price),)
    if high is None:
        t.say(f"Nobody bid for {lot.name}.")
        return None
    if lot.seller is not None and lot.may_refuse:
        return (AcceptBid(lot.seller, lot, high, price),)
    return _sell(t, lot, high, price)


def _sell(t: Table, lot: Lot, buyer: int, price: int) -> Script:
    if lot.seller is not None:
        t.say(f"@{lot.seller} sold {lot.name} to @{buyer} for {price}.", call="Sold!")
        t.pay(CHIPS[buyer], CHIPS[lot.seller], price, f"Sale of {lot.name}")
    return lot.sold(t, buyer, price)


class Bid(Ask, frozen=True):
    lot: Lot
    waiting: tuple[int, ...]
    high: int | None
    price: int

    def offers(self, t: Table) -> Sequence[Offer]:
        lot = self.lot
        most = lot.ceiling(t, self.seat)
        return Amount("bid", self.price + lot.step, most, lot.step, thin=True), Choice("pass")

    def prompt(self, t: Table) -> str:
        standing = "" if self.high is None else f" @{self.high} bid {self.price}."
        return f"Bid for {self.lot.name}, or pass for good.{standing}"

    def act(self, t: Table, move: Move) -> Script:
        if move.verb == "pass":
            t.say(f"@{self.seat} passed.", call="Pass")
            return _next_bid(t, self.lot, self.waiting, self.high, self.price)
        t.say(f"@{self.seat} bid {move.amount} for {self.lot.name}.", call=str(move.amount))
        outbid = () if self.high is None else (self.high,)
        waiting = tuple(s for s in t.seats(self.seat) if s in self.waiting + outbid)
        return _next_bid(t, self.lot, waiting, self.seat, move.amount)


class AcceptBid(Ask, frozen=True):
    lot: Lot
    buyer: int
    price: int

    def offers(self, t: Table) -> Sequence[Offer]:
        return Choice("sell", label=f"Sell for {self.price}"), Choice("refuse")

    def prompt(self, t: Table) -> str:
        return f"The best bid for {self.lot.name} is {self.price}, from @{self.buyer}."

    def act(self, t: Table, move: Move) -> Script:
        if move.verb == "sell":
            return _sell(t, self.lot, self.buyer, self.price)
        t.say(f"@{self.seat} refused {self.price} for {self.lot.name}.", call="No sale")
        return None
