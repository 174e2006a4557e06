"""Bobtail Opener."""

from functools import partial
from typing import Annotated, Literal

from brelan.games.poker.parts.bobtails import bobtail, name_with_bobtails, with_bobtails
from brelan.games.poker.parts.draw import Draw, DrawOptions
from brelan.kernel import HAND, About, Cards, Table
from brelan.kernel.cards import RANK_LETTERS, RANK_PLURALS
from brelan.mechanics.betting_round import OPENER
from brelan.mechanics.poker_hands import PAIR, Value, high, name_of
from brelan.scene import Notes

_RANK_OF = {letter: rank for rank, letter in RANK_LETTERS.items()}


class BobtailOpenerOptions(DrawOptions, frozen=True, kw_only=True):
    min_pair: Annotated[
        Literal["2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A"],
        About("The lowest pair that may open."),
    ] = "J"
    bobtail_beats_pair: Annotated[bool, About("Bobtails rank between one pair and two.")] = False


def qualifies(pair: int, cards: Cards) -> bool:
    return high(cards) >= (PAIR, pair) or bool(bobtail(cards))


class BobtailOpener(Draw[BobtailOpenerOptions]):
    id = "bobtail-opener"
    name = "Bobtail Opener"
    summary = "Draw poker: it takes jacks or better to open, or four to a flush or a straight."
    confidence = "reconstructed"
    seats = range(2, 9)
    usual_seats = 5
    option_type = BobtailOpenerOptions
    needs_openers = True

    @property
    def least_pair(self) -> int:
        return _RANK_OF[self.options.min_pair]

    @property
    def openers(self) -> str:
        return f"{RANK_PLURALS[self.least_pair]} or better, or a bobtail"

    def bar_to_opening(self, t: Table, seat: int) -> str | None:
        if t[OPENER] is not None or qualifies(self.least_pair, t[HAND[seat]]):
            return None
        return f"To open you need a pair of {self.openers}."

    def opened(self, t: Table, seat: int) -> None:
        super().opened(t, seat)
        t.implies(HAND[seat], partial(qualifies, self.least_pair))

    def value(self, cards: Cards) -> Value:
        return with_bobtails(cards) if self.options.bobtail_beats_pair else high(cards)

    def name_of(self, value: Value) -> str:
        return name_with_bobtails(value) if self.options.bobtail_beats_pair else name_of(value)

    def describe(self, t: Table, notes: Notes) -> None:
        notes.fact("To open", self.openers.capitalize())
        super().describe(t, notes)
