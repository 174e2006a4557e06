"""What the banking experts share: picking a move from calculated values, and rating the rest."""

from collections.abc import Iterable, Mapping

from brelan.bots.advice import Advice, Rated
from brelan.bots.banking.steady.stakes import bid_or_sell
from brelan.bots.search import Expert
from brelan.kernel import Move
from brelan.kernel.table import G


class AnalyticExpert(Expert[G]):
    """An expert that calculates expected values where it can, instead of searching."""

    def named(self, verb: str) -> Move:
        """The first legal move with a verb; for a stake, that is the least."""
        return next(move for move in self.view.legal_moves() if move.verb == verb)

    def bid(self, value: float) -> Move:
        move = bid_or_sell(self.view, value)
        return move if isinstance(move, Move) else self.named(move)

    def to_rate(self, moves: Iterable[Move]) -> list[Move]:
        """These moves, and any that the caller asked to have rated."""
        return list(dict.fromkeys([*moves, *filter(None, [self.also])]))


def up_to(limit: float, moves: Iterable[Move]) -> Move:
    """The greatest of some stakes that does not exceed `limit`; failing that, the least."""
    stakes = sorted(moves, key=lambda move: move.amount)
    return next((move for move in reversed(stakes) if move.amount <= limit), stakes[0])


def best(values: Mapping[Move, float]) -> Move:
    return max(values, key=values.__getitem__)


def rated(
    move: Move, values: Mapping[Move, float], reason: str, unit: str, *, exact: bool = False
) -> Advice:
    others = sorted((other for other in values if other != move), key=lambda m: -values[m])
    return Advice(tuple(Rated(m, values[m] or 0.0) for m in (move, *others)), reason, unit, exact)


def unrated(move: Move, reason: str) -> Advice:
    return Advice((Rated(move),), reason)
