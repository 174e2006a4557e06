"""Advice, from the estimates that the rummy experts make."""

from collections.abc import Mapping

from brelan.bots.advice import Advice, Rated
from brelan.kernel import Move


def best_of(values: Mapping[Move, float]) -> Move:
    return max(values, key=values.__getitem__)


def plainly(move: Move, reason: str) -> Advice:
    return Advice((Rated(move),), reason)


def ranked(values: Mapping[Move, float], reason: str) -> Advice:
    """Moves from the best down, each rated against the best."""
    best, order = max(values.values()), sorted(values, key=lambda move: -values[move])
    rated = tuple(Rated(move, values[move] - best) for move in order)
    return Advice(rated, reason, "points against the best move")
