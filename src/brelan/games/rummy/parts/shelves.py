"""What every rummy game shares: the discard pile, each side's melds, and going out."""

from brelan.rules import EVERYONE, Cards, Choice, Table, Zone

PILE = Zone("pile", "discard", "pile", seen=EVERYONE, label="Pile")
MELD = Zone("meld", "melds", "row", seen=EVERYONE)  # By side, then as laid.


def melds_of(t: Table, side: int) -> tuple[Cards, ...]:
    melds: list[Cards] = []
    while meld := t[MELD[side][len(melds)]]:
        melds.append(meld)
    return tuple(melds)


def going_out(t: Table, hand: Zone, discard: int | None) -> Choice:
    if discard is None:
        return Choice("go out", label="Go out")
    code, label = t.game.pack.codes[discard], f"Go out, discarding {t.signs(discard)}"
    return Choice("go out", code, discard, label, cards=((hand, discard),))
