"""Monte Carlo equity: a seat's chances, found by finishing a deal of poker at random."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from brelan.kernel import Table, Zone
from brelan.kernel.cards import HIDDEN
from brelan.mechanics.betting import Vying
from brelan.mechanics.pots import LIVE

HANDS_SAMPLED = 150  # Shared among the live seats, which keeps a decision to a few milliseconds.


class Knowledge(NamedTuple):
    """The table as a seat sees it, and the cards that may yet appear, sorted."""

    table: Table[Any]
    seat: int
    unseen: list[int]


def full_hands(t: Table[Vying[Any]]) -> dict[Zone, int]:
    """The live hands' zones and the board, at the sizes that the streets will give them."""
    sizes = Counter(t.game.dealt_to)
    board = Counter(zone for street in t.game.streets for zone in street.board)
    return {zone[seat]: size for zone, size in sizes.items() for seat in t[LIVE]} | board


def runouts(
    known: Knowledge, rng: random.Random, sizes: Mapping[Zone, int], trials: int = 0
) -> Iterator[Table[Any]]:
    """Random completions, each zone filled to its size. The same table is reused for each."""
    t, gaps, needed = known.table.copy(), [], 0
    for zone, size in sizes.items():
        shown = b"" if HIDDEN in t[zone] else t[zone]
        if (short := size - len(shown)) > 0:
            gaps.append((zone, shown, needed, needed + short))
            needed += short
    # A full table can need more cards than are unseen, so some may repeat.
    pool = known.unseen * (1 + needed // len(known.unseen))
    cards, chance = b"", rng.random
    for _ in range((trials or HANDS_SAMPLED // len(t[LIVE])) if needed else 1):
        if len(cards) < needed:
            cards = bytes(sorted(pool, key=lambda _: chance()))
        for zone, shown, start, end in gaps:
            t.values[zone] = shown + cards[start:end]
        cards = cards[needed:]
        yield t


def share_of(seat: int, winners: list[int]) -> float:
    return (seat in winners) / len(winners)


def equity(
    known: Knowledge, rng: random.Random, sizes: Mapping[Zone, int], trials: int = 0
) -> float:
    """The seat's share of the pot, if all stayed to a showdown holding any cards at all."""
    tables = runouts(known, rng, sizes, trials)
    shares = [share_of(known.seat, t.game.best_of(t, t[LIVE])) for t in tables]
    return sum(shares) / len(shares)
