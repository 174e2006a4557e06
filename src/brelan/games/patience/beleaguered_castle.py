"""Beleaguered Castle, and Streets and Alleys."""

from functools import cached_property
from typing import Annotated

from brelan.games.patience.parts.columns import COLUMN, ColumnPatience, ace_outline, set_out_aces
from brelan.kernel import STOCK, About, Table, Zone
from brelan.kernel.cards import low_rank
from brelan.mechanics.patience import PatienceOptions
from brelan.scene import Notes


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
    builds_in_suit = False
    building_rule = "a card one rank higher, of any suit"

    @cached_property
    def columns(self) -> list[Zone]:
        return [COLUMN[n] for n in range(8)]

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
        # The wings hang as columns: spread sideways, they are too small to read on a phone.
        for n, pile in enumerate(self.foundations):
            notes.zone(pile, cell=(0, 2 + n), outline=ace_outline(pile))
        for n, column in enumerate(self.columns):
            notes.zone(column, cell=(1, n))
