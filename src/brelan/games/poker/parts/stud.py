"""Stud: cards are dealt down and up, and the best hand showing speaks first."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from brelan.games.poker.parts.streets import Poker
from brelan.kernel import EVERYONE, OWNER, Cards, Table, Zone
from brelan.mechanics.betting import BIG, SMALL, Street
from brelan.mechanics.betting_round import BettingOptionsT
from brelan.mechanics.poker_hands import Value
from brelan.mechanics.pots import LIVE

HOLE = Zone("hole", "front", "row", seen=OWNER, group="cards")
UP = Zone("up", "front", "row", seen=EVERYONE, group="cards", layer=1)

_LATER = (Street((UP,), SMALL), Street((UP,), BIG), Street((UP,), BIG))
FIVE_CARD = (Street((HOLE, UP), SMALL), *_LATER)
SEVEN_CARD = (Street((HOLE, HOLE, UP), SMALL), *_LATER, Street((HOLE,), BIG))


class Stud(Poker[BettingOptionsT]):
    def make_streets(self) -> Sequence[Street]:
        return FIVE_CARD

    def first_to_bet(self, t: Table[Any]) -> int:
        values = [self.showing(t, seat) for seat in t[LIVE]]
        return t[LIVE][values.index(max(values))]

    def showing(self, t: Table[Any], seat: int) -> Value:
        """The value of a seat's exposed cards."""
        return self.cached_value(t[UP[seat]])

    @cached_property
    def cached_value(self) -> Callable[[Cards], Value]:
        """As `value`. Every street ranks every hand showing, and the early ones recur."""
        return lru_cache(maxsize=4096)(self.value)
