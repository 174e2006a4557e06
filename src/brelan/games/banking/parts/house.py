"""What the games against the house share. The house has no seat, and never runs short."""

from collections.abc import Callable
from functools import cached_property
from operator import itemgetter
from typing import Any

from brelan.kernel import CHIPS, BadOption, Game, Table
from brelan.kernel.game import OptionsT
from brelan.scene import Notes


class AgainstTheHouse(Game[OptionsT]):
    """The last seat is kept as the nominal dealer, so that seat 0 always acts first."""

    counts = "chips"
    template = "bank"
    dealer_title = ""

    @property
    def least_stake(self) -> int:
        raise NotImplementedError

    @cached_property
    def _purses(self) -> Callable[[dict[Any, Any]], Any]:
        return itemgetter(*(CHIPS[seat] for seat in range(self.players)))

    def check(self) -> None:
        if self.stack < self.least_stake:
            raise BadOption(f"Option chips must be at least {self.least_stake}, the least stake.")

    def usual_deals(self) -> int:
        return 20

    def begin(self, t: Table[Any]) -> None:
        return None

    def next_dealer(self, t: Table[Any]) -> int:
        return t.dealer

    def is_decided(self, t: Table[Any]) -> bool:
        chips = self._purses(t.values)
        richest: int = max(chips) if self.players > 1 else chips
        return richest < self.least_stake

    def totals(self, t: Table[Any]) -> tuple[int, ...]:
        chips = self._purses(t.values)
        totals: tuple[int, ...] = chips if self.players > 1 else (chips,)
        return totals

    def note_the_broke(self, t: Table[Any], notes: Notes, playing: tuple[int, ...]) -> None:
        for seat in t.seats():
            if seat not in playing and t[CHIPS[seat]] < self.least_stake:
                notes.seat(seat, "Out of chips", out=True)
