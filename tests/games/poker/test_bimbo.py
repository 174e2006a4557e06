import pytest

from brelan.games.poker.bimbo import CHOSEN, HOLE_B, UP_B
from brelan.games.poker.parts.stud import HOLE, UP
from brelan.kernel import HAND
from brelan.scene.drawing import draw_scene
from tests.games.poker.tables import BETS, check_down, log, openers, unequal
from tests.support import at, dealt, play, sees

VERBS = BETS | {"put", "declare"}
FIRST = "KS KD 9C 9H 2S", "7C 5D 4S 3H 2D"
SECOND = "AH AD QC 8S 3C", "8D 6C 4H 3D AC"
WITH_A_SIX = SECOND[0], "2H 6C 4H 3D AC"


def bimbo(*hands, **options):
    return unequal("bimbo", len(hands) // 2, dealt(*hands), **options)


def test_one_player_takes_both_halves():
    assert check_down(bimbo(*FIRST, *SECOND, ante=20)).results() == [20, -20]


def test_each_takes_a_half_of_41():
    third = "JC JH TS 5S 7H", "QS QD TC 6S 5H"
    state = play(bimbo(*FIRST, *WITH_A_SIX, *third, ante=11), "check; " * 9 + "bet 4; call; fold")
    assert state.results() == [21 - 15, 20 - 15, -11]


def test_the_best_single_hand_showing_speaks_first():
    assert openers(bimbo(*FIRST, *SECOND)) == [(1, 2), (1, 2), (0, 4), (0, 4)]


def test_ties_are_shared_by_player():
    state = bimbo("7C 5D 4S 3H 2D", "7D 5H 4C 3S 2H", "7H 5S 4D 3C 2S", "KS KD QC 9H 8S", ante=12)
    assert check_down(state).results() == [6 - 12, 18 - 12]


@pytest.mark.parametrize(("second", "results"), [(SECOND, [1, -1]), (WITH_A_SIX, [-1, 1])])
def test_the_better_hand_counts_each_way_when_declaring(second, results):
    state = check_down(bimbo(*FIRST, *second, declare=True), until="declare")
    assert play(state, "declare both; declare low").results() == results


def test_who_sees_what():
    state = bimbo(*FIRST, *SECOND)
    assert [sees(state, 0, zone[0]) for zone in (HOLE, HOLE_B)] == ["KS", "7C"]
    assert [sees(state, 1, zone[0]) for zone in (HOLE, UP, HOLE_B, UP_B)] == [
        "??",
        "KD",
        "??",
        "5D",
    ]


def test_cards_are_shared_out_in_secret():
    state = play(bimbo(*FIRST, *SECOND, assign="choose"), "put 7C in A; put AH in A; put 5D in A")
    assert [sees(state, 1, zone[0]) for zone in (CHOSEN, HAND, UP)] == ["??", "??", ""]
    assert log(state) == ""
    play(state, "put AD in A")
    assert [at(state, zone[0]) for zone in (HOLE, UP, HOLE_B, UP_B)] == ["7C", "5D", "KS", "KD"]


def test_the_log_names_the_up_cards_and_no_others():
    events = draw_scene(bimbo(*FIRST, *SECOND).view(None)).events
    assert " ".join(filter(None, (getattr(event, "text", "") for event in events))) == (
        "@0 got K♦ in hand A. @0 got 5♦ in hand B. @1 got A♦ in hand A. @1 got 6♣ in hand B."
    )
