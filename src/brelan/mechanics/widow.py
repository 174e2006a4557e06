"""The widow: take up spare cards, then discard as many."""

from typing import Any

from brelan.kernel import HAND, STOCK, Script, Table, Zone, count, do
from brelan.mechanics.dealing import Discard

WIDOW = Zone("widow", "board", "packet", label="Widow")


def deal_widow(t: Table[Any], cards: int) -> None:
    t.draw(STOCK, WIDOW, cards)


def take_up(t: Table[Any], seat: int, zone: Zone) -> int:
    """Add a zone's cards to a hand. Returns how many there were."""
    says = f"{{who}} took up the {zone.name}: {{cards}}."
    return len(t.move_all(zone, HAND[seat], says=says))


def exchange(t: Table[Any], seat: int, *zones: Zone) -> Script:
    cards = sum(take_up(t, seat, zone) for zone in zones)
    return Discard(seat, cards), do(tell_discards, seat, cards)


def tell_discards(t: Table[Any], seat: int, cards: int) -> None:
    t.say(f"@{seat} discarded {count(cards, 'card')}.")
