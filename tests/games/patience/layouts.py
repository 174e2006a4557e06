"""Setting up and reading layouts for the patiences' tests."""

import pytest

import brelan
from brelan.kernel import SCORE
from tests.support import at, position


def numbered(name, deal=1, **options):
    return brelan.load(name, deal=deal, **options).new_state(seed=0)


def columns(state):
    return [at(state, column) for column in state.game.columns]


def laid_out(state, piles, places=()):
    """These columns, the rest empty, and any other places."""
    piles = [*piles, *[""] * len(state.game.columns)]
    state = position(state, dict(zip(state.game.columns, piles, strict=False)) | dict(places))
    return (
        position(state, {SCORE[0]: state.game.progress(state.table)}) if state.turn == 0 else state
    )


def run(suit, ranks="A23456789TJQK"):
    return " ".join(rank + suit for rank in ranks)


def refused(state, move, why):
    with pytest.raises(brelan.IllegalMove, match=why):
        state.apply(move)


def verdict(state):
    assert state.is_over
    return state.game.verdict(state.table)
