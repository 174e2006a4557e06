"""Counting out: the first side to reach the target wins, even in the middle of the scoring."""

from collections.abc import Iterable
from typing import Any

from brelan.kernel import EVERYONE, SCORE, Game, Table, Var, who
from brelan.kernel.game import OptionsT

CHAMPION = Var[int | None]("champion", None, seen=EVERYONE)  # The side that has won the match.


class CountingOut(Game[OptionsT]):
    """Call `count_out` after each score that could win the match."""

    def count_out(self, t: Table[Any], sides: Iterable[int], target: int) -> None:
        """The first of some sides to stand at the target wins the match."""
        t[CHAMPION] = next((side for side in sides if t[SCORE[side]] >= target), None)

    def is_decided(self, t: Table[Any]) -> bool:
        return t[CHAMPION] is not None

    def results(self, t: Table[Any]) -> list[int]:
        """The side that got there first comes out ahead, even of one with more points."""
        results, side = super().results(t), t[CHAMPION]
        if side is not None:
            rival = max(points for seat, points in enumerate(results) if self.side(seat) != side)
            for seat in self.partners(side):
                results[seat] = max(results[seat], rival + 1)
        return results

    def verdict(self, t: Table[Any]) -> str:
        if tuple(self.results(t)) != self.totals(t) and t[CHAMPION] is not None:
            return f"{who(self.winners(t))} won, by counting out first."
        return super().verdict(t)
