"""The stud frames: cards dealt down and up, with a betting round after each street."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from brelan.kernel import EVERYONE, OWNER, STOCK, Cards, Notes, Script, Table, Zone, do
from brelan.mechanics.betting import LimitOptionsT, Vying
from brelan.mechanics.dealing import MUCK, draw_or_restock
from brelan.mechanics.poker_hands import Value, high
from brelan.mechanics.pots import LIVE

HOLE = Zone("hole", "front", "row", seen=OWNER, group="cards")
UP = Zone("up", "front", "row", seen=EVERYONE, group="cards", layer=1)
COMMON = Zone("common", "board", "row", seen=EVERYONE, label="Common card")


class Street(Struct, frozen=True):
    """The zones that each get a card, in order, and the limit for the round that follows."""

    cards: tuple[Zone, ...]
    limit: Literal["small", "big"]


_UP_SMALL, _UP_BIG = Street((UP,), "small"), Street((UP,), "big")
FIVE_CARD = (Street((HOLE, UP), "small"), _UP_SMALL, _UP_BIG, _UP_BIG)
SEVEN_CARD = (
    Street((HOLE, HOLE, UP), "small"),
    _UP_SMALL,
    _UP_BIG,
    _UP_BIG,
    Street((HOLE,), "big"),
)


class Stud(Vying[LimitOptionsT]):
    wild: frozenset[int] = frozenset()

    def streets(self) -> Sequence[Street]:
        return SEVEN_CARD

    def deal(self, t: Table[Any]) -> Script:
        streets = (do(self.street, street) for street in self.streets())
        return (self.ante_up, *streets, self.showdown)

    def street(self, t: Table[Any], street: Street) -> Script:
        limit = self.options.small_bet if street.limit == "small" else self.options.big_bet
        if len(t[STOCK]) + len(t[MUCK]) < len(t[LIVE]):
            draw_or_restock(t, COMMON, says="The pack ran short, so {cards} was turned for all.")
            return (do(self.bet_on_street, limit),)
        cards = (do(self.deal_card, zone[seat]) for zone in street.cards for seat in t[LIVE])
        return (*cards, do(self.bet_on_street, limit))

    def deal_card(self, t: Table[Any], zone: Zone) -> Script:
        draw_or_restock(t, zone)
        return None

    def bet_on_street(self, t: Table[Any], limit: int) -> Script:
        return self.bet(t, limit, max(t[LIVE], key=lambda seat: self.showing(t, seat)))

    def showing(self, t: Table[Any], seat: int) -> Value:
        """The value of a seat's exposed cards. The best speaks first."""
        return self.value(t[UP[seat]] + t[COMMON])

    def value(self, cards: Cards) -> Value:
        return high(cards, self.wild)

    def zones_of(self, seat: int) -> Sequence[Zone]:
        return HOLE[seat], UP[seat]

    def cards_of(self, t: Table[Any], seat: int) -> Cards:
        return super().cards_of(t, seat) + t[COMMON]

    def describe(self, t: Table[Any], notes: Notes) -> None:
        super().describe(t, notes)
        notes.fact("Limits", f"{self.options.small_bet} and {self.options.big_bet}")
