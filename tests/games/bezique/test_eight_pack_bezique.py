import pytest

from brelan.kernel import HAND, SCORE, STOCK
from tests.games.bezique.hands import MELD_VERBS, melding, samples, settled
from tests.support import at, dealt, sees, start

NAME = "eight-pack-bezique"
VERBS = MELD_VERBS | {"announce", "guess"}


def test_five_trumps_repeat_but_do_not_drop_to_four():
    script = (
        "+KH KH KH KH; KH KH KH KH = 800; +KH; KH KH KH KH KH = 1600; play KH1;"
        "no KH KH KH KH; +KH; KH KH KH KH KH = 1600"
    )
    assert at(melding(NAME, script), SCORE[0]) == 4000


@pytest.mark.parametrize(
    ("card", "points"), [("AH", 2000), ("TH", 1800), ("QH", 1200), ("JH", 800)]
)
def test_five_trumps(card, points):
    five = f"{card} " * 5
    assert at(melding(NAME, f"+{five}; declare {five}"), SCORE[0]) == points


def test_beziques_pair_by_pair():
    script = ";".join(f"+QS JD; declare {'QS JD ' * pairs}" for pairs in range(1, 6))
    assert at(melding(NAME, script), SCORE[0]) == 15540


@pytest.mark.parametrize(
    ("first", "second", "value"), [(12340, 5000, 8300), (12340, 4990, 18200), (4800, 4100, 9900)]
)
def test_settlement(first, second, value):
    assert settled(NAME, first, second).results() == [value, 0]


def test_carte_blanche_and_who_sees_what():
    blank = ["7C"] * 8 + ["8C"] * 7
    state = start(NAME, deck=dealt("KS " * 8 + "9S " * 7, " ".join(blank)))
    assert state.results() == [0, 250]
    assert sees(state, 0, HAND[1]) == " ".join(["??"] * 15)
    assert sees(state, 0, STOCK) == " ".join(["??"] * 2 * 113)
    assert samples(state, 0, HAND[1], 5) == [blank] * 5
    assert len({tuple(hand) for hand in samples(state, 1, HAND[0], 5)}) == 5
