import pytest

from brelan.games.poker.parts.stud import HOLE, UP
from brelan.kernel import HAND
from tests.games.poker.tables import DRAWS, bet_down, one_deal, openers
from tests.support import legal, play, sees

VERBS = DRAWS


@pytest.mark.parametrize("form", ["draw", "stud"])
@pytest.mark.parametrize(
    ("winner", "loser", "options"),
    [
        ("8H 6H 4H 2H KS", "AS QS JS AD AC", {}),
        ("KD 9D 4D AS 2C", "KC 9C 4C QH JH", {}),
        ("6C 5C 4C 3C 2C", "AD KD QD JD 9D", {}),
        ("AD KD QD JD 9D", "6C 5C 4C 3C 2C", {"straight_flush": False}),
        ("6C 5C 4C 3C 2C", "AH 5H 4H 3H 2H", {}),
        ("9D 4D 3D 2D KS", "8C 7C 6C 5C AS", {}),
        ("KS 3S QH JH 2C", "KD 2D QC JC AH", {}),
    ],
)
def test_the_better_flush_wins(form, winner, loser, options):
    results = bet_down(one_deal("best-flush", loser, winner, form=form, **options)).results()
    assert results[1] == -results[0] > 0


def test_equal_hands_share():
    assert bet_down(one_deal("best-flush", "KD 9D 4D AS 2C", "KC 9C 4C AH 2S")).results() == [0, 0]


def test_at_most_three_cards_are_drawn():
    state = play(one_deal("best-flush", "KD 9D 4H AS 2C", "KC 9C 4C AH 2S"), "bet 2; call")
    assert legal(play(state, "discard 4H AS 2C")) == {"draw"}
    assert sees(play(state, "draw"), 1, HAND[0]) == "?? ?? ?? ?? ??"


def test_in_stud_the_best_flush_showing_speaks_first():
    state = one_deal("best-flush", "[2S] AC AD AH KC", "[2C] 3H 4H 9S 9D", form="stud")
    assert (sees(state, 1, HOLE[0]), sees(state, 1, UP[0])) == ("??", "AC")
    assert openers(state) == [(0, 2), (1, 2), (1, 4), (0, 4)]
