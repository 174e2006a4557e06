"""The record of an auction for a contract, and how the table shows it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from brelan.kernel import EVERYONE, Table, Var
from brelan.kernel.events import Said
from brelan.scene import Notes
from brelan.scene.widgets import Listing

CALLS = Var[tuple[tuple[int, str], ...]]("calls", (), seen=EVERYONE)  # (seat, what he said)


Spoken: TypeAlias = tuple[tuple[tuple[int, str]], Said]


@lru_cache(maxsize=4096)
def spoken_call(seat: int, call: str, did: str = "") -> Spoken:
    """A call such as `Pass` or `4♥`. `did` tells it for the log, if not `bid <call>`."""
    did = did or ("passed" if call == "Pass" else f"bid {call}")
    return ((seat, call),), Said(f"@{seat} {did}.", EVERYONE, call, "")


def make_call(t: Table, seat: int, call: str, did: str = "") -> None:
    spoken = spoken_call(seat, call, did)
    t.values[CALLS] = t.values.get(CALLS, ()) + spoken[0]
    if t.events is not None:
        t.events.append(spoken[1])


def show_auction(t: Table, notes: Notes, seats: Sequence[int]) -> None:
    """The calls so far as a table, with a column for each of `seats` in their order of speaking."""
    rows: list[list[str]] = []
    column = len(seats)
    for seat, call in t[CALLS]:
        if seats.index(seat) <= column:
            rows.append([""] * len(seats))
        column = seats.index(seat)
        rows[-1][column] = call
    if rows:
        notes.widget(Listing("Auction", tuple(f"@{s}" for s in seats), tuple(map(tuple, rows))))


def show_last_calls(t: Table, notes: Notes) -> None:
    """Each seat's latest call, beside it."""
    for seat, call in dict(t[CALLS]).items():
        notes.seat(seat, call)
