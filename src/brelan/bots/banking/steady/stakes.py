"""Sizing stakes and bids."""

from typing import Any

from brelan.kernel import CHIPS, Amount, View
from brelan.mechanics.auction import AcceptBid, Bid


def amounts(view: View[Any]) -> list[Amount]:
    return [offer for offer in view.offers if isinstance(offer, Amount)]


def bankroll(view: View[Any]) -> int:
    """The chips of the seat on turn."""
    assert view.seat is not None
    return view.table[CHIPS[view.seat]]


def bid_or_sell(view: View[Any], value: float) -> str:
    """Bid up to a lot's value, or accept a bid above it."""
    ask = view.ask
    if isinstance(ask, AcceptBid):
        return "sell" if ask.price > value else "refuse"
    assert isinstance(ask, Bid)
    (bid,) = amounts(view)
    # Halving the gap keeps an auction short.
    return bid.near((bid.low + value) / 2) if bid.low <= value else "pass"
