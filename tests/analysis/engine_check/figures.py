"""A figure that `brelan.odds` gives, beside what play through the engine makes of it."""

from math import inf, log, sqrt
from statistics import fmean, pvariance
from typing import NamedTuple

MOST_ERRORS = 4  # One sound figure in 16,000 strays further.


class Figure(NamedTuple):
    name: str
    claimed: float
    played: float
    deals: int
    errors: float  # How many standard errors part the two.

    def __str__(self):
        found = f"odds {self.claimed:+.4f}, play {self.played:+.4f}"
        return f"{self.name}: {found} in {self.deals:,} deals, {self.errors:.1f} standard errors"


def mean(name, claimed, results, samples=inf):
    """A z-test. `samples` is how many deals the claim itself rests on."""
    claimed, played, n = float(claimed), fmean(results), len(results)
    # The second term allows for a result too rare to have come up.
    error = sqrt(pvariance(map(float, results)) * (1 / n + 1 / samples) + 1 / min(n, samples) ** 2)
    return Figure(name, claimed, played, n, abs(played - claimed) / error)


def chance(name, claimed, happened, samples=inf):
    """A likelihood-ratio test, which holds for rare events as a z-test does not."""
    if samples < inf:
        return mean(name, claimed, happened, samples)
    claimed, hits, n = float(claimed), sum(happened), len(happened)
    cells = [(k, n * p) for k, p in ((hits, claimed), (n - hits, 1 - claimed)) if k]
    g = 2 * sum(k * log(k / expected) if expected else inf for k, expected in cells)
    return Figure(name, claimed, hits / n, n, sqrt(max(g, 0)))


def shares(report, won, keys=("win", "split")):
    """A report's `chance`, against the share of the pot won in each deal."""
    claimed, samples = report["chance"], report.get("samples", inf)
    happened = {"win": [s == 1 for s in won], "split": [0 < s < 1 for s in won]}
    yield mean("share", claimed["share"], won, samples)
    yield from (chance(key, claimed[key], happened[key], samples) for key in keys)


def classes(report, names):
    """A report's `hands`, against the class of each hand dealt."""
    counts = report["hands"]
    for name in sorted({*counts, *names}):
        claimed = counts.get(name, 0) / sum(counts.values())
        yield chance(name, claimed, [each == name for each in names])


def all_but(game, cards):
    """The codes of a game's cards, less one of each of some."""
    left = game.pack.text(game.pack.cards).split()
    for card in cards:
        left.remove(card)
    return left


def shuffled(rng, cards):
    return rng.sample(cards, len(cards))
