"""Bisley."""

from collections.abc import Iterator
from typing import Annotated, Literal

from brelan.kernel import EVERYONE, STOCK, About, Attempt, Notes, Offer, Table, Zone
from brelan.kernel.cards import KING, SUIT_SIGNS, SUITS, rank, suit
from brelan.mechanics.patience import (
    COLUMN,
    FOUNDATION,
    Patience,
    PatienceOptions,
    set_out_aces,
    shift,
    steps_up,
)

KINGS = Zone("kings", "cell", "pile", seen=EVERYONE)


class BisleyOptions(PatienceOptions, frozen=True, kw_only=True):
    layout: Annotated[
        Literal["classic", "pysol"], About("Thirteen columns, or PySolFC's twelve of four cards.")
    ] = "classic"


class Bisley(Patience[BisleyOptions]):
    id = "bisley"
    name = "Bisley"
    summary = (
        "Every card is face up. Build up from the aces and down from the kings till they meet."
    )
    option_type = BisleyOptions

    @property
    def columns(self) -> list[Zone]:
        return [COLUMN[n] for n in range(13 if self.options.layout == "classic" else 12)]

    def lay_out(self, t: Table) -> None:
        set_out_aces(t)
        t.deal(STOCK, self.columns[4:] if self.options.layout == "classic" else self.columns)
        t.deal(STOCK, self.columns, 3)

    def plays(self, t: Table) -> Iterator[Offer]:
        free = {t[column][-1]: column for column in self.columns if t[column]}
        for card, column in free.items():
            aces, kings = FOUNDATION[suit(card)], KINGS[suit(card)]
            if steps_up(card, t[aces][-1]) == 1:
                yield shift(card, column, aces, "to aces")
            if steps_up(card, t[kings][-1]) == -1 if t[kings] else rank(card) == KING:
                yield shift(card, column, kings, "to kings")
            for other, target in free.items():
                if steps_up(card, other) in (1, -1):
                    yield shift(card, column, target, f"to {self.pack.codes[other]}")

    def progress(self, t: Table) -> int:
        return sum(len(t[FOUNDATION[s]]) + len(t[KINGS[s]]) for s in SUITS)

    def why_not(self, t: Table, attempt: Attempt) -> str | None:
        if not attempt.cards:
            return None
        card, target = attempt.cards[0], attempt.target
        if not any(t[column][-1:] == bytes([card]) for column in self.columns):
            return "Only the exposed card at the foot of a column can move."
        if target in self.columns and not t[target]:
            return "An empty column is never filled."
        if (target and target not in self.columns) or {"aces", "kings"} & set(attempt.words):
            return "Foundations are built in suit, up from the ace and down from the king."
        return f"{t.signs(card)} can go only on a card of its suit, one rank higher or lower."

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        for s in SUITS:
            notes.zone(FOUNDATION[s], cell=(0, s), outline=f"A{SUIT_SIGNS[s]}")
            notes.zone(KINGS[s], cell=(0, len(self.columns) - 4 + s), outline=f"K{SUIT_SIGNS[s]}")
        for n, column in enumerate(self.columns):
            notes.zone(column, cell=(1, n))
