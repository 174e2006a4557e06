from functools import partial

import pytest

import brelan
from brelan.games.rummy.parts.canasta_game import THREES
from brelan.games.rummy.parts.shelves import MELD
from brelan.kernel import HAND, STOCK
from tests.games.rummy import canasta_tables
from tests.games.rummy.canasta_tables import CANASTA, ESCALERA, last_discard
from tests.support import at, legal, play, sees

VERBS = canasta_tables.VERBS
table = partial(canasta_tables.table, game="brazilian-canasta")
MIXED = "KS KS KH KD KC JK 2C 8H 9H TH"
ACES = "AS AS AH AH AD AD AC"


@pytest.mark.parametrize(
    ("hand", "total", "opens"),
    [
        ("JK JK JK", 5200, True),
        ("JK JK JK", 7200, False),
        ("JK JK 2C", 4995, True),
        ("JK JK 2C", 5000, False),
        (MIXED, 7200, True),
        (MIXED, 8200, False),
        (f"{MIXED} AS AH AD", 8200, True),
        (f"{MIXED} AS AH AD", 9100, False),
        (ACES, 9100, False),
        (f"{ACES} 2C 2D 2H", 9100, True),
        (f"{ESCALERA} JK JK JK", 9100, True),
        ("JK JK 2C 2C 2D 2H 2S", 9100, True),
    ],
)
def test_stepped_openings(hand, total, opens):
    assert bool(legal(table(f"{hand} 3S 3C", total=total), "meld")) == opens


def test_a_natural_canasta_is_not_spoilt_in_opening():
    state = play(table(f"{ACES} 2C 2D 2H 3S 3C", total=9100), "meld AS AS AH")
    assert "add 2C to aces" not in legal(state)
    assert legal(play(state, "add AH AD AD AC to aces; meld 2C 2D 2H"), "discard")


def test_an_escalera_is_lengthened_only_in_going_out():
    state = play(table("QH KH 9D", CANASTA, ESCALERA, deals=1), "go out 9D")
    assert at(state, MELD[0][1]) == f"{ESCALERA} QH KH"
    assert '"Escalera",1500],[0,"Going out",200],[0,"Cards melded",195' in state.view(0).to_json()
    assert legal(table("4H QH 3S 3S 3C", CANASTA, ESCALERA), "go") >= {"go out"}
    assert not legal(table("KH 9D", CANASTA, ESCALERA), "go")
    assert "add QH to 5H-JH" not in legal(stuck := table("QH 9D 8C", CANASTA, ESCALERA))
    assert not legal(stuck, "go")
    assert not legal(table("QH KH 9D", CANASTA, ESCALERA, extend_escalera=False), "go")


def test_a_full_score():
    assert play(last_discard(game="brazilian-canasta"), "discard 6S").results()[:2] == [4185, -320]


def test_each_short_sequence_costs_even_the_side_that_goes_out():
    runs = "4C 5C 6C", "4S 5S 6S 7S", "5D 6D 7D 8D 9D"
    state = play(table("6S", CANASTA, ESCALERA, *runs, deals=1), "discard 6S")
    assert '"Short sequences",-2000' in state.view(0).to_json()


@pytest.mark.parametrize(
    ("threes", "meld", "value"),
    [
        ("3H 3H 3H 3D 3D", CANASTA, 1000),
        ("3H 3H 3H 3D 3D", "KS KS KD", -1000),
        ("3H 3D " * 3, CANASTA, 1200),
        ("3H 3D " * 2, CANASTA, 400),
    ],
)
def test_red_threes(threes, meld, value):
    state = table("6S", meld, pile="4D", more={THREES[0]: threes, STOCK: ""}, deals=1)
    assert f'[0,"Red threes",{value}]' in play(state, "stop").view(0).to_json()


def test_the_target_and_who_sees_what():
    game = brelan.load("stepped-up Bolivia")
    assert game.options.target == 10000
    state = game.new_state(seed=1)
    assert ["??" in sees(state, 0, HAND[seat]) for seat in range(4)] == [False, True, True, True]
