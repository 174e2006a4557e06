"""The stud frames: cards dealt down and up, with a betting round after each street."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from msgspec import Struct

from brelan.kernel import EVERYONE, OWNER, STOCK, Cards, Script, Step, Table, Zone, do
from brelan.kernel.cards import RANK_PLURALS, standard
from brelan.kernel.words import listing
from brelan.mechanics.betting import BettingOptionsT, Vying
from brelan.mechanics.dealing import zones_at
from brelan.mechanics.poker_hands import Value, high
from brelan.mechanics.pots import CHIPS_OF, LIVE
from brelan.scene import Notes

HOLE = Zone("hole", "front", "row", seen=OWNER, group="cards")
UP = Zone("up", "front", "row", seen=EVERYONE, group="cards", layer=1)
_CARDS_OF = tuple((HOLE[seat], UP[seat]) for seat in range(len(CHIPS_OF)))
GOT = "{who} got {cards}."
SMALL, BIG = 0, 1  # Which of a game's `limits`.


class Street(Struct, frozen=True):
    """The zones that each get a card, in order, and the limit for the round that follows."""

    cards: tuple[Zone, ...]
    limit: int


_LATER = (Street((UP,), SMALL), Street((UP,), BIG), Street((UP,), BIG))
FIVE_CARD = (Street((HOLE, UP), SMALL), *_LATER)
SEVEN_CARD = (Street((HOLE, HOLE, UP), SMALL), *_LATER, Street((HOLE,), BIG))


class Stud(Vying[BettingOptionsT]):
    def wild_ranks(self) -> Sequence[int]:
        return ()

    @cached_property
    def wild(self) -> frozenset[int]:
        return frozenset(standard(self.wild_ranks()))

    def streets(self) -> Sequence[Street]:
        return FIVE_CARD

    @cached_property
    def street_steps(self) -> tuple[Step, ...]:
        return tuple(
            do(self.street, each.cards, self.limits[each.limit]) for each in self.streets()
        )

    @cached_property
    def value_showing(self) -> Callable[[Cards], Value]:
        """As `value`, remembering the few hands that the early streets can show."""
        return lru_cache(maxsize=4096)(self.value)

    def deal(self, t: Table[Any]) -> Script:
        return self.ante_up, *self.street_steps, self.showdown

    def street(self, t: Table[Any], zones: Sequence[Zone], limit: int) -> Script:
        live = t.values[LIVE]
        for zone in zones:
            if zone.ordered:
                t.lay_each(STOCK, zones_at(zone, live), GOT if zone is UP else "")
            else:
                for seat in live:
                    t.draw(STOCK, zone[seat])
        return self.bet_on_street(t, limit)

    def bet_on_street(self, t: Table[Any], limit: int) -> Script:
        return self.bet(t, limit, self.best_showing(t))

    def best_showing(self, t: Table[Any]) -> int:
        live = t[LIVE]
        values = [self.showing(t, seat) for seat in live]
        return live[values.index(max(values))]

    def showing(self, t: Table[Any], seat: int) -> Value:
        """The value of a seat's exposed cards."""
        return self.value_showing(t.values[_CARDS_OF[seat][1]])

    def value(self, cards: Cards) -> Value:
        return high(cards, self.wild)

    def zones_of(self, seat: int) -> Sequence[Zone]:
        return _CARDS_OF[seat]

    def describe(self, t: Table[Any], notes: Notes) -> None:
        if ranks := self.wild_ranks():
            notes.fact("Wild", listing(RANK_PLURALS[rank] for rank in ranks).capitalize())
        super().describe(t, notes)
