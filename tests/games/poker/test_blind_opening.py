import pytest

from tests.games.poker.tables import DRAWS, log, one_deal, stacks, unequal
from tests.support import legal, play

VERBS = DRAWS | {"raise blind", "decline"}
HANDS = "2D 3D 4H 8S 7S", "QS QH 9D 5C 3H", "2H 3S 4S 8C 7C", "QD QC 9S 5H 2C"


def test_the_last_card_decides():
    state = one_deal("blind-opening", *HANDS)
    assert state.view(1).hand == ()
    play(state, "decline; call; fold; raise to 4; fold; call; stand; stand")
    assert (state.turn, legal(state)) == (1, {"check", "bet 4"})
    assert play(state, "check; check").results() == [-3, 9, -1, -5]


def test_a_blind_raise_that_nobody_calls():
    state = play(one_deal("blind-opening", *HANDS), "raise blind; fold; fold; fold")
    assert state.results() == [-3, 5, -1, -1]
    assert "the pot of 8" in log(state)


def test_the_blind_may_raise_and_is_not_one_of_the_three_raises():
    state = play(unequal("blind-opening", 3), "raise blind; call; call")
    assert (state.turn, legal(state)) == (1, {"check", "raise to 6"})
    assert legal(play(state, "raise to 6; raise to 8; raise to 10")) == {"fold", "call"}


@pytest.mark.parametrize(
    ("players", "options", "left", "turn"),
    [
        (3, {"blind_raise": "never"}, [197, 199, 199], 1),
        (3, {"blind_raise": "forced"}, [197, 195, 199], 2),
        (2, {"blind_raise": "forced"}, [197, 199], 1),
        (3, {"stacks": [9, 4, 9]}, [6, 3, 8], 1),
    ],
)
def test_when_there_is_no_choice_of_raising_blind(players, options, left, turn):
    state = unequal("blind-opening", players, **options)
    assert (stacks(state), state.turn, "call" in legal(state)) == (left, turn, True)


def test_a_short_blind_does_not_lower_the_price():
    state = play(unequal("blind-opening", 3, stacks=[2, 9, 9]), "decline; call")
    assert stacks(state) == [0, 6, 8]
