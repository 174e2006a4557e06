"""Betty Hutton."""

from collections.abc import Sequence
from typing import Annotated

from brelan.games.poker.parts.stud import SEVEN_CARD, Stud
from brelan.rules import ACE, About, LimitOptions


class BettyHuttonOptions(LimitOptions, frozen=True, kw_only=True):
    wild_ranks: Annotated[
        tuple[int, ...], About("The wild ranks; 11 is the jack and 14 the ace.", 2, ACE)
    ] = (5, 9)


class BettyHutton(Stud[BettyHuttonOptions]):
    id = "betty-hutton"
    name = "Betty Hutton"
    summary = "Seven-card stud with fives and nines wild."
    confidence = "reconstructed"
    seats = range(2, 8)
    usual_seats = 5
    option_type = BettyHuttonOptions
    streets = SEVEN_CARD

    def wild_ranks(self) -> Sequence[int]:
        return sorted(set(self.options.wild_ranks))
