"""A hand's chances, from what its seat can see."""

import random
from collections.abc import Mapping
from typing import Any

from brelan.analysis.endings import Sight, equity
from brelan.kernel import Table, View, Zone
from brelan.kernel.events import Moved
from brelan.mechanics.betting import Vying
from brelan.mechanics.dealing import MUCK
from brelan.mechanics.pots import LIVE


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


def sight_of(view: View[Any]) -> Sight:
    return Sight(view.table, own_seat(view), unseen_cards(view))


def chance_of_winning(
    view: View[Vying[Any]], rng: random.Random, sizes: Mapping[Zone, int], trials: int = 0
) -> float:
    return equity(sight_of(view), rng, sizes, trials)
