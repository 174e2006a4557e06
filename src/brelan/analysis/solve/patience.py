"""A verdict on a patience with every card known, and a winning line played through the rules."""

import math
import sys
import time
from typing import TYPE_CHECKING, Any, NamedTuple

from brelan.analysis.solve import MEGABYTES, betrothal
from brelan.games.patience.betrothal import Betrothal
from brelan.games.patience.big_forty import BigForty
from brelan.games.patience.parts.columns import ColumnPatience
from brelan.kernel import Move, Table
from brelan.kernel.state import State
from brelan.mechanics.patience import MOST_MOVES, MOVES

if TYPE_CHECKING:
    from brelan.analysis.solve.frontier import Found, Outcome, Words
    from brelan.analysis.solve.one_pack import OnePack
    from brelan.analysis.solve.two_packs import TwoPacks


class Effort(NamedTuple):
    """Where a search gives up. Without `seconds`, it gives the same answer on any machine."""

    positions: int = sys.maxsize
    seconds: float = math.inf  # Of the thread's CPU time.
    megabytes: int = MEGABYTES


class Line(NamedTuple):
    outcome: "Outcome"  # A verdict, or the limit that was met.
    moves: list[str]  # Empty unless they win.
    positions: int  # How many were met; 0 in Betrothal, which needs no search.


def find_line(state: State[Any], effort: Effort) -> Line:
    """Search a patience from any position, with the moves that its limit has left.

    Hidden cards are read, so a player's helper must pass a sample of its view. The state is left
    as it was. A line need not be the shortest: follow it to the end, since searching afresh after
    each move can go round in circles.
    """
    game, t = state.table.game, state.table.copy()
    if state.is_over:
        return Line("won" if game.winners(t) else "lost", [], 1)
    allowed = (game.options.move_limit or MOST_MOVES) - t[MOVES]
    if isinstance(game, Betrothal):
        line = betrothal.shortest_line(game, t)
        return Line("won", line, 0) if line and len(line) <= allowed else Line("lost", [], 0)
    coding, moves = _coding(game, t), []
    found = _search(coding, effort, allowed)
    for card, key in found.line:
        move, t = _move_to(t, coding, card, key)
        moves.append(str(move))
    return Line(found.outcome, moves, found.positions)


def solve_patience(state: State[Any], seconds: float, megabytes: int) -> dict[str, Any]:
    """The keys of `brelan solve`. The state is left as it was."""
    if isinstance(state.game, ColumnPatience):
        find_line(state, Effort(positions=2))  # Compile first, so that the clock omits that.
    start, state = time.thread_time(), state.copy()
    line = find_line(state, Effort(seconds=seconds, megabytes=megabytes))
    for move in line.moves:
        state.apply(move)
    if line.outcome == "won" and not state.game.winners(state.table):
        raise RuntimeError("The solver's line does not win.")
    decided = line.outcome in ("won", "lost")
    return {
        "verdict": line.outcome if decided else "unknown",
        "moves": line.moves,
        "positions": line.positions or None,
        "seconds": time.thread_time() - start,
        "limits": {"seconds": seconds, "megabytes": megabytes},
        "stopped_by": None if decided else line.outcome,
    }


def _coding(game: ColumnPatience[Any], t: Table[Any]) -> "OnePack | TwoPacks":
    from brelan.analysis.solve import one_pack, two_packs

    return two_packs.TwoPacks(game, t) if isinstance(game, BigForty) else one_pack.OnePack(game, t)


def _search(coding: "OnePack | TwoPacks", effort: Effort, allowed: int) -> "Found":
    from brelan.analysis.solve.frontier import explore

    # Counting moves makes a search go back over its ground, so first try without.
    shares = 1 if coding.game.options.move_limit is None else 2
    positions, seconds, megabytes = effort
    start = time.thread_time()
    first = explore(coding.puzzle, positions // shares, start + seconds / shares, megabytes)
    decided = first.outcome in ("won", "lost")
    if len(first.line) <= allowed and (decided or shares == 1):
        return first
    positions -= first.positions
    second = explore(coding.puzzle, positions, start + seconds, megabytes, allowed)
    return second._replace(positions=first.positions + second.positions)


def _move_to(
    t: Table[Any], coding: "OnePack | TwoPacks", card: int, key: "Words"
) -> tuple[Move, Table[Any]]:
    """The legal move that makes a position, and the table after it."""
    game = coding.game
    moves = (move for offer in game.plays(t) for move in offer.moves(game.pack))
    name = game.pack.codes[card] if card else ""
    for move in sorted(moves, key=lambda move: move[5:7] != name):  # The card named goes first.
        after = t.copy()
        game.make(after, move)
        if coding.key(after).tobytes() == key.tobytes():
            return move, after
    raise RuntimeError("The solver made a move that the rules do not allow.")
