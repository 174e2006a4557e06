"""Baccarat's mixed equilibrium from a full shoe: each side's draws, and their expected values.

A *signal* is what the banker sees of a punters' hand: its third card's pips, `stood` or `natural`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import Any, TypeAlias

from brelan.bots.banking.steady.baccarat import DRAWS_ON_FIVE

Hand: TypeAlias = tuple[int, int]
Points: TypeAlias = list[float]  # By final point: its joint chance with the signal.

STOOD, NATURAL = "stood", "natural"
SIGNALS = (*map(str, range(10)), STOOD, NATURAL)
STEPS = 10  # The right hand's share of the stakes is solved for in tenths.
_HANDS = list(combinations_with_replacement(range(10), 2))


@lru_cache(maxsize=16)
def chemin_de_fer(packs: int) -> dict[str, Any]:
    from brelan.analysis.solve.baccarat import chemin_de_fer

    return chemin_de_fer("B3", packs)


@lru_cache(maxsize=STEPS)
def banque(steps: int) -> dict[str, Any]:
    """The solution with `steps` tenths of the stakes on the right hand, which is the lighter."""
    from brelan.analysis.solve.baccarat import baccarat_banque

    return baccarat_banque(Fraction(steps, STEPS))


def banque_punter(share: float, right: bool) -> float:
    """The chance of drawing on 5, for a hand with this share of the stakes.

    The solution correlates the two punters. They cannot confer, so each plays his marginal.
    """
    steps = round(share * STEPS)
    place = 2 * steps > STEPS or (2 * steps == STEPS and not right)
    plans = banque(min(steps, STEPS - steps))["players"]
    return float(sum(p for plan, p in plans.items() if plan.split(",")[place] == "draw"))


def banque_banker(share: float, made: int, right: str, left: str) -> float:
    """The chance that the banker draws, when the right hand has this share of the stakes."""
    steps = round(share * STEPS)
    if 2 * steps > STEPS:
        steps, right, left = STEPS - steps, left, right
    return float(banque(steps)["banker"][str(made)][right].get(left, 0))


def name(hand: Hand) -> str:
    return f"{hand[0]},{hand[1]}"


def shoe(packs: int | None, out: Iterable[int] = ()) -> list[float]:
    """The chance of each count of pips. With no `packs`, cards are replaced."""
    left = [(16 if pips == 0 else 4) * (packs or 1) for pips in range(10)]
    for pips in out if packs else ():
        left[pips] -= 1
    return [max(n, 0) / sum(left) for n in left]


def hands(packs: int | None, out: Sequence[int] = ()) -> dict[Hand, float]:
    first = shoe(packs, out)
    second = [shoe(packs, (*out, pips)) for pips in range(10)]
    return {(a, b): first[a] * second[a][b] * (1 + (a != b)) for a, b in _HANDS}


def punters_points(
    signal: str, on_five: Callable[[Hand], float], packs: int | None = None, out: Sequence[int] = ()
) -> Points:
    """The joint chance of a signal and each final point. `out` must hold any third card."""
    points, third = [0.0] * 10, int(signal) if signal.isdigit() else None
    for hand, chance in hands(packs, out).items():
        made = sum(hand) % 10
        draws = on_five(hand) if made == 5 else float(made < 5)
        if (made > 7) != (signal == NATURAL):
            continue
        if third is None:
            points[made] += chance * (1 - draws)
        else:
            points[(made + third) % 10] += chance * draws * shoe(None)[third]
    return points


def bankers_gains(
    points: Points, signal: str, made: int, cards: Sequence[float]
) -> tuple[float, float]:
    """The expected gain from standing and from drawing, weighted by the signal's chance."""
    if signal == NATURAL:
        return -sum(points), -sum(points)
    against = [sum(points[:mine]) - sum(points[mine + 1 :]) for mine in range(10)]
    return against[made], sum(cards[pips] * against[(made + pips) % 10] for pips in range(10))


def punters_gain(his: int, made: int, draws: float, cards: Sequence[float]) -> float:
    """The expected gain on a final point, against a banker who draws with chance `draws`."""
    fates = [(his > banks) - (his < banks) for banks in range(10)]
    drawn = sum(cards[pips] * fates[(made + pips) % 10] for pips in range(10))
    return draws * drawn + (1 - draws) * fates[made]


@lru_cache(maxsize=32)
def signals(on_five: float = DRAWS_ON_FIVE) -> Mapping[str, Points]:
    return {signal: punters_points(signal, lambda hand: on_five) for signal in SIGNALS}


@lru_cache(maxsize=128)
def edge(share: float) -> float:
    """A punter's expectation on a hand with this share of the stakes, against the best response.

    The banker plays against the heavier hand, so a much lighter one is worth backing.
    """
    cards, seen, gain = shoe(None), signals(), 0.0
    chances = {signal: sum(points) for signal, points in seen.items()}
    totals = [0.0] * 10
    for hand, chance in hands(None).items():
        totals[sum(hand) % 10] += chance
    for made, chance in enumerate(totals):
        if made > 7:
            gain += chance * (sum(totals[made + 1 :]) - sum(totals[:made]))
            continue
        gains = {signal: bankers_gains(seen[signal], signal, made, cards) for signal in SIGNALS}
        for ours, other in product(SIGNALS, SIGNALS):
            here = [each * chances[other] for each in gains[ours]]
            there = [each * chances[ours] for each in gains[other]]
            draws = share * (here[1] - here[0]) + (1 - share) * (there[1] - there[0]) > 0
            gain -= chance * here[draws]
    return gain
