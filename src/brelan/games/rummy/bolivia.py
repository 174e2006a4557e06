"""Bolivia."""

from collections.abc import Mapping
from typing import ClassVar

from brelan.games.rummy.parts.canasta_game import THREES, WENT_OUT, CanastaGame
from brelan.games.rummy.parts.canasta_melds import (
    BLACK_THREES,
    RED_THREES,
    SHORT,
    WILD,
    is_complete,
    is_natural,
    kind,
    title,
    wilds_of,
    worth,
)
from brelan.games.rummy.parts.canasta_turn import Draw
from brelan.games.rummy.parts.shelves import MELD, PILE, melds_of
from brelan.kernel import HAND, STOCK, Pack, Script, Table, do
from brelan.kernel.cards import rank, standard
from brelan.mechanics.dealing import deal_each
from brelan.mechanics.targets import has_clear_winner
from brelan.scene import Notes

_IN_BRIEF = {"": " to open", "complete": " and a canasta", "unmixed": " and a natural canasta"}
# What 0 to 6 threes are worth, and the complete melds that make them count for a side.
_THREES = {
    "samba": ((0, 100, 200, 300, 400, 500, 1000), 2),
    "stepped": ((0, 100, 200, 300, 400, 1000, 1200), 1),
}


class Bolivia(CanastaGame):
    id = "bolivia"
    name = "Bolivia"
    summary = "Canasta with three packs, seven-card sequences, and a great bonus for seven wilds."
    other_names = ("Bolivian Canasta",)
    seats = range(2, 7)
    usual_seats = 4
    defaults: ClassVar[Mapping[str, object]] = {"target": 15000, "max_deals": 100}

    def make_pack(self) -> Pack:
        return Pack(standard(copies=3, jokers=6))

    def deal(self, t: Table) -> Script:
        return do(deal_each, 15), self.start_pile, Draw(t.eldest), self.score

    def start_pile(self, t: Table) -> None:
        while not t[PILE] or not is_natural(t[PILE][-1]):
            t.draw(STOCK, PILE)
        for seat in t.seats():
            self.replace_threes(t, seat)

    def score(self, t: Table) -> None:
        options = self.options
        for seat in t.seats():
            t.reveal(HAND[seat])
        for side in range(self.sides):
            melds = melds_of(t, side)
            complete = [meld for meld in melds if is_complete(meld)]
            for meld in complete:
                t.score(side, self.bonus(meld), title(meld))
            t.score(side, 200 * (t[WENT_OUT] == side), "Going out")
            t.score(side, sum(map(worth, melds)), "Cards melded")
            held = b"".join(t[HAND[seat]] for seat in self.partners(side))
            t.score(side, -sum(map(self.penalty, held)), "Cards left in hand")
            values, needed = _THREES[options.red_threes]
            for name, threes in (("Red threes", RED_THREES), ("Black threes", BLACK_THREES)):
                value = values[sum(card in threes for card in t[THREES[side]])]
                t.score(side, value if len(complete) >= needed else -value, name)
            short = sum(kind(meld) == "sequence" and len(meld) < SHORT for meld in melds)
            t.score(side, -short * options.short_sequence_penalty, "Short sequences")

    def is_decided(self, t: Table) -> bool:
        return has_clear_winner(t, self.options.target)

    @staticmethod
    def sort_key(card: int) -> tuple[int, ...]:
        return card not in WILD, -rank(card) if card not in WILD else -card

    def describe(self, t: Table, notes: Notes) -> None:
        notes.zone(STOCK)
        frozen = self.is_frozen(t)
        notes.zone(PILE, note="Frozen" if frozen else "", tone="blue" if frozen else "")
        notes.fact("Game", f"{self.options.target:,}")
        for seat in t.seats():
            notes.arrange(HAND[seat], [bytes(sorted(wilds_of(t[HAND[seat]]), key=self.sort_key))])
        for side in range(self.sides):
            if opening := self.opening(t, side):
                for seat in self.partners(side):
                    notes.seat(seat, f"Needs {opening.minimum}{_IN_BRIEF[opening.including]}")
            for n, meld in enumerate(melds_of(t, side)):
                done = is_complete(meld)
                notes.zone(MELD[side][n], note=title(meld) * done, tone="gold" if done else "")
            if t[THREES[side]]:
                notes.zone(THREES[side], note="Threes")
