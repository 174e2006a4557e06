"""The record deals are from github.com/matthewmayer/beggarmypython."""

import pytest

import brelan
from brelan.games.parlour.beggar_my_neighbor import CARDS, TRICKS


def solved(deal):
    return brelan.solve(brelan.load("beggar-my-neighbor", deal=deal))


@pytest.mark.parametrize(
    ("deal", "cards", "tricks", "winner"),
    [
        ("------------KAQ----J------/-JQQK---K----JK--QA-A-JA--", 4791, 670, 0),
        ("K-KK----K-A-----JAA--Q--J-/---Q---Q-J-----J------AQ--", 7157, 1007, 1),
        ("---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---", 8344, 1164, 1),
    ],
)
def test_record_deals(deal, cards, tricks, winner):
    facts = {"deal": deal, "cards": cards, "tricks": tricks, "cycle": None, "winner": winner}
    assert solved(deal) == {"game": "beggar-my-neighbor", **facts}


def test_casellas_endless_deal():
    found = solved("---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA")
    assert (found["cards"], found["tricks"], found["winner"]) == (474, 66, None)
    assert found["cycle"] == {"cards": 440, "tricks": 62, "after_cards": 34, "after_tricks": 4}


@pytest.mark.parametrize("players", [2, 3, 5, 8])
def test_lengths_agree_with_the_engine(players):
    game = brelan.load("beggar-my-neighbor", players)
    for seed in range(8):
        found, state = brelan.solve(game, seed=seed), game.new_state(seed=seed)
        while not state.is_over:
            state.apply("turn")
        t = state.table
        assert (found["cards"], found["tricks"]) == (t[CARDS], t[TRICKS])
        assert state.results()[t.seats()[found["winner"]]] == 1
