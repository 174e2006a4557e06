"""Beleaguered Castle, and Streets and Alleys."""

from functools import cached_property
from typing import Annotated

from brelan.games.patience._columns import ColumnPatience, ace_outline, set_out_aces
from brelan.kernel import EVERYONE, STOCK, About, Notes, Table, Zone
from brelan.kernel.cards import low_rank
from brelan.mechanics.patience import PatienceOptions

LEFT = Zone("left", "cell", "spread-left", seen=EVERYONE)
RIGHT = Zone("right", "cell", "spread-right", seen=EVERYONE)


class CastleOptions(PatienceOptions, frozen=True, kw_only=True):
    aces_out: Annotated[
        bool,
        About("The aces start the foundations. Dealt with the rest, it is Streets and Alleys."),
    ] = True


class BeleagueredCastle(ColumnPatience[CastleOptions]):
    id = "beleaguered-castle"
    name = "Beleaguered Castle"
    summary = (
        "Every card is face up, and only one moves at a time. Clear a space to break the siege."
    )
    other_names = ("Laying Siege", "Sham Battle")
    option_type = CastleOptions
    prompt = "Move an exposed card to its foundation, onto the next rank up, or into a space."
    building_rule = "a card one rank higher, of any suit"

    @cached_property
    def columns(self) -> list[Zone]:
        return [wing[n] for wing in (LEFT, RIGHT) for n in range(4)]

    def lay_out(self, t: Table) -> None:
        if self.options.aces_out:
            set_out_aces(t)
        t.deal(STOCK, self.columns, 6)
        if t[STOCK]:
            t.deal(STOCK, self.columns[:4])

    def builds(self, card: int, onto: int) -> bool:
        return low_rank(card) + 1 == low_rank(onto)

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        for n, pile in enumerate(self.foundations):
            notes.zone(pile, cell=(n, 4), outline=ace_outline(pile))
            notes.zone(LEFT[n], cell=(n, 3))
            notes.zone(RIGHT[n], cell=(n, 5))
