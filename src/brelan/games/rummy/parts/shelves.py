"""What lies face up in every rummy game: the discard pile, and the melds on each side's shelf."""

from brelan.kernel import EVERYONE, Cards, Table, Zone

PILE = Zone("pile", "discard", "pile", seen=EVERYONE, label="Pile")
MELD = Zone("meld", "melds", "row", seen=EVERYONE)  # By side, then as laid.


def melds_of(t: Table, side: int) -> tuple[Cards, ...]:
    melds: list[Cards] = []
    while meld := t[MELD[side][len(melds)]]:
        melds.append(meld)
    return tuple(melds)
