"""Bedsprings."""

from typing import Annotated, Literal

from brelan.kernel import EVERYONE, HAND, STOCK, About, Script, Table, Zone, do
from brelan.mechanics.betting import LimitOptions, Vying
from brelan.mechanics.poker_hands import Value
from brelan.scene import Notes

COLUMNS = range(5)
TURNED = Zone("turned", "board", "cascade", seen=EVERYONE, group="column")
UNTURNED = Zone("unturned", "board", "cascade", group="column", layer=1)


class BedspringsOptions(LimitOptions, frozen=True, kw_only=True):
    use: Annotated[
        Literal["column", "any"], About("A hand may use one column, or any of the ten cards.")
    ] = "column"
    turn: Annotated[
        Literal["column", "single"], About("Turn a column before each round, or a single card.")
    ] = "column"


class Bedsprings(Vying[BedspringsOptions]):
    id = "bedsprings"
    name = "Bedsprings"
    summary = (
        "Five cards each and ten on the table, turned in pairs. Add any one pair to your hand."
    )
    confidence = "partly sourced"
    seats = range(2, 9)
    usual_seats = 5
    option_type = BedspringsOptions

    def deal(self, t: Table) -> Script:
        singly, (small, big) = self.options.turn == "single", self.limits
        order = sorted([*COLUMNS, *COLUMNS]) if singly else COLUMNS
        turns = (
            do(self.turn_up, column, 1 if singly else 2, small if column < 2 else big)
            for column in order
        )
        opening = self.ante_up, self.deal_hands, self.lay_out, self.opening_round
        return *opening, *turns, self.showdown

    def lay_out(self, t: Table) -> None:
        """The top row, then the bottom row beneath it."""
        for column in (*COLUMNS, *COLUMNS):
            t.draw(STOCK, UNTURNED[column], under=True)

    def turn_up(self, t: Table, column: int, cards: int, limit: int) -> Script:
        t.draw(UNTURNED[column], TURNED[column], cards, says=f"Column {column + 1}: {{cards}}.")
        return self.bet(t, limit, t.eldest)

    def value_of(self, t: Table, seat: int) -> Value:
        columns = [t[TURNED[column]] for column in COLUMNS]
        if self.options.use == "any":
            columns = [b"".join(columns)]
        return max(self.value(t[HAND[seat]] + cards) for cards in columns)

    def describe(self, t: Table, notes: Notes) -> None:
        notes.fact("Use", "Any one column" if self.options.use == "column" else "Any of the ten")
        for column in COLUMNS:
            notes.zone(
                TURNED[column] if t[TURNED[column]] else UNTURNED[column], f"Column {column + 1}"
            )
        super().describe(t, notes)
