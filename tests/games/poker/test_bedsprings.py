import pytest

from brelan.games.poker.bedsprings import TURNED, UNTURNED
from brelan.kernel import HAND
from tests.games.poker.tables import BETS, check_down, log, one_deal, openers
from tests.support import play, sees

VERBS = BETS
ROWS = "KS 7D 2C 9H 4S KD 7H JC TH 4D"
HANDS = "KH 7C 7S 3D 2D", "QH JH 8H AC 5S"


def test_four_sevens_lose_to_a_straight_flush():
    state = check_down(one_deal("bedsprings", *HANDS, then=ROWS))
    assert "@0 showed four sevens. @1 showed a queen-high straight flush." in log(state)
    assert state.results() == [-1, 1]


@pytest.mark.parametrize(
    ("use", "hand"), [("column", "three kings"), ("any", "kings full of nines")]
)
def test_which_common_cards_a_hand_may_use(use, hand):
    state = one_deal("bedsprings", "KC 4H 9C 6S 3S", HANDS[1], then=ROWS, use=use)
    assert f"@0 showed {hand}." in log(check_down(state))


@pytest.mark.parametrize(("turn", "small", "big"), [("column", 3, 3), ("single", 5, 6)])
def test_the_rounds(turn, small, big):
    state = one_deal("bedsprings", *HANDS, then=ROWS, turn=turn)
    assert openers(state) == [(0, 2)] * small + [(0, 4)] * big


@pytest.mark.parametrize(("turn", "shown"), [("column", "KS KD"), ("single", "KS")])
def test_who_sees_what(turn, shown):
    state = play(one_deal("bedsprings", *HANDS, then=ROWS, turn=turn), "check; check")
    assert sees(state, None, TURNED[0]) == shown
    assert {sees(state, seat, UNTURNED[1]) for seat in (0, 1, None)} == {"?? ??"}
    assert sees(state, 1, HAND[0]) == "?? ?? ?? ?? ??"
