"""The chance of drawing the cards that a meld needs, where there are several copies of each."""

from functools import cache
from math import comb


@cache
def odds(wanted: int, copies: int, percent: int) -> tuple[float, float]:
    """The chance of so many of some copies, each with a given chance; and the mean excess."""
    p = percent / 100
    chances = {n: comb(copies, n) * p**n * (1 - p) ** (copies - n) for n in range(copies + 1)}
    enough = [(chance, n - wanted) for n, chance in chances.items() if n >= wanted]
    return sum(chance for chance, _ in enough), sum(chance * over for chance, over in enough)
