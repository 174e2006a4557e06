"""Antes, pots and the sharing of chips."""

from collections.abc import Sequence

from brelan.kernel import CHIPS, EVERYONE, POT, Account, BadOption, Table, Var
from brelan.scene import Notes

# Those dealt in, in turn from the dealer's left.
DEALT_IN = Var[tuple[int, ...]]("dealt-in", (), seen=EVERYONE)


def able_to_pay(t: Table, amount: int) -> tuple[int, ...]:
    """The seats that hold at least so many chips, from the dealer's left."""
    return tuple(seat for seat in t.seats() if t[CHIPS[seat]] >= amount)


def check_ante(ante: int, chips: int) -> None:
    if ante > chips:
        raise BadOption(f"The ante cannot be more than chips, which is {chips}.")


def take_antes(t: Table, ante: int, excused: Sequence[int] = ()) -> None:
    """Deal in those who pay the ante or are excused it. The rest sit out."""
    t[DEALT_IN] = tuple(s for s in t.seats() if s in excused or t[CHIPS[s]] >= ante)
    for seat in t.seats():
        if seat not in t[DEALT_IN]:
            t.say(f"@{seat} could not ante, and sat out.")
        elif seat not in excused:
            t.pay(CHIPS[seat], POT, ante, "Ante")


def note_sitting_out(t: Table, notes: Notes) -> None:
    for seat in t.seats():
        if t[DEALT_IN] and seat not in t[DEALT_IN]:
            notes.seat(seat, "Sitting out", out=True)


def share(
    t: Table, source: Account, seats: Sequence[int], why: str, amount: int | None = None
) -> None:
    """Divide an account, or `amount` of it. Odd chips go one each to the first of `seats`."""
    each, odd = divmod(t[source] if amount is None else amount, len(seats))
    for place, seat in enumerate(seats):
        t.pay(source, CHIPS[seat], each + (place < odd), why)


def share_evenly(t: Table, source: Account, seats: Sequence[int], why: str) -> int:
    """Divide an account, leaving the odd chips in it. Returns one share."""
    each = t[source] // len(seats)
    share(t, source, seats, why, each * len(seats))
    return each


def share_what_is_left(t: Table, pot: Account = POT) -> None:
    """At the end of a match, a pot still on the table is shared equally."""
    if t[pot]:
        t.say(f"The match was over, so what was left on the table, {t[pot]}, was shared out.")
        share(t, pot, t.seats(), "Share of the chips left on the table")
