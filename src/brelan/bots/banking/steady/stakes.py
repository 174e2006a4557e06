"""Sizing stakes and bids."""

from typing import Any

from brelan.kernel import CHIPS, Amount, View
from brelan.mechanics.auction import AcceptBid, Bid


def amounts(view: View[Any]) -> list[Amount]:
    return [offer for offer in view.offers if isinstance(offer, Amount)]


def purse(view: View[Any]) -> int:
    """The chips of the seat on turn."""
    assert view.seat is not None
    return view.table[CHIPS[view.seat]]


def haggle(view: View[Any], worth: float) -> str:
    """Bid up to what a lot is worth, or sell it for more."""
    ask = view.ask
    if isinstance(ask, AcceptBid):
        return "sell" if ask.price > worth else "refuse"
    assert isinstance(ask, Bid)
    (bid,) = amounts(view)
    # Halving the gap keeps an auction short.
    return bid.near((bid.low + worth) / 2) if bid.low <= worth else "pass"
