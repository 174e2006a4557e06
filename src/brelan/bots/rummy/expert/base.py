"""How a rummy expert decides: a reckoning ranks the moves, and the search settles the doubts."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from brelan.bots.advice import Advice, Rated
from brelan.bots.search import Expert
from brelan.kernel import Move
from brelan.kernel.table import G

_SHORT_LIST = 3


class RummyExpert(Expert[G]):
    """The reckoning's first choice stands in for steady's, so only a clear lead overrules it."""

    batch, doubt = 12, 1.5
    close: ClassVar[float]  # A move reckoned within so many points of the first is tried too.

    def reckon(self) -> Advice:
        raise NotImplementedError

    def advise(self) -> Advice:
        self.reckoned = self.reckon()
        return self.search() if self.is_in_doubt() else self.reckoned

    def is_in_doubt(self) -> bool:
        return self.also not in (None, self.steady()) or bool(self.short_list)

    def steady(self) -> Move:
        return self.reckoned.move

    def candidates(self, steady: Move) -> Sequence[Move]:
        return self.short_list

    @cached_property
    def short_list(self) -> list[Move]:
        return [move for move in self.alternatives(self.steady()) if move != self.steady()]

    def alternatives(self, first: Move) -> Sequence[Move]:
        """The moves that may be better than the reckoning's."""
        others = self.reckoned.moves[1:_SHORT_LIST] if self.is_critical() else ()
        return [each.move for each in others if (each.value or 0) > -self.close]

    def is_critical(self) -> bool:
        """Whether playouts can tell close moves apart. With much luck to come, they cannot."""
        return True

    def reason(self, move: Move) -> str:
        return self.reckoned.reason if move == self.steady() else self.second_thought(move)

    def second_thought(self, move: Move) -> str:
        """Why a move is better than the reckoning's."""
        raise NotImplementedError

    def moves(self, *verbs: str) -> list[Move]:
        return [move for move in self.view.legal_moves() if move.verb in verbs]


def best_of(values: Mapping[Move, float]) -> Move:
    return max(values, key=values.__getitem__)


def plainly(move: Move, reason: str) -> Advice:
    return Advice((Rated(move),), reason)


def ranked(values: Mapping[Move, float], reason: str) -> Advice:
    """Moves from the best down, each rated against the best."""
    best, order = max(values.values()), sorted(values, key=lambda move: -values[move])
    rated = tuple(Rated(move, values[move] - best) for move in order)
    return Advice(rated, reason, "points against the best move")
