"""An auction that goes round the table until nobody raises the best bid."""

from typing import Any

from brelan.kernel import Script, Table, do
from brelan.mechanics.bidding import MAKER, PASS, PASSED, BiddingGame, Speak
from brelan.mechanics.calls import show_auction
from brelan.scene import Notes

FINAL_PASS = "You have passed, and a pass is final."


def go_round(t: Table[BiddingGame[Any]], seat: int) -> Script:
    """Take calls until the turn comes back to the best bidder, or everyone has passed."""
    if seat == t[MAKER] or (t[MAKER] is None and seat in t[PASSED]):
        return None
    onward = do(go_round, t.left_of(seat))
    can_bid = any(bid != PASS for bid in t.game.open_bids(t, seat))
    return (Speak(seat), onward) if can_bid else (onward,)


def show_bidding(t: Table[Any], notes: Notes) -> None:
    if t.agenda and isinstance(t.agenda[-1], Speak):
        show_auction(t, notes, t.seats())
