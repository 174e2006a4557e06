"""Turning a decision's figures into advice."""

from collections.abc import Iterable, Mapping

from brelan.bots.advice import Advice, Rated
from brelan.bots.banking.steady.stakes import haggle
from brelan.bots.search import Expert
from brelan.kernel import Move
from brelan.kernel.table import G


class Reckoner(Expert[G]):
    """An expert who works a decision out, and does not search."""

    def named(self, verb: str) -> Move:
        """The first legal move with a verb; for a stake, that is the least."""
        return next(move for move in self.view.legal_moves() if move.verb == verb)

    def bid(self, worth: float) -> Move:
        """Halving the gap to what a lot is worth keeps an auction short."""
        move = haggle(self.view, worth)
        return move if isinstance(move, Move) else self.named(move)

    def with_also(self, moves: Iterable[Move]) -> list[Move]:
        return list(dict.fromkeys([*moves, *filter(None, [self.also])]))


def up_to(wish: float, moves: Iterable[Move]) -> Move:
    """The greatest of some stakes that is within a wish; failing that, the least."""
    stakes = sorted(moves, key=lambda move: move.amount)
    return next((move for move in reversed(stakes) if move.amount <= wish), stakes[0])


def best(values: Mapping[Move, float]) -> Move:
    return max(values, key=values.__getitem__)


def rated(
    move: Move, values: Mapping[Move, float], reason: str, unit: str, *, exact: bool = False
) -> Advice:
    others = sorted((other for other in values if other != move), key=lambda m: -values[m])
    return Advice(tuple(Rated(m, values[m] or 0.0) for m in (move, *others)), reason, unit, exact)


def unrated(move: Move, reason: str) -> Advice:
    return Advice((Rated(move),), reason)


def percent(share: float) -> str:
    """Without its sign, and with a decimal where the figure is small."""
    return f"{abs(share):.{int(abs(share) < 0.095)}%}"


def outlook(edge: float) -> str:
    """What a stake does in the long run, as the end of a sentence."""
    return f"{'gains' if edge > 0 else 'loses'} {percent(edge)} of the stake"
