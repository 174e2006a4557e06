"""The level `steady`: a rule-based policy for each game."""

import random
from collections.abc import Callable
from typing import Any, TypeAlias

from brelan.bots.registry import registry_for
from brelan.games.registry import Registry
from brelan.kernel import Move, View

Policy: TypeAlias = Callable[[View[Any], random.Random], str]
"""Gives a legal move: a `Move`, or the exact text of one in `legal_moves()`."""

_policies: Registry[Policy] = registry_for("steady")
register_steady = _policies.register
policy_for = _policies.find


def choose(policy: Policy | None, view: View[Any], rng: random.Random) -> Move:
    """A policy's move; a random one, where there is no policy."""
    moves = view.legal_moves()
    if len(moves) == 1:
        return moves[0]
    if policy is None:
        return rng.choice(moves)
    move = policy(view, rng)
    return move if isinstance(move, Move) else moves[moves.index(move)]
