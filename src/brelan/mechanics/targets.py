"""Matches played to a target score."""

from typing import Annotated

from brelan.kernel import SCORE, About, CappedOptions, Table


class TargetOptions(CappedOptions, frozen=True, kw_only=True):
    """Each game gives its own figures in `defaults`."""

    target: Annotated[int, About("The score that ends the match.", 1)] = 100


def scores(t: Table) -> list[int]:
    """Each side's score."""
    return [t[SCORE[side]] for side in range(t.game.sides)]


def has_clear_winner(t: Table, target: int) -> bool:
    """Whether a side has reached the target and is alone in the lead."""
    totals = scores(t)
    return max(totals) >= target and totals.count(max(totals)) == 1
