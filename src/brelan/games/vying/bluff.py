"""Bluff."""

from typing import Annotated

from brelan.kernel import About, Cards, Pack, Table
from brelan.kernel.cards import ACE, TEN, standard
from brelan.mechanics.betting import OneRoundOptions, Vying
from brelan.mechanics.poker_hands import Value, high
from brelan.scene import Notes


class BluffOptions(OneRoundOptions, frozen=True, kw_only=True):
    straights: Annotated[bool, About("The straight and the royal flush count.")] = False


class Bluff(Vying[BluffOptions]):
    id = "bluff"
    name = "Bluff"
    summary = "The first poker: twenty cards, five each, and one round of betting."
    seats = range(2, 5)
    usual_seats = 4
    option_type = BluffOptions

    def make_pack(self) -> Pack:
        return Pack(standard(range(TEN, ACE + 1)))

    def value(self, cards: Cards) -> Value:
        return high(cards, runs=self.options.straights)

    def describe(self, t: Table, notes: Notes) -> None:
        notes.fact("Straights", "Count" if self.options.straights else "Do not count")
        super().describe(t, notes)
