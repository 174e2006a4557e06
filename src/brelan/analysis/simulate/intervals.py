"""Means and Student's t intervals at 95%, from integer sums that merge in any order."""

import math
from operator import add
from statistics import NormalDist

from msgspec import Struct
from msgspec.structs import astuple

_Z = NormalDist().inv_cdf(0.975)


def _central(angle: float, freedom: int) -> float:
    """The chance that Student's t is within `sqrt(freedom) * tan(angle)` of zero."""
    cosine, odd = math.cos(angle), freedom % 2
    term, series = cosine**odd, 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cosine**2 * (power + 1) / (power + 2)
    series *= math.sin(angle)
    return (angle + series) * 2 / math.pi if odd else series


def t95(freedom: int) -> float:
    """The 97.5% quantile of Student's t, by bisection, or by a series for a large sample."""
    if freedom > 1000:
        return _Z + (_Z**3 + _Z) / (4 * freedom)
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _central(middle, freedom) < 0.95 else (low, middle)
    return math.sqrt(freedom) * math.tan(low)


class Moments(Struct, frozen=True):
    """Sums for a ratio estimator under cluster sampling. The games on one deal are one group."""

    groups: int = 0
    size: int = 0
    total: int = 0
    size_squares: int = 0
    products: int = 0
    squares: int = 0

    @classmethod
    def of_group(cls, total: int, size: int) -> "Moments":
        return cls(1, size, total, size * size, size * total, total * total)

    @classmethod
    def of_singles(cls, number: int, total: int, squares: int, unit: int = 1) -> "Moments":
        """Independent values, each a group of its own, given as multiples of 1/`unit`."""
        return cls(number, number * unit, total, number * unit * unit, total * unit, squares)

    def __add__(self, other: "Moments") -> "Moments":
        return Moments(*map(add, astuple(self), astuple(other)))

    def estimate(self) -> dict[str, float | None]:
        """The mean, and the interval's half-width, which takes two groups at least."""
        groups, size, total = self.groups, self.size, self.total
        if groups < 2:
            return {"mean": total / size if groups else None, "ci95": None}
        # The sum of (a group's total - its size * the mean)², times size² to keep it whole.
        spread = (
            self.squares * size**2 - 2 * self.products * total * size + self.size_squares * total**2
        )
        variance = spread * groups / ((groups - 1) * size**4)
        return {"mean": total / size, "ci95": t95(groups - 1) * math.sqrt(variance)}
