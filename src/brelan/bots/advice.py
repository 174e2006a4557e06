"""The search's answer: its moves in order, their values, and a reason."""

from msgspec import Struct

from brelan.kernel import Move


class Rated(Struct, frozen=True):
    """A move and what it is worth, where that is known. `margin` is half of a 95% interval.

    `gap_margin` is the same for its gap from the advised move, where both met the same deals.
    """

    move: Move
    value: float | None = None
    margin: float = 0.0
    gap_margin: float | None = None


class Advice(Struct, frozen=True):
    """The move to make, then the alternatives from the best down.

    `reason` is one plain sentence. `unit` says what a value measures, as in "chips from this deal";
    more is always better. `exact` is true only if the values were worked out, not sampled or
    estimated.
    """

    moves: tuple[Rated, ...]
    reason: str
    unit: str = ""
    exact: bool = False

    @property
    def move(self) -> Move:
        return self.moves[0].move
