"""Bisley."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from brelan.games.patience.parts.columns import (
    COLUMN,
    FOUNDATION,
    ColumnPatience,
    set_out_aces,
    steps_up,
)
from brelan.kernel import EVERYONE, STOCK, About, Table, Zone
from brelan.kernel.cards import KING, SUIT_SIGNS, SUITS, low_rank, suit
from brelan.mechanics.patience import PatienceOptions
from brelan.scene import Notes

KINGS = Zone("kings", "cell", "pile", seen=EVERYONE)


class BisleyOptions(PatienceOptions, frozen=True, kw_only=True):
    layout: Annotated[
        Literal["classic", "pysol"], About("Thirteen columns, or PySolFC's twelve of four cards.")
    ] = "classic"


class Bisley(ColumnPatience[BisleyOptions]):
    id = "bisley"
    name = "Bisley"
    summary = (
        "Every card is face up. Build up from the aces and down from the kings till they meet."
    )
    option_type = BisleyOptions
    prompt = "Move an exposed card to a foundation, or onto its neighbour in suit."
    fills_spaces = False
    has_king_foundations = True
    building_rule = "a card of its suit, one rank higher or lower"
    foundation_rule = "Foundations are built in suit, up from the ace and down from the king."

    @cached_property
    def columns(self) -> list[Zone]:
        return [COLUMN[n] for n in range(13 if self.options.layout == "classic" else 12)]

    @cached_property
    def foundations(self) -> list[Zone]:
        return [piles[s] for piles in (FOUNDATION, KINGS) for s in SUITS]

    def lay_out(self, t: Table) -> None:
        set_out_aces(t)
        t.deal(STOCK, self.columns[4:] if self.options.layout == "classic" else self.columns)
        t.deal(STOCK, self.columns, 3)

    def builds(self, card: int, onto: int) -> bool:
        return steps_up(card, onto) in (1, -1)

    def ways_up(self, t: Table, card: int) -> Iterator[tuple[Zone, str]]:
        aces, kings = FOUNDATION[suit(card)], KINGS[suit(card)]
        if low_rank(card) == len(t[aces]) + 1:
            yield aces, "aces"
        if low_rank(card) == KING - len(t[kings]):
            yield kings, "kings"

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        for s in SUITS:
            notes.zone(FOUNDATION[s], cell=(0, s), outline=f"A{SUIT_SIGNS[s]}")
            notes.zone(KINGS[s], cell=(0, len(self.columns) - 4 + s), outline=f"K{SUIT_SIGNS[s]}")
        for n, column in enumerate(self.columns):
            notes.zone(column, cell=(1, n))
