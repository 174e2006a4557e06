"""Monte Carlo equity: a seat's chances, found by finishing a deal of poker at random."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from brelan.games.poker.parts.stud import Stud
from brelan.kernel import Table, Zone
from brelan.kernel.cards import HIDDEN
from brelan.mechanics.pots import LIVE

HANDS_TRIED = 150  # Shared among the live seats, which keeps a decision to a few milliseconds.


class Sight(NamedTuple):
    """What a seat goes by: the table as it sees it, and in order the cards that may yet appear."""

    table: Table[Any]
    seat: int
    unseen: list[int]


def full_hands(t: Table[Stud[Any]]) -> dict[Zone, int]:
    """The live hands' zones at the sizes they will reach."""
    sizes = Counter(zone for street in t.game.streets() for zone in street.cards)
    return {zone[seat]: size for zone, size in sizes.items() for seat in t[LIVE]}


def endings(
    sight: Sight, rng: random.Random, sizes: Mapping[Zone, int], trials: int = 0
) -> Iterator[Table[Any]]:
    """One table over and over, with unseen cards making each zone up to its size."""
    t, gaps, needed = sight.table.copy(), [], 0
    for zone, size in sizes.items():
        known = b"" if HIDDEN in t[zone] else t[zone]
        if (short := size - len(known)) > 0:
            gaps.append((zone, known, needed, needed + short))
            needed += short
    # A full table can want more cards than there are.
    pool = sight.unseen * (1 + needed // len(sight.unseen))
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


def equity(sight: Sight, rng: random.Random, sizes: Mapping[Zone, int], trials: int = 0) -> float:
    """The seat's share of the pot, if all stayed to a showdown holding any cards at all."""
    tables = endings(sight, rng, sizes, trials)
    shares = [share_of(sight.seat, t.game.best_of(t, t[LIVE])) for t in tables]
    return sum(shares) / len(shares)
