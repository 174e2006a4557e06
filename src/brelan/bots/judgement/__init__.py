"""How `steady` plays: a module, or a package of them, for each family of games."""

import random
from collections.abc import Callable
from typing import Any, TypeAlias

from brelan.bots.registry import Registry
from brelan.kernel import Move, View

Judge: TypeAlias = Callable[[View[Any], random.Random], str]
"""Gives a legal move: a `Move`, or the exact text of one in `legal_moves()`."""

_judges = Registry[Judge](__name__)
judges = _judges.enter
judge_of = _judges.find


def ruling(judge: Judge | None, view: View[Any], rng: random.Random) -> Move:
    """A judge's move; any legal one, where there is no judge."""
    moves = view.legal_moves()
    if len(moves) == 1:
        return moves[0]
    if judge is None:
        return rng.choice(moves)
    move = judge(view, rng)
    return move if isinstance(move, Move) else moves[moves.index(move)]
