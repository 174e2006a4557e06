"""The job of playing numbered deals of Beggar My Neighbor, and its totals."""

from itertools import zip_longest
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from brelan.games.parlour.beggar_my_neighbor import (
    CARDS,
    CYCLE,
    MOST_CARDS,
    TRICKS,
    BeggarMyNeighbor,
)

BAND = 50  # Games are counted by their length in cards, in bands this wide.
MOST_LISTED = 100  # Unfinished deals that are kept.
Count = Annotated[int, Meta(ge=0)]


class Cycle(Struct, frozen=True):
    cards: Count
    tricks: Count


class Found(Struct, frozen=True):
    """A deal worth keeping. An endless one's cards and tricks are counted to its first repeat."""

    number: Count
    deal: Annotated[str, Meta(pattern=r"^[-JQKA]{26}/[-JQKA]{26}\Z")]
    cards: Count
    tricks: Count
    cycle: Cycle | None = None


class Totals(Struct, frozen=True):
    """The sums are over the games that ended."""

    cards: Count = 0
    squares: Count = 0
    tricks: Count = 0
    second_wins: Count = 0
    lengths: tuple[Count, ...] = ()
    longest: Found | None = None
    unfinished: tuple[Found, ...] = ()


def examine(number: int, deal: str) -> Found:
    """Play a deal by the game's own rules, which detect a cycle."""
    state = BeggarMyNeighbor(2, {"deal": deal}).new_state(seed=0)
    while not state.is_over:
        state.apply("turn")
    table = state.view(None).table
    cycle = table[CYCLE]
    return Found(number, deal, table[CARDS], table[TRICKS], Cycle(*cycle) if cycle else None)


class Deals(Struct, frozen=True):
    key: int
    most_cards: int = MOST_CARDS
    step: ClassVar[int] = 4096  # Only to avoid tiny chunks: any range can be played.

    def prepare(self) -> None:
        self.play(0, 1)

    def play(self, start: int, stop: int) -> Totals:
        import numpy as np

        from brelan.analysis.simulate.beggar_kernel import deal, play_deals, spell

        totals = Totals()
        while start < stop:
            lengths = np.zeros(MOST_CARDS // BAND + 1, np.int64)
            reached, sums, (best, cards, tricks) = play_deals(
                self.key, start, stop, self.most_cards, BAND, lengths
            )
            longest, unfinished = None, []
            if reached > start:
                longest = Found(best, spell(deal(self.key, best)), cards, tricks)
            if reached < stop:
                unfinished.append(examine(reached, spell(deal(self.key, reached))))
            bands = tuple(np.trim_zeros(lengths, "b").tolist())
            more = Totals(*sums, bands, longest, tuple(unfinished))
            totals, start = self.merge(totals, more), reached + 1
        return totals

    def merge(self, earlier: Totals, later: Totals) -> Totals:
        records = [found for found in (earlier.longest, later.longest) if found]
        return Totals(
            earlier.cards + later.cards,
            earlier.squares + later.squares,
            earlier.tricks + later.tricks,
            earlier.second_wins + later.second_wins,
            tuple(map(sum, zip_longest(earlier.lengths, later.lengths, fillvalue=0))),
            max(records, key=lambda found: found.cards, default=None),
            (earlier.unfinished + later.unfinished)[:MOST_LISTED],
        )
