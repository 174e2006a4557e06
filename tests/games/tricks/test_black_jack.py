import pytest

import brelan
from brelan.kernel import HAND
from tests.games.tricks.hands import last_trick, lay, playable
from tests.support import position, sees, start

VERBS = {"pass", "play"}
HEARTS = " ".join(rank + "H" for rank in "23456789TJQKA")


@pytest.mark.parametrize(
    ("trick", "penalties"),
    [("4S JS QS 2H", [0, 0, 14, 0]), ("4S JS TS 9S", [0, 13, 0, 0]), ("4S QS KS 9S", [0] * 4)],
)
def test_the_jack_costs_and_the_queen_does_not(trick, penalties):
    assert last_trick("black-jack", trick) == penalties


def test_the_moon_needs_the_jack():
    assert last_trick("black-jack", "4S JS TS 9S", [f"{HEARTS} QS"]) == [13, 13, 0, 0]
    assert last_trick("black-jack", "QS JS TS 9S", [HEARTS], penalty=10) == [0, 23, 23, 23]


def test_the_jack_is_kept_from_the_first_trick_and_hands_are_private():
    state = start("black-jack", 4, "2C", passing="none")
    state = lay(position(state, {HAND[1]: "JS QS 2H"}), "2C")
    assert playable(state) == {"QS"}
    assert (sees(state, 1, HAND[1]), sees(state, 0, HAND[1])) == ("2H JS QS", "?? ?? ??")


def test_discard_hearts_is_the_game_with_the_queen():
    assert brelan.load("Discard Hearts").id == "black-lady"


def test_it_is_not_the_banking_game():
    assert (brelan.load("Black Jack").id, brelan.load("Blackjack").id) == (
        "black-jack",
        "blackjack",
    )
