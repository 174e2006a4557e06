from brelan.kernel import HAND, POT
from tests.games.poker.tables import DRAWS, check_down, log, one_deal, stacks
from tests.support import at, legal, play, sees

VERBS = DRAWS
HANDS = "2C 3C 4D 8H 9H", "8S 7D 6C 5H 4S", "KS KH KD 9C 2D", "2H 3H 4C 8C 9S", "AS AD JC 6H 2S"


def test_a_showdown():
    state = play(one_deal("blind-tiger", *HANDS), "raise to 3; fold; call; fold; call")
    assert at(state, POT) == 11
    play(state, "stand; stand; stand; check; bet 2; fold; call")
    assert state.results() == [-1, 10, -5, 0, -4]


def test_the_blind_raiser_wins_without_showing():
    state = play(one_deal("blind-tiger", *HANDS), "fold; fold; fold; fold")
    assert state.results() == [-1, 2, 0, 0, -1]
    assert sees(state, 0, HAND[1]) == "?? ?? ?? ?? ??"


def test_the_dealers_ante_is_neither_a_call_nor_a_side_pot():
    state = check_down(one_deal("blind-tiger", *HANDS))
    assert state.results() == [-2, 9, -2, -2, -3]
    assert "side pot" not in log(state)


def test_the_unit_multiplies_everything():
    state = one_deal("blind-tiger", *HANDS[:3], unit=5, check_after_draw=False)
    assert (stacks(state), legal(state)) == ([195, 190, 195], {"fold", "call", "raise to 15"})
    assert legal(play(state, "call; call; check; stand; stand; stand")) == {"fold", "bet 10"}
