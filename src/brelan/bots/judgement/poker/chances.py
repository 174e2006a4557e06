"""A hand's chances, found by finishing the deal at random."""

import random
from collections.abc import Iterator, Mapping
from typing import Any

from brelan.kernel import Table, View, Zone
from brelan.kernel.cards import HIDDEN
from brelan.kernel.events import Moved
from brelan.mechanics.betting import Vying
from brelan.mechanics.dealing import MUCK
from brelan.mechanics.pots import LIVE

HANDS_TRIED = 150  # Shared among the live seats, which keeps a decision to a few milliseconds.


def own_seat(view: View[Any]) -> int:
    assert view.seat is not None
    return view.seat


def unseen_cards(view: View[Any]) -> list[int]:
    """The cards that might yet appear: out of sight, and not seen to be thrown away."""
    cards = set(view.out_of_sight())
    if view.table[MUCK]:
        for event in view.deal_events():
            if isinstance(event, Moved) and event.target is MUCK:
                cards.difference_update(event.cards)
            elif isinstance(event, Moved) and event.source is MUCK:
                return sorted(view.out_of_sight())
    return sorted(cards)


def as_dealt(t: Table[Vying[Any]]) -> dict[Zone, int]:
    """The live hands' zones at their present sizes."""
    return {zone: len(t[zone]) for seat in t[LIVE] for zone in t.game.zones_of(seat)}


def endings(
    view: View[Any], rng: random.Random, sizes: Mapping[Zone, int], trials: int = 0
) -> Iterator[Table[Any]]:
    """One table over and over, with unseen cards making each zone up to its size."""
    t, pool, gaps, needed = view.table.copy(), unseen_cards(view), [], 0
    for zone, size in sizes.items():
        known = b"" if HIDDEN in t[zone] else t[zone]
        if (short := size - len(known)) > 0:
            gaps.append((zone, known, needed, needed + short))
            needed += short
    pool *= 1 + needed // len(pool)  # A full table can want more cards than there are.
    cards, chance = b"", rng.random
    for _ in range((trials or HANDS_TRIED // len(t[LIVE])) if needed else 1):
        if len(cards) < needed:
            cards = bytes(sorted(pool, key=lambda _: chance()))
        for zone, known, start, end in gaps:
            t.values[zone] = known + cards[start:end]
        cards = cards[needed:]
        yield t


def share_of(seat: int, winners: list[int]) -> float:
    return (seat in winners) / len(winners)


def chance_of_winning(
    view: View[Vying[Any]], rng: random.Random, sizes: Mapping[Zone, int], trials: int = 0
) -> float:
    """The seat's share of the pot, if all stayed to a showdown holding any cards at all."""
    seat, game = own_seat(view), view.game
    tables = endings(view, rng, sizes, trials)
    shares = [share_of(seat, game.best_of(t, t[LIVE])) for t in tables]
    return sum(shares) / len(shares)
