"""Calls as numbers, and their translation from the table and back to moves."""

from collections.abc import Sequence
from typing import Any

from brelan.games.whist.parts.contract import BIDS, STRAIN_LETTERS
from brelan.kernel import Move, Table
from brelan.kernel.cards import SUIT_NAMES
from brelan.mechanics.calls import CALLS

# A call is a bid's index in `BIDS`, or one of these.
PASS, DOUBLE, REDOUBLE = 35, 36, 37
# What a call asks of partner.
INVITES, FORCES, FORCES_GAME = 1, 2, 3

_BY_VERB = {"pass": PASS, "leave": PASS, "double": DOUBLE, "redouble": REDOUBLE}
CALL_OF = {  # By the move.
    **{f"bid {n}{STRAIN_LETTERS[strain]}": call for call, (n, strain) in enumerate(BIDS)},
    **{f"name {word}": strain for strain, word in enumerate((*SUIT_NAMES, "NT"))},
    **_BY_VERB,
}


def bid(level: int, strain: int) -> int:
    """A bid as a call; -1, which is never legal, above the seven level."""
    return 5 * (level - 1) + strain if level <= 7 else -1


def move_for(legal: Sequence[Move], call: int) -> Move:
    return next(move for move in legal if CALL_OF[move] == call)


def calls_of(t: Table[Any]) -> tuple[tuple[int, int], ...]:
    return tuple([(seat, _BY_VERB.get(call.verb, call.number)) for seat, call in t[CALLS]])
