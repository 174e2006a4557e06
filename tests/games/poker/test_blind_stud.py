import pytest

import brelan
from brelan.kernel import HAND
from tests.games.poker.tables import BETS, bet_down, log, one_deal, openers, unequal
from tests.support import sees

VERBS = BETS
HANDS = "AS KS 9S 4S 2S KD KH", "5C 6D 7H 8C 9D 9H 9C", "2C 3C 4D 6H JH JD QC"


def test_a_flush_wins_a_pot_of_51():
    state = bet_down(one_deal("blind-stud", *HANDS))
    assert state.results() == [34, -17, -17]
    assert "@0 showed an ace-high flush. @1 showed a nine-high straight." in log(state)


@pytest.mark.parametrize(
    ("cards", "players", "first", "rounds"), [(7, 7, 3, 5), (6, 8, 2, 5), (5, 10, 2, 4)]
)
def test_the_number_of_cards(cards, players, first, rounds):
    state = unequal("blind-stud", players, cards=cards)
    assert len(state.view(0).hand) == first
    assert {sees(state, seat, HAND[0]) for seat in (1, None)} == {" ".join(["??"] * first)}
    assert openers(state) == [(0, 2)] * 2 + [(0, 4)] * (rounds - 2)
    assert len(state.view(0).hand) == cards
    with pytest.raises(brelan.BrelanError, match=f"seats 2 to {players}"):
        brelan.load("blind-stud", players + 1, cards=cards)
