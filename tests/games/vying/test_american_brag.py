from collections import Counter
from itertools import combinations

import pytest

import brelan
from brelan.kernel import HAND
from tests.games.poker.tables import BETS, check_down, one_deal
from tests.support import sees

VERBS = BETS


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        ("JS 9H 9C", "AS AH AC"),
        ("JS 9H 9C", "AS JH JC"),
        ("KS JD 4C", "KH KD QC"),
        ("5S JD 9C", "5H 5D JC"),
        ("AS AH 2C", "KH JD QC"),
        ("KS 9D 5C", "KH JD 4C"),
    ],
)
def test_the_better_hand_wins(winner, loser):
    assert check_down(one_deal("american-brag", loser, winner)).results() == [-1, 1]


def test_braggers_are_equal_and_a_tie_goes_to_the_first():
    state = one_deal("american-brag", "9S 9H 9C", "JS JH JC")
    assert sees(state, 1, HAND[0]) == "?? ?? ??"
    assert check_down(state).results() == [1, -1]


def test_the_count_of_hands():
    game = brelan.load("american-brag")
    values = [game.value(bytes(hand)) for hand in combinations(game.pack.cards, 3)]
    assert Counter(value[0] for value in values) == {3: 1860, 2: 9680, 1: 10560}
    assert values.count(max(values)) == 56
