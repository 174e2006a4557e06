import pytest

import brelan
from brelan.games.parlour.bango import ROW
from brelan.kernel import CHIPS, POT, STOCK
from tests.support import at, dealt, play, position, sees, start

VERBS = {"turn"}
ROWS = ("9S 9H 2C 5D KS", "2D 5S KH KD 7C")


def test_the_example():
    state = play(start("bango", 2, dealt(*ROWS, then="2H 5H KC 9D"), deals=1), "turn; turn; turn")
    assert (at(state, ROW[0]), at(state, ROW[1])) == ("9S 9H", "7C")
    assert play(state, "turn").results() == [1, -1]


def test_those_who_finish_together_split_the_pot():
    rows = ("2S 2H 3S 3H 4S", "2D 3D 4D 4H 5S", "6S 7S 8S 9S TS")
    state = start("bango", 3, dealt(*rows, then="5H 2C 3C 4C"), deals=1, ante=2)
    assert play(state, "turn; turn; turn; turn").results() == [1, 1, -2]


def test_the_pot_is_carried_over_when_the_pack_runs_out():
    state = start("bango", 2, dealt("9S 9H 9D 9C KS", "2S 2H 2D 2C 7C"))
    play(state, "; ".join(["turn"] * 42))
    assert (at(state, POT), at(state, CHIPS[0])) == (4, 98)


def test_a_player_who_cannot_ante_sits_out():
    state = start("bango", 3, dealt("4S 4H 3S 3H 3D", *ROWS, then="4D 3C"))
    state = play(position(state, {CHIPS[1]: 0}), "turn; turn")
    assert [len(at(state, ROW[seat]).split()) for seat in range(3)] == [5, 0, 5]


@pytest.mark.parametrize(("players", "packs", "cards"), [(5, None, 52), (6, None, 104), (6, 1, 52)])
def test_packs(players, packs, cards):
    assert len(brelan.load("bango", players, packs=packs).pack) == cards


def test_one_pack_cannot_serve_twelve():
    with pytest.raises(brelan.BrelanError, match="2 to 10 under these house rules"):
        brelan.load("bango", 12, packs=1)


def test_who_sees_what():
    state = start("bango", 2, dealt(*ROWS))
    for seat in (0, 1, None):
        assert (sees(state, seat, ROW[0]), sees(state, seat, ROW[1])) == ROWS
        assert set(sees(state, seat, STOCK).split()) == {"??"}
