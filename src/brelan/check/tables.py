"""Pairwise testing: a few tables, at which every pair of option values meets."""

import contextlib
import itertools
import random
from collections.abc import Iterator, Mapping
from typing import Any

from brelan.kernel import Game
from brelan.kernel.errors import BrelanError
from brelan.kernel.options import OptionSpec

_CANDIDATES = 300
_LENGTHS = ("deals", "max_deals")  # The suite sets the length of a match itself.


def _values(spec: OptionSpec) -> list[object]:
    if spec.kind == "switch":
        return [spec.default, not spec.default]
    values = [spec.default, *spec.choices]
    if spec.kind == "whole":
        usual = spec.default if isinstance(spec.default, int) else 4
        values += [max(spec.least, usual // 8), min(spec.most, usual * 2 + 1)]
    return list(dict.fromkeys(values))


def covering(
    kind: type[Game[Any]], players: int | None = None, fixed: Mapping[str, object] = {}
) -> Iterator[tuple[int, dict[str, object]]]:
    """Players and options: the smallest and largest table, then a greedy cover of the pairs.

    Those that the game refuses are left out. Any other error is left for whoever sets them up.
    """
    rng = random.Random(kind.id)
    sizes = [players] if players else list(dict.fromkeys((min(kind.seats), max(kind.seats))))
    axes: dict[str, list[Any]] = {"players": sizes}
    for spec in kind.option_specs():
        if spec.name not in (*_LENGTHS, *fixed):
            axes[spec.name] = _values(spec)

    def allowed(players: int, options: Mapping[str, object]) -> bool:
        with contextlib.suppress(Exception):
            try:
                kind(players, options).check_new()
            except BrelanError:
                return False
        return True

    yield from ((size, dict(fixed)) for size in sizes if allowed(size, fixed))
    rows = dict.fromkeys(
        tuple((name, rng.choice(values)) for name, values in axes.items())
        for _ in range(_CANDIDATES)
    )
    unmet = {row: set(itertools.combinations(row, 2)) for row in rows}
    while unmet and unmet[row := max(unmet, key=lambda row: len(unmet[row]))]:
        met, size, options = unmet.pop(row), row[0][1], {**dict(row[1:]), **fixed}
        if allowed(size, options):
            yield size, options
            for pairs in unmet.values():
                pairs -= met


def tables(kind: type[Game[Any]], deals: int = 2) -> list[Game[Any]]:
    return [kind(players, options) for players, options in covering(kind, None, {"deals": deals})]
