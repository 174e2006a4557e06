import pytest

from tests.games.poker.tables import one_deal
from tests.support import edge_over_random, play, steady_move


@pytest.mark.parametrize("game", ["bluff", "brag", "american-brag", "bouillotte"])
def test_it_beats_random(game):
    assert edge_over_random(game, 3, matches=30, deals=3) > 0


@pytest.mark.parametrize(
    ("game", "hands", "then"),
    [
        ("bluff", ("AS AH AD AC KS", "TS JH QD KC KD", "TC JD QH KH TD"), ""),
        ("brag", ("AS AH JC", "7C 4D 2H", "7D 4S 2C"), ""),
        ("american-brag", ("9S 9H JC", "7C 4D 2H", "7D 4S 2C"), ""),
        ("bouillotte", ("KS KH KC", "8S 9D 8C", "9S 9H 8H"), "AD"),
    ],
)
def test_it_bets_a_great_hand_and_folds_a_poor_one_to_a_raise(game, hands, then):
    state = one_deal(game, *hands, then=then)
    assert steady_move(state) == "bet 4"
    assert steady_move(play(state, "bet 4; raise to 8")) == "fold"


def test_at_bouillotte_it_backs_the_top_of_the_turned_suit():
    assert (
        steady_move(one_deal("bouillotte", "AH KH 9C", "8S 9D 8C", "9S KD AS", then="8H"))
        == "bet 4"
    )
