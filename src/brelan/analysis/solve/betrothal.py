"""Betrothal, by dynamic programming over intervals of the row.

Dealing spoils nothing, so the whole row may as well be dealt first. The cards between two others
can be cleared if the two match, and the last stretch to go has clearable gaps all along it.
"""

from functools import cache
from itertools import pairwise

from brelan.games.patience.betrothal import match
from brelan.kernel import Cards
from brelan.kernel.cards import suit

Removals = tuple[Cards, ...]


def fewest_removals(row: Cards, long_runs: bool) -> Removals | None:
    """The stretches to remove, in order, to leave just the ends of a row."""

    @cache
    def clear(left: int, right: int) -> Removals | None:
        if right == left + 1:
            return ()
        if not match(row[left], row[right]):
            return None
        after = [n for n in range(left + 1, right) if clear(left, n) is not None]
        before = [n for n in range(left + 1, right) if clear(n, right) is not None]
        ways = (
            (left, *stretch, right)
            for first in after
            for last in before
            for stretch in stretches(first, last)
        )
        return min((through(way) for way in ways), key=len, default=None)

    def stretches(first: int, last: int) -> list[tuple[int, ...]]:
        """The best ways for two cards to be the ends of a stretch that goes."""
        if first >= last:
            return [(first,)] * (first == last)
        pair: list[tuple[int, ...]] = [(first, last)] * (clear(first, last) is not None)
        return [*pair, found] if long_runs and (found := run(first, last)) else pair

    @cache
    def run(first: int, last: int) -> tuple[int, ...]:
        """The cards of one suit that are most cheaply brought together from one to another."""
        if first == last:
            return (first,)
        if suit(row[first]) != suit(row[last]):
            return ()
        steps = (n for n in range(first, last) if run(first, n) and clear(n, last) is not None)
        runs = ((*run(first, n), last) for n in steps)
        return min(runs, key=lambda places: len(gaps(places)), default=())

    def gaps(places: tuple[int, ...]) -> Removals:
        return tuple(cards for gap in pairwise(places) for cards in clear(*gap) or ())

    def through(way: tuple[int, ...]) -> Removals:
        return (*gaps(way), bytes(row[n] for n in way[1:-1]))

    return clear(0, len(row) - 1)
