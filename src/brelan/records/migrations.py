"""Migrating a stored match's options, so that it plays by the rules that it began with."""

from collections.abc import Mapping
from typing import Any

from brelan.games import catalogue
from brelan.kernel import Game


def set_up_stored(
    name: str, revision: int, players: int, options: Mapping[str, object]
) -> Game[Any]:
    """A stored match's game, with the house rules that make it play as its revision did."""
    kind = catalogue.find(name)
    undoing = (kind.earlier_rules[r] for r in sorted(kind.earlier_rules) if r >= revision)
    stored = {kind.renamed_options.get(option, option): v for option, v in options.items()}
    rules: dict[str, object] = {}
    for layer in (stored, *undoing):  # What the match stored wins, and then the oldest ruling.
        rules = {**layer, **rules}
    return kind(players, rules)
