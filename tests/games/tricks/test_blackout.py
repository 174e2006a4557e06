import random

import pyspiel
import pytest

import brelan
from brelan.kernel import HAND
from brelan.mechanics.dealing import TURN_UP
from brelan.mechanics.tricks import TRUMPS
from tests.games.tricks.hands import deal, finish_deal, lay, sampled
from tests.support import at, legal, play, sees, start

VERBS = {"bid", "play"}
FIVE = "AS KS 2D 3D 4D", "2S 3S 2C 3C 4C", "4S 5S AD KD QD", "6S 7S 5C 6C 7C"


def five_cards(**options):
    return deal("blackout", *FIVE, then="2H", pattern="down", max_cards=5, **options)


def test_one_card():
    state = deal("blackout", "AS", "2D", "KS", "9H", then="4D")
    lay(play(state, "bid 1; bid 1; bid 0; bid 0"), "AS 2D KS 9H")
    assert state.results() == [0, 11, 10, 10]


@pytest.mark.parametrize(("scoring", "third"), [("exact", 0), ("tricks", 3)])
def test_five_cards(scoring, third):
    state = play(five_cards(scoring=scoring), "bid 2; bid 0; bid 1; bid 1")
    lay(state, "AS 2S 4S 6S, KS 3S 5S 7S, 2D 2C AD 5C, KD 6C 3D 3C, QD 7C 4D 4C")
    assert state.results() == [12, 10, third, 0]


def test_the_hook():
    assert len(legal(play(five_cards(), "bid 2; bid 0; bid 1"))) == 6
    state = play(five_cards(hook=True), "bid 2; bid 0; bid 1")
    assert legal(state) == {f"bid {n}" for n in (0, 1, 3, 4, 5)}
    for move, reason in (("bid 2", "add up to 5"), ("bid 6", "more than the 5 tricks")):
        with pytest.raises(brelan.IllegalMove, match=reason):
            state.apply(move)


@pytest.mark.parametrize(
    ("players", "options", "sizes", "no_trumps"),
    [
        (7, {"deals": 50}, [1, 2, 3, 4, 5, 6, 7], [7]),
        (6, {"pattern": "down"}, [8, 7, 6, 5, 4, 3, 2, 1], [8]),
        (3, {"pattern": "up_down", "max_cards": 3}, [1, 2, 3, 2, 1], []),
        (4, {"pattern": "down_up", "max_cards": 3}, [3, 2, 1, 2, 3], []),
        (3, {"pattern": "down", "deals": 1}, [15], [15]),
        (4, {"pattern": "down", "deals": 1}, [13], [13]),
        (5, {"pattern": "down", "deals": 1}, [10], [10]),
    ],
)
def test_the_series(players, options, sizes, no_trumps):
    state, seen = start("blackout", players, **options), []
    while not state.is_over:
        seen.append((len(state.view(0).hand), at(state, TRUMPS) is None, not at(state, TURN_UP)))
        finish_deal(state)
    assert seen == [(size, size in no_trumps, size in no_trumps) for size in sizes]


def test_hands_too_large_are_refused():
    with pytest.raises(brelan.BrelanError, match="at most 10"):
        brelan.load("Oh Hell", 5, max_cards=11)


def test_who_sees_what():
    state = lay(play(five_cards(), "bid 2; bid 0; bid 1; bid 1"), "2D 2C")
    assert (sees(state, None, TURN_UP), sees(state, 0, HAND[1])) == ("2H", "?? ?? ?? ??")
    assert not any(c[1] == "D" or c == "2H" for hand in sampled(state, 0, 1) for c in hand)


@pytest.mark.parametrize(("players", "most"), [(3, 14), (4, 12), (5, 9), (6, 7), (7, 6)])
def test_against_openspiel(players, most):
    """OpenSpiel always turns a trump, and plays with the hook and a point for every trick."""
    rng = random.Random(players)
    codes = [rank + suit for rank in "23456789TJQKA" for suit in "CDSH"]
    moves = [*(f"play {code}" for code in codes), *(f"bid {n}" for n in range(16))]
    rules = {"pattern": "down", "hook": True, "scoring": "tricks", "deals": 1}
    for n in range(200):
        size = 1 + n % most
        deck = rng.sample(range(52), size * players + 1)
        referee = pyspiel.load_game("oh_hell", {"players": players, "num_tricks_fixed": size})
        theirs = referee.new_initial_state()
        for action in (size, players - 1, *deck):
            theirs.apply_action(action)
        ours = start("blackout", players, [codes[card] for card in deck], max_cards=size, **rules)
        while not theirs.is_terminal():
            assert ours.turn == theirs.current_player()
            assert legal(ours) == {moves[action] for action in theirs.legal_actions()}
            action = rng.choice(theirs.legal_actions())
            theirs.apply_action(action)
            ours.apply(moves[action])
        assert (ours.is_over, ours.results()) == (True, theirs.returns())
