import pytest

from brelan.kernel import HAND, POT
from tests.games.poker.tables import BETS, check_down, log, one_deal, unequal
from tests.support import at, dealt, play, sees, start, start_deals

VERBS = BETS
HANDS = "AS 2D 3C 4H 5S", "6D 5C 4D 3H 2S", "KS KD KC 9H 7D"


def test_the_ace_is_low_in_the_lowest_straight():
    state = play(one_deal("straight-poker", *HANDS), "check; bet 4; call; call")
    assert state.results() == [-5, 10, -5]


def test_a_double_header_won_without_showing():
    state = start_deals("straight-poker", 3, ["", dealt("9S 7H 5H 3D 2C", *HANDS[1:])], deals=1)
    play(state, "check; check; check")
    assert (at(state, POT), state.turn) == (6, 1)
    assert play(state, "bet 4; fold; fold").results() == [-2, 4, -2]
    assert (state.is_over, sees(state, 0, HAND[1])) == (True, "?? ?? ?? ?? ??")


def test_the_eleventh_deal_is_played_whatever_happens():
    state = check_down(unequal("straight-poker", 3))
    assert (log(state).count("Nobody bet"), sorted(state.results())) == (10, [-11, -11, 22])


@pytest.mark.parametrize(("winner_deals", "dealer"), [(False, 0), (True, 1)])
@pytest.mark.parametrize("moves", ["bet 4; call; call", "check; bet 4; fold; fold"])
def test_who_deals_next(moves, winner_deals, dealer):
    state = play(start("straight-poker", 3, dealt(*HANDS), winner_deals=winner_deals), moves)
    assert state.view(0).table.dealer == dealer
