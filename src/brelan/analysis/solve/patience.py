"""A verdict on a patience with every card known, and a winning line played through the rules."""

import time
from typing import TYPE_CHECKING, Any

from brelan.analysis.solve import betrothal
from brelan.games.patience._columns import ColumnPatience
from brelan.games.patience.betrothal import Betrothal
from brelan.games.patience.big_forty import BigForty
from brelan.kernel import Move, Table
from brelan.kernel.state import State
from brelan.mechanics.patience import MOST_MOVES, MOVES

if TYPE_CHECKING:
    from brelan.analysis.solve.frontier import Found, Words
    from brelan.analysis.solve.one_pack import OnePack
    from brelan.analysis.solve.two_packs import TwoPacks


def solve_patience(state: State, seconds: float, megabytes: int) -> dict[str, Any]:
    """Decide a position. The state is left as it was."""
    game, state = state.game, state.copy()
    t, moves = state._table, []
    allowed = (game.options.move_limit or MOST_MOVES) - t[MOVES]
    outcome, positions = "lost", None
    if isinstance(game, Betrothal):
        start = time.thread_time()
        line = betrothal.shortest_line(game, t)
        if line is not None and len(line) <= allowed:
            outcome, moves = "won", line
            for move in moves:
                state.apply(move)
    else:
        assert isinstance(game, ColumnPatience)
        coding = _coding(game, t)
        start = time.thread_time()
        found = _search(coding, start + seconds, megabytes, allowed)
        outcome, positions = found.outcome, found.positions
        for card, key in found.line:
            moves.append(str(_move_to(state, coding, card, key)))
            state.apply(moves[-1])
    if game.winners(state._table):
        outcome = "won"  # Also when it was won already.
    elif outcome == "won":
        raise RuntimeError("The solver's line does not win.")
    decided = outcome in ("won", "lost")
    return {
        "verdict": outcome if decided else "unknown",
        "moves": moves,
        "positions": positions,
        "seconds": time.thread_time() - start,
        "limits": {"seconds": seconds, "megabytes": megabytes},
        "stopped_by": None if decided else outcome,
    }


def _coding(game: ColumnPatience[Any], t: Table[Any]) -> "OnePack | TwoPacks":
    """The game's own form of position, with its code compiled, so that the clock omits that."""
    from brelan.analysis.solve import frontier, one_pack, two_packs

    coding = (
        two_packs.TwoPacks(game, t) if isinstance(game, BigForty) else one_pack.OnePack(game, t)
    )
    frontier.explore(coding.puzzle, float("inf"), megabytes=1, move_limit=1)
    return coding


def _search(coding: "OnePack | TwoPacks", deadline: float, megabytes: int, allowed: int) -> "Found":
    from brelan.analysis.solve.frontier import Found, explore

    if allowed < 1:
        return Found("lost", 1, [])
    # Counting moves makes a search go back over its ground, so first try without.
    limited = coding.game.options.move_limit is not None
    spare = (deadline - time.thread_time()) / 2 if limited else 0
    first = explore(coding.puzzle, deadline - spare, megabytes)
    undecided = first.outcome in ("time", "memory")
    if len(first.line) <= allowed and not (limited and undecided):
        return first
    second = explore(coding.puzzle, deadline, megabytes, allowed)
    return second._replace(positions=first.positions + second.positions)


def _move_to(state: State, coding: "OnePack | TwoPacks", card: int, key: "Words") -> Move:
    """The legal move that makes a position. Moves of the card named are tried first."""
    moves = (move for move in state.legal_moves() if move.verb != "resign")
    name = state.game.pack.codes[card] if card else ""
    for move in sorted(moves, key=lambda move: move[5:7] != name):
        t = state._table.copy()
        coding.game.make(t, move)
        if coding.key(t).tobytes() == key.tobytes():
            return move
    raise RuntimeError("The solver made a move that the rules do not allow.")
