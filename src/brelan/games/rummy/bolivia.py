"""Bolivia."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from brelan.games.rummy.parts.canasta_melds import (
    BLACK_THREES,
    RED_THREES,
    WILD,
    is_complete,
    is_natural,
    kind,
    title,
    wilds_in,
    worth,
)
from brelan.games.rummy.parts.canasta_safety import Opening, Position
from brelan.games.rummy.parts.canasta_turn import OPENED, THREES, WENT_OUT, Draw
from brelan.games.rummy.parts.shelves import MELD, PILE, melds_of
from brelan.kernel import HAND, SCORE, STOCK, About, Cards, Game, Pack, Script, Table, do
from brelan.kernel.cards import rank, standard
from brelan.mechanics.dealing import deal_each
from brelan.mechanics.targets import TargetOptions, has_clear_winner
from brelan.scene import Notes

# From what total each opening is needed.
_SAMBA = {0: Opening(50), 1500: Opening(90), 3000: Opening(120), 7000: Opening(150)}
_STEPPED = _SAMBA | {
    5000: Opening(150),
    7000: Opening(150, "complete"),
    8000: Opening(200, "complete"),
    9000: Opening(200, "unmixed"),
}
_INCLUDING = {
    "": "",
    "complete": ", including a complete meld",
    "unmixed": ", including a natural canasta, an escalera or a bolivia",
}
_IN_BRIEF = {"": " to open", "complete": " and a canasta", "unmixed": " and a natural canasta"}
# What 0 to 6 threes are worth, and the complete melds that make them count for a side.
_THREES = {
    "samba": ((0, 100, 200, 300, 400, 500, 1000), 2),
    "stepped": ((0, 100, 200, 300, 400, 1000, 1200), 1),
}


class BoliviaOptions(TargetOptions, frozen=True, kw_only=True):
    bolivia_bonus: Annotated[int, About("The bonus for seven wild cards.")] = 2500
    openings: Annotated[
        Literal["samba", "stepped"], About("Stepped openings need a complete meld from 7,000.")
    ] = "samba"
    red_threes: Annotated[
        Literal["samba", "stepped"],
        About("Stepped: five score 1,000 and six 1,200, and one complete meld makes them count."),
    ] = "samba"
    short_sequence_penalty: Annotated[
        int, About("The cost of each sequence of three or four cards left at the end.")
    ] = 0
    extend_escalera: Annotated[bool, About("An escalera may be lengthened in going out.")] = False
    black_threes: Annotated[
        Literal["plain", "hundred", "as_red"],
        About("Left in hand they cost 5, or 100; or they are laid out like red threes."),
    ] = "plain"
    open_from_pile: Annotated[bool, About("A side may take the pile to open.")] = True
    need_escalera: Annotated[bool, About("Going out needs an escalera among two melds.")] = True


class Bolivia(Game[BoliviaOptions]):
    id = "bolivia"
    name = "Bolivia"
    summary = "Canasta with three packs, seven-card sequences, and a great bonus for seven wilds."
    other_names = ("Bolivian Canasta",)
    seats = range(2, 7)
    usual_seats = 4
    option_type = BoliviaOptions
    defaults: ClassVar[Mapping[str, object]] = {"target": 15000, "max_deals": 100}
    template = "melds"

    @cached_property
    def sides(self) -> int:
        return self.players // 2 if self.players in (4, 6) else self.players

    @cached_property
    def laid_out(self) -> frozenset[int]:
        """The threes that never stay in a hand."""
        return RED_THREES | BLACK_THREES if self.options.black_threes == "as_red" else RED_THREES

    def make_pack(self) -> Pack:
        return Pack(standard(copies=3, jokers=6))

    def deal(self, t: Table) -> Script:
        return do(deal_each, 15), self.start_pile, Draw(t.eldest), self.score

    def start_pile(self, t: Table) -> None:
        while not t[PILE] or not is_natural(t[PILE][-1]):
            t.draw(STOCK, PILE)
        for seat in t.seats():
            self.replace_threes(t, seat)

    def replace_threes(self, t: Table, seat: int) -> bool:
        """Lay out a hand's threes and draw for them. Returns whether the stock was enough."""
        hand, enough = HAND[seat], True
        while threes := [card for card in t[hand] if card in self.laid_out]:
            t.move(threes, hand, THREES[self.side(seat)], says="{who} laid out {cards}.")
            enough &= len(threes) <= len(t[STOCK])
            t.draw(STOCK, hand, min(len(threes), len(t[STOCK])))
        t.lacks(hand, self.laid_out)
        return enough

    def opening(self, t: Table, side: int) -> Opening | None:
        """What a side still needs in order to open."""
        if t[OPENED[side]]:
            return None
        steps = _STEPPED if self.options.openings == "stepped" else _SAMBA
        reached = [total for total in steps if total <= t[SCORE[side]]]
        return steps[max(reached)] if reached else Opening(15)

    def position(self, t: Table, seat: int) -> Position:
        side = self.side(seat)
        melds, opening = melds_of(t, side), self.opening(t, side)
        return Position(t[HAND[seat]], melds, opening, self.options.need_escalera)

    def is_frozen(self, t: Table, seat: int | None = None) -> bool:
        """Whether the pile is frozen for a seat, or for everyone."""
        unopened = seat is not None and not t[OPENED[self.side(seat)]]
        return unopened or not (WILD | self.laid_out).isdisjoint(t[PILE])

    def limits(self, t: Table, seat: int) -> str:
        """What holds a seat's melding back, in a sentence."""
        if opening := self.opening(t, self.side(seat)):
            including = _INCLUDING[opening.including]
            return f"Your side needs {opening.minimum} in one turn to open{including}."
        escalera = ", one of them an escalera" if self.options.need_escalera else ""
        return f"You must keep a card until your side has two complete melds{escalera}."

    def bonus(self, meld: Cards) -> int:
        if kind(meld) == "group":
            return 300 if wilds_in(meld) else 500
        return 1500 if kind(meld) == "sequence" else self.options.bolivia_bonus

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
            extra = 95 * sum(c in BLACK_THREES for c in held) * (options.black_threes == "hundred")
            t.score(side, -worth(held) - extra, "Cards left in hand")
            values, needed = _THREES[options.red_threes]
            for name, threes in (("Red threes", RED_THREES), ("Black threes", BLACK_THREES)):
                value = values[sum(card in threes for card in t[THREES[side]])]
                t.score(side, value if len(complete) >= needed else -value, name)
            short = sum(kind(meld) == "sequence" and len(meld) < 5 for meld in melds)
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
        for side in range(self.sides):
            if opening := self.opening(t, side):
                for seat in self.partners(side):
                    notes.seat(seat, f"Needs {opening.minimum}{_IN_BRIEF[opening.including]}")
            for n, meld in enumerate(melds_of(t, side)):
                done = is_complete(meld)
                notes.zone(MELD[side][n], note=title(meld) * done, tone="gold" if done else "")
            if t[THREES[side]]:
                notes.zone(THREES[side], note="Threes")
