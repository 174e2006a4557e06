"""Following the solver's line with no memory but the view.

Solving afresh at each move can go round in circles. So a move is taken from a line that starts at
an earlier position, an *anchor*, found by taking back the moves that the view has witnessed. The
anchors are the count of moves with its low bits cleared, oldest first. There are few of them; the
first position is always one; and an anchor gives way only to one that lasts longer, so some line
is followed to its end. The cache saves time, and never changes an answer.
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct

from brelan.bots.patience.help import search
from brelan.games.patience.betrothal import ROW
from brelan.games.patience.big_forty import REDEALS, WASTE
from brelan.games.patience.parts.columns import ColumnPatience
from brelan.kernel import SCORE, STOCK, Move, Table, View
from brelan.kernel.events import Acted, Moved
from brelan.kernel.state import State
from brelan.mechanics.patience import MOST_MOVES, MOVES, Patience


class Route(Struct, frozen=True):
    """What the solver made of a position. `to_go` has the moves left at each place on its line."""

    outcome: str
    to_go: dict[Hashable, int]

    def passes(self, t: Table[Any]) -> bool:
        allowed = (t.game.options.move_limit or MOST_MOVES) - t[MOVES]
        return self.to_go.get(layout(t), MOST_MOVES + 1) <= allowed


class _Position:
    """A table with every card known, as a key for the cache."""

    def __init__(self, t: Table[Any]) -> None:
        piles = (*t.game.columns, *t.game.foundations) if _has_columns(t) else ()
        self.table, self.key = t, (t.game, t[MOVES], layout(t), *(t[pile] for pile in piles))

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Position) and self.key == other.key


def _has_columns(t: Table[Any]) -> bool:
    return isinstance(t.game, ColumnPatience)


def layout(t: Table[Any]) -> Hashable:
    """What matters in a position: not which column is which."""
    columns = sorted(t[column] for column in t.game.columns) if _has_columns(t) else [t[ROW]]
    return t[STOCK], t[WASTE], t[REDEALS], *columns


def after(t: Table[Patience[Any]], move: Move) -> Table[Patience[Any]]:
    t = t.copy()
    t[MOVES] += 1
    t.game.make(t, move)
    t.game.tally(t)
    return t


def route_from(t: Table[Any], effort: int) -> Route:
    return _solve(_Position(t), effort)


@lru_cache(maxsize=128)
def _solve(position: _Position, effort: int) -> Route:
    state = State(position.table.copy(), None, None, 0)
    line = search(state, effort)
    places = [layout(state.table)]
    for move in line.moves:
        state.apply(move)
        places.append(layout(state.table))
    won = line.outcome == "won"
    return Route(line.outcome, {place: n for n, place in enumerate(places[::-1])} if won else {})


def route_through(view: View[Any], t: Table[Any], effort: int) -> Route:
    """A line that passes through `t`, the view's table with its stock known; or why none does."""
    earlier = list(_taken_back(view, t))
    made = len(earlier)
    anchors = sorted({made >> bits << bits for bits in range(made.bit_length() + 1)})
    for anchor in anchors[:-1]:
        route = route_from(earlier[made - anchor - 1], effort)
        if route.outcome == "lost" or route.passes(t):
            return route
    return route_from(t, effort)


def _taken_back(view: View[Any], t: Table[Any]) -> Iterator[Table[Any]]:
    """The tables before each move, the latest first, for as long as no card was hidden."""
    t = t.copy()
    for event in reversed(view.deal_events()):
        if isinstance(event, Moved):
            if event.source is STOCK and not t[REDEALS]:
                return
            if event.target is STOCK:  # A redeal.
                if t[REDEALS] == 1:
                    return
                t[REDEALS] -= 1
                t.draw(STOCK, WASTE, len(t[STOCK]))
            else:
                t.values[event.target] = t[event.target][: -len(event.cards)]
                t.values[event.source] = t[event.source] + event.cards
        elif isinstance(event, Acted):
            t[MOVES] -= 1
            t[SCORE[0]] = t.game.progress(t)
            yield t.copy()
