import pytest

import brelan
from brelan.games.poker.parts.stud import HOLE
from tests.games.poker.tables import BETS, check_down, log, one_deal, openers, ranked
from tests.support import play, sees

VERBS = BETS
BEST_FIRST = "[3S] 3D 2C 2D 8H", "[2H] 9H JH 5H KC", "[6S] 7D 8C 9S KD", "[AS] AD QC 7H 3C"


@pytest.mark.parametrize("n", range(3))
def test_bobtails_rank_between_one_pair_and_two(n):
    assert check_down(one_deal("bobtail-stud", *BEST_FIRST[n : n + 2])).results() == [1, -1]


def test_the_fifth_card_breaks_a_tie():
    state = check_down(one_deal("bobtail-stud", "[8D] 8S 7C 6H 5D", "[5C] 6D 7H 8C KS"))
    assert state.results() == [-1, 1]
    assert "@0 showed an eight-high four-straight." in log(state)


def test_runs_with_an_ace():
    top, bottom = "AC KS QD JC 4H", "AS 2D 3C 4S 9S"
    assert ranked(brelan.load("bobtail-stud"), "2S 2H 7D 5C 3H", top, bottom)
    game = brelan.load("bobtail-stud", four_straight="any")
    assert ranked(game, top, "KC QS JD TC 4H", "2C 3S 4D 5C 9H", bottom, "AS AD QC 7H 3C")


def test_four_suited_in_sequence_are_only_a_four_flush():
    assert ranked(brelan.load("bobtail-stud"), "TC 4C 3C 2C 7D", "9H 8H 7H 6H KS")


def test_a_bobtail_showing_speaks_first():
    state = one_deal("bobtail-stud", "[2S] AS AD QC 7H", "[KC] 2H 9H JH 5H")
    assert openers(state) == [(0, 2), (0, 2), (0, 4), (1, 4)]


@pytest.mark.parametrize(
    ("last_down", "own", "seen"), [(False, "3S", "??"), (True, "3S 8H", "?? ??")]
)
def test_who_sees_what(last_down, own, seen):
    state = one_deal("bobtail-stud", *BEST_FIRST[:2], last_down=last_down)
    play(state, "check; check; check; check; check; check")
    assert [sees(state, seat, HOLE[0]) for seat in (0, 1)] == [own, seen]
