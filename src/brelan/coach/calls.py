"""What the calls of an auction mean, in games where the bots play a system."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from brelan import bots
from brelan.kernel import Choice, Move, View
from brelan.kernel.events import Acted
from brelan.kernel.state import State
from brelan.mechanics.calls import CALLS


class Explained(Struct, frozen=True):
    """A call that was made, at move `number` of the match."""

    number: int
    seat: int
    call: str
    meaning: str


Auction = tuple[Explained, ...]


def on_offer(view: View[Any]) -> dict[str, str]:
    """The meaning of each call that the seat could make now."""
    opens = any(isinstance(o, Choice) and (o.cell or o.verb == "name") for o in view.offers)
    if not opens and not view.table[CALLS]:  # No auction, so no need to load the game's expert.
        return {}
    meanings = ((str(move), bots.meaning(view, move)) for move in view.legal_moves())
    return {move: meaning for move, meaning in meanings if meaning}


def auction_after(auction: Auction, before: State, moves: Iterable[str], after: State) -> Auction:
    """The calls on show in `after`, given those in `before` and the moves between."""
    if not after.table[CALLS]:
        return ()
    state = before.copy()
    made: list[tuple[View[Any], Move]] = []
    for move in moves:
        calls = state.table[CALLS]
        onlooker = state.view(None)  # A meaning is public, so it is worked out from no hand.
        state.apply(move)
        if len(state.table[CALLS]) > len(calls):
            made.append((onlooker, last_move(state, onlooker.turn)))
        elif state.table[CALLS] != calls:
            auction, made = (), []
    latest = state.table[CALLS][len(auction) :]
    return auction + tuple(
        Explained(view.move_number, seat, str(call), bots.meaning(view, move))
        for (view, move), (seat, call) in zip(made, latest, strict=False)
    )


def last_move(state: State, seat: int | None) -> Move:
    """The move that a seat has just made, however it was typed."""
    move = next(e.move for e in reversed(state.view(seat).events) if isinstance(e, Acted))
    assert isinstance(move, Move)
    return move
