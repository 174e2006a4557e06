import pytest

import brelan
from brelan.kernel import HAND
from tests.games.poker.tables import DRAWS, one_deal
from tests.support import legal, play, sees

VERBS = DRAWS
HANDS = "2D 3D 5S 6H 9C", "JS JD 8C 8H 3S", "KC QC 2H 4D 7S", "AC AH KD 9S 4C"
TO_THE_DRAW = "fold; bet 2; fold; call; stand; stand"


def test_a_showdown():
    state = play(one_deal("bet-or-drop", *HANDS), f"{TO_THE_DRAW}; bet 4; call")
    assert state.results() == [-1, 9, -1, -7]


def test_no_checking_after_the_draw_and_the_winner_shows_nothing():
    state = play(one_deal("bet-or-drop", *HANDS), TO_THE_DRAW)
    assert legal(state) == {"fold", "bet 4"}
    with pytest.raises(brelan.IllegalMove, match="must bet or fold"):
        state.apply("check")
    assert play(state, "fold").results() == [-1, -3, -1, 5]
    assert sees(state, 1, HAND[3]) == "?? ?? ?? ?? ??"


def test_the_last_player_wins_without_acting():
    state = one_deal("bet-or-drop", "2D 3D 5S 6H 9C", HANDS[1], HANDS[2], "7C 5D 4H 3H 2C")
    assert play(state, "fold; fold; fold").results() == [-1, -1, -1, 3]


def test_checking_after_the_draw_may_be_allowed():
    state = one_deal("bet-or-drop", *HANDS, check_after_draw=True)
    assert legal(state) == {"fold", "bet 2"}
    assert legal(play(state, TO_THE_DRAW)) == {"check", "bet 4"}
