from collections import Counter
from itertools import combinations

import pytest

import brelan
from brelan.kernel import HAND
from brelan.kernel.cards import parse
from tests.games.poker.tables import BETS, check_down, log, one_deal
from tests.support import play, sees

VERBS = BETS


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        ("5S 5H 5C", "5D AD 9D"),
        ("TS TH 2C", "TC AD 8S"),
        ("TC AD 8S", "TD JC 9S"),
        ("TD JC 2S", "TC 9D 8S"),
        ("KS KH JC", "5S 5H 5C"),
        ("5S 5H 9D", "5D AD JC"),
        ("AD AS 3C", "AH AC 2D"),
        ("JC JS 2C", "JH AD 8S"),
        ("2S 2H 3C", "AS KS QS"),
        ("AS 7H 3C", "AH 7D 2C"),
        ("AD JC 9D", "KS KH KC"),
    ],
)
def test_the_better_hand_wins(winner, loser):
    assert check_down(one_deal("brag", loser, winner)).results() == [-1, 1]


def test_a_tie_goes_to_the_player_nearest_the_dealers_left():
    state = check_down(one_deal("brag", "2C 3C 5D", "KS KH 4C", "KD KC 4H"))
    assert state.results() == [-1, 2, -1]
    assert "@1 and @2 tied" in log(state)


def test_the_count_of_hands():
    game, braggers = brelan.load("brag"), set(parse("AD JC 9D"))
    hands = combinations(game.pack.cards, 3)
    kinds = Counter((game.value(bytes(hand))[0], braggers.isdisjoint(hand)) for hand in hands)
    assert kinds == {
        (3, True): 43,
        (3, False): 355,
        (2, True): 3114,
        (2, False): 3321,
        (1, True): 15267,
    }


def test_who_sees_what():
    state = one_deal("brag", "2C 3C 5D", "KS KH 4C", "QD QC 4H")
    assert [sees(state, seat, HAND[0]) for seat in (0, 1)] == ["2C 3C 5D", "?? ?? ??"]
    play(state, "bet 4; call; fold")
    assert (sees(state, 2, HAND[0]), sees(state, 0, HAND[2])) == ("2C 3C 5D", "")
    assert "queens" not in log(state)
