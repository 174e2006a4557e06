"""Bedsprings."""

from collections.abc import Sequence
from itertools import chain
from typing import Annotated, Literal

from brelan.games.poker.parts.streets import Poker
from brelan.kernel import EVERYONE, HAND, STOCK, About, Script, Table, Zone
from brelan.mechanics.betting import BIG, SMALL, LimitOptions, Street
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


class Bedsprings(Poker[BedspringsOptions]):
    id = "bedsprings"
    name = "Bedsprings"
    summary = (
        "Five cards each and ten on the table, turned in pairs. Add any one pair to your hand."
    )
    confidence = "partly sourced"
    seats = range(2, 9)
    usual_seats = 5
    option_type = BedspringsOptions

    def make_streets(self) -> Sequence[Street]:
        rounds, cards = (2, 1) if self.options.turn == "single" else (1, 2)
        turns = (
            Street(limit=SMALL if column < 2 else BIG, board=(TURNED[column],) * cards)
            for column in COLUMNS
            for _ in range(rounds)
        )
        return Street((HAND,) * 5), *turns

    def deal(self, t: Table) -> Script:
        opening = self.ante_up, self.deal_hands, self.lay_out, self.opening_round
        return *opening, *chain(*self.street_steps[1:]), self.showdown

    def lay_out(self, t: Table) -> None:
        """The top row, then the bottom row beneath it."""
        for column in (*COLUMNS, *COLUMNS):
            t.draw(STOCK, UNTURNED[column], under=True)

    def deal_street(self, t: Table, street: Street) -> None:
        (column,) = street.board[0].index
        says = f"Column {column + 1}: {{cards}}."
        t.draw(UNTURNED[column], TURNED[column], len(street.board), says=says)

    def value_of(self, t: Table, seat: int) -> Value:
        if self.options.use == "any":
            return super().value_of(t, seat)
        return max(self.value(t[HAND[seat]] + t[column]) for column in self.board)

    def holdings(self, seat: int) -> Sequence[Sequence[Zone]]:
        if self.options.use == "any":
            return super().holdings(seat)
        return [(HAND[seat], column) for column in self.board]

    def describe(self, t: Table, notes: Notes) -> None:
        notes.fact("Use", "Any one column" if self.options.use == "column" else "Any of the ten")
        for column in COLUMNS:
            zone = TURNED[column] if t[TURNED[column]] else UNTURNED[column]
            notes.zone(zone, f"Column {column + 1}")
        super().describe(t, notes)
