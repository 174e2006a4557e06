"""The canasta games' options, and the rules that a turn consults. A game adds deal and score."""

from functools import cached_property
from typing import Annotated, Literal

from brelan.games.rummy.parts.canasta_melds import (
    BLACK_THREES,
    ESCALERA,
    MIXED,
    NATURAL,
    RED_THREES,
    VALUE,
    WILD,
    kind,
    wilds_in,
)
from brelan.games.rummy.parts.canasta_safety import Opening, Position
from brelan.games.rummy.parts.shelves import PILE, melds_of
from brelan.kernel import EVERYONE, HAND, SCORE, STOCK, About, Cards, Game, Table, Var, Zone
from brelan.mechanics.targets import TargetOptions

THREES = Zone("threes", "melds", "fan", seen=EVERYONE)
OPENED = Var("opened", False, seen=EVERYONE)
WENT_OUT = Var[int | None]("went-out", None, seen=EVERYONE)

# The opening required, by the score from which it applies.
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


class CanastaOptions(TargetOptions, frozen=True, kw_only=True):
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


class CanastaGame(Game[CanastaOptions]):
    option_type = CanastaOptions
    template = "melds"

    @cached_property
    def sides(self) -> int:
        return self.players // 2 if self.players in (4, 6) else self.players

    @cached_property
    def laid_out(self) -> frozenset[int]:
        """The threes that never stay in a hand."""
        return RED_THREES | BLACK_THREES if self.options.black_threes == "as_red" else RED_THREES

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
        """The rule that restricts a seat's melding, as a sentence for the player."""
        if opening := self.opening(t, self.side(seat)):
            including = _INCLUDING[opening.including]
            return f"Your side needs {opening.minimum} in one turn to open{including}."
        escalera = ", one of them an escalera" if self.options.need_escalera else ""
        return f"You must keep a card until your side has two complete melds{escalera}."

    def bonus(self, meld: Cards) -> int:
        if kind(meld) == "group":
            return MIXED if wilds_in(meld) else NATURAL
        return ESCALERA if kind(meld) == "sequence" else self.options.bolivia_bonus

    def penalty(self, card: int) -> int:
        """What a card costs if it is left in hand."""
        hundred = card in BLACK_THREES and self.options.black_threes == "hundred"
        return 100 if hundred else VALUE[card]
