"""The exact equilibrium of a zero-sum game, by linear programming.

The punters' gain is a sum over the situations in which the banker draws or stands, so his 2^n pure
strategies need only n variables. HiGHS solves that linear program in floating point; the simplex
method in fractions, started from its answer, makes it exact; and best responses prove it.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

Vector = Sequence[int | Fraction]


class Payoffs(NamedTuple):
    """The punters' gains, times `scale`, with one entry for each of their choices."""

    groups: list[range]  # They make one choice from each group.
    standing: list[int]  # If the banker always stands.
    drawing: list[list[int]]  # What is added if he draws, for each of his situations.
    scale: int


class Equilibrium(NamedTuple):
    value: Fraction
    choices: list[Fraction]  # The chance of each of the punters' choices.
    draws: list[Fraction]  # The chance that the banker draws, in each situation.
    guaranteed: Fraction
    conceded: Fraction


def _dot(one: Vector, other: Vector) -> Fraction:
    return Fraction(sum(a * b for a, b in zip(one, other, strict=True) if a and b))


def guaranteed(payoffs: Payoffs, choices: Vector) -> Fraction:
    """The punters' expectation against the banker's best response."""
    draws = (_dot(choices, gains) for gains in payoffs.drawing)
    taken = sum(gain for gain in draws if gain < 0)
    return (_dot(choices, payoffs.standing) + taken) / payoffs.scale


def conceded(payoffs: Payoffs, draws: Vector) -> Fraction:
    """The expectation of the punters' best response."""
    gains = _gains(payoffs, draws)
    return Fraction(sum(max(gains[k] for k in group) for group in payoffs.groups), payoffs.scale)


def _gains(payoffs: Payoffs, draws: Vector) -> list[Fraction]:
    by_choice = zip(payoffs.standing, zip(*payoffs.drawing, strict=True), strict=True)
    return [standing + _dot(draws, drawing) for standing, drawing in by_choice]


def equilibrium(payoffs: Payoffs) -> Equilibrium:
    choices, draws = _make_exact(payoffs, *_estimate(payoffs))
    floor, ceiling = guaranteed(payoffs, choices), conceded(payoffs, draws)
    proper = all(sum(choices[k] for k in group) == 1 for group in payoffs.groups)
    if floor != ceiling or not proper or not all(0 <= p <= 1 for p in (*choices, *draws)):
        raise RuntimeError("The strategies found are not an equilibrium.")
    return Equilibrium(floor, choices, draws, floor, ceiling)


def _estimate(payoffs: Payoffs) -> tuple[list[int], list[int]]:
    """By HiGHS: the banker's likelier move in each situation, and the situations, closest first."""
    import highspy
    import numpy as np

    unit = payoffs.scale // 10_000 + 1  # Keeps the entries well above HiGHS's tolerances.
    drawing = np.array([[gain / unit for gain in gains] for gains in payoffs.drawing])
    situations, groups = len(drawing), len(payoffs.groups)
    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    highs.setOptionValue("output_flag", False)
    highs.addVars(situations, np.zeros(situations), np.ones(situations))
    for n, group in enumerate(payoffs.groups):
        highs.addVar(-np.inf, np.inf)
        highs.changeColCost(situations + n, 1)
        places = np.array([*range(situations), situations + n], np.int32)
        for k in group:
            row = np.append(-drawing[:, k], 1)
            highs.addRow(payoffs.standing[k] / unit, np.inf, len(row), places, row)
    highs.run()
    solution = highs.getSolution()
    assert len(solution.col_value) == situations + groups
    margins = np.abs(drawing @ solution.row_dual) / (np.abs(drawing).sum(axis=1) + 1e-300)
    return [round(p) for p in solution.col_value[:situations]], np.argsort(margins).tolist()


def _make_exact(
    payoffs: Payoffs, moves: list[int], order: list[int]
) -> tuple[list[Fraction], list[Fraction]]:
    """The bounded-variable simplex method on the banker's program, with Bland's rule.

    For each choice: its group's best gain − its slack − what the draws add = its gain standing.
    The variables are the slacks, the draws in `order`, and the best gains, whose sum is minimised.
    """
    rows, gains = range(len(payoffs.standing)), _gains(payoffs, moves)
    best = [max(group, key=gains.__getitem__) for group in payoffs.groups]
    columns = [[-(k == row) for row in rows] for k in rows]
    columns += [[-gain for gain in payoffs.drawing[n]] for n in order]
    free = len(columns)
    columns += [[int(row in group) for row in rows] for group in payoffs.groups]
    values = [gains[top] - gains[k] for top, g in zip(best, payoffs.groups, strict=True) for k in g]
    values += [Fraction(moves[n]) for n in order] + [gains[top] for top in best]
    basis, inverse = list(rows), [[Fraction(entry) for entry in columns[k]] for k in rows]

    def pivot(row: int, entering: int) -> None:
        rates = [_dot(line, columns[entering]) for line in inverse]
        lead = [entry / rates[row] for entry in inverse[row]]
        for n, rate in enumerate(rates):
            inverse[n] = [a - rate * b for a, b in zip(inverse[n], lead, strict=True)]
        inverse[row], basis[row] = lead, entering

    for n, top in enumerate(best):
        pivot(top, free + n)
    while True:
        choices = [Fraction(sum(inverse[top][k] for top in best)) for k in rows]
        for entering in range(free):
            way = -1 if values[entering] else 1
            if entering not in basis and way * _dot(choices, columns[entering]) > 0:
                break
        else:
            draws = dict(zip(order, values[len(rows) : free], strict=True))
            return choices, [draws[n] for n in range(len(order))]
        rates = [-way * _dot(line, columns[entering]) for line in inverse]
        # The ratio test: how far it can go before a variable meets a bound, a draw's being 0 and 1.
        stops = [(Fraction(1), entering)] * (entering >= len(rows))
        for variable, rate in zip(basis, rates, strict=True):
            if variable < free and (rate < 0 or (rate > 0 and variable >= len(rows))):
                stops.append((((rate > 0) - values[variable]) / rate, variable))
        step, leaving = min(stops)
        values[entering] += way * step
        for variable, rate in zip(basis, rates, strict=True):
            values[variable] += rate * step
        if leaving != entering:
            pivot(basis.index(leaving), entering)
