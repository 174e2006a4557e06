"""Matches in which players are forever all in, for every game of bet and showdown."""

import random

import pytest

import brelan
from brelan.games import catalogue
from brelan.kernel import Account
from tests.games import checks
from tests.games.poker.tables import stacks, unequal

GAMES = [game for game, path in catalogue.files().items() if path.parent.name in ("poker", "vying")]
# These take chips that the winner never had to match: fees, a lone ante, a bonus.
UNMATCHED = {"baseball", "bank-night", "blind-tiger", "bouillotte"}


@pytest.mark.parametrize("name", GAMES)
def test_nobody_owes_chips_or_wins_more_than_his_stack_from_each(name):
    rng, seats = random.Random(name), brelan.load(name).seats
    for _ in range(40):
        players = rng.choice(seats)
        before = [rng.randint(1, 14) for _ in range(players)]
        pack = brelan.load(name, players).pack
        state = unequal(name, players, pack.text(rng.sample(pack.cards, len(pack))), before)
        while not state.is_over:
            moves = state.legal_moves()
            state.apply(rng.choices(moves, [1 if move == "fold" else 5 for move in moves])[0])
            chips = [n for place, n in state.table.values.items() if isinstance(place, Account)]
            assert (sum(chips), min(chips) >= 0) == (sum(before), True)
        checks.everything_has_a_place(state.view(0))
        assert sum(stacks(state)) == sum(before)
        for had, has in zip(before, stacks(state), strict=True):
            assert name in UNMATCHED or has <= sum(min(had, other) for other in before)
