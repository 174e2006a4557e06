"""Fit the weights in the bridge bots' `trick_model.py` to double-dummy results, and test them.

    python benchmarks/bridge_tricks.py [DEALS]

Solving takes about a third of a second a deal.
"""

import argparse
import random

import numpy as np
from endplay.dds import calc_all_tables
from endplay.types import Deal, Denom, Player

from brelan.bots.bridge.expert.trick_model import Layout
from brelan.kernel.cards import RANK_LETTERS, STANDARD_PACK, SUITS, rank, suit

STRAINS = (Denom.clubs, Denom.diamonds, Denom.hearts, Denom.spades, Denom.nt)
BATCH = 30  # Deals. The solver limits the size of a batch.


def as_pbn(hand):
    high_first = sorted(hand, reverse=True)
    suits = ([RANK_LETTERS[rank(c)] for c in high_first if suit(c) == s] for s in SUITS[::-1])
    return ".".join(map("".join, suits))


def solved(deals):
    """For each deal, the tricks by strain and declarer."""
    for start in range(0, len(deals), BATCH):
        batch = [Deal("N:" + " ".join(map(as_pbn, d))) for d in deals[start : start + BATCH]]
        for table in calc_all_tables(batch):
            yield [[table[strain, player] for player in Player] for strain in STRAINS]


def report(deals, tables):
    layouts = [Layout([bytes(hand) for hand in deal]) for deal in deals]
    for name, strains in (("SUIT_WEIGHTS", SUITS), ("NO_TRUMP_WEIGHTS", (4,))):
        cases = [(side, strain) for side in (0, 1) for strain in strains]
        features = np.array([layout.features(*case) for layout in layouts for case in cases])
        tricks = np.array([np.mean(t[strain][side::2]) for t in tables for side, strain in cases])
        seen = len(tricks) * 2 // 3
        trial = np.linalg.lstsq(features[:seen], tricks[:seen])[0]
        errors = (features[seen:] @ trial).clip(0, 13) - tricks[seen:]
        print(name, "=", tuple(np.linalg.lstsq(features, tricks)[0].round(3).tolist()))
        print(f"  error on a third held out: {np.sqrt(np.mean(errors**2)):.2f} tricks (RMS)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", nargs="?", type=int, default=450)
    number, rng = parser.parse_args().deals, random.Random(100_000)
    if number < 3:
        parser.error("it takes at least 3 deals to hold a third of them out")
    packs = [rng.sample(list(STANDARD_PACK.cards), 52) for _ in range(number)]
    deals = [[pack[seat::4] for seat in range(4)] for pack in packs]
    report(deals, list(solved(deals)))


if __name__ == "__main__":
    main()
