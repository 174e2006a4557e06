from collections import Counter

import pytest

from brelan.games import catalogue
from brelan.kernel import HAND
from tests.games.poker.tables import check_down, one_deal, unequal
from tests.support import at, edge_over_random, play, steady_move

POKER = [game for game, path in catalogue.files().items() if path.parent.name == "poker"]
JUNK, ACES = "7C 5D 4H 3H 2C", "AS AH AD AC KS"


def moves(state, tries=10):
    return {steady_move(state, seed) for seed in range(tries)}


@pytest.mark.parametrize("game", POKER)
def test_it_beats_random(game):
    assert edge_over_random(game, 3, matches=24, deals=2) > 0


def test_it_raises_with_the_goods_and_folds_nothing_to_a_bet():
    assert moves(play(one_deal("straight-poker", JUNK, ACES), "bet 4")) == {"raise to 8"}
    assert steady_move(play(one_deal("straight-poker", ACES, JUNK), "bet 4")) == "fold"


def test_it_bluffs_now_and_then():
    state = one_deal("straight-poker", JUNK, ACES)
    assert 3 <= Counter(steady_move(state, seed) for seed in range(100))["bet 4"] <= 25


@pytest.mark.parametrize(("ante", "move"), [(1, "fold"), (40, "call")])
def test_it_weighs_the_price(ante, move):
    state = one_deal("straight-poker", ACES, "KD QH 9C 5S 3D", ante=ante)
    assert steady_move(play(state, "bet 4")) == move


def test_it_draws_to_a_flush_when_the_pot_pays_for_it():
    others = "2C 3D 5S 8D TC", "2D 3C 5C 8S TD", "2S 3S 5D 8C TS"
    state = play(
        one_deal("bet-or-drop", ACES, *others, "KH 9H 6H 2H JC"), "bet 2; call; call; call"
    )
    assert "fold" not in moves(state)  # 2 to win 13, and 9 cards in 47 fill it.


def test_it_folds_when_beaten_on_the_table():
    state = one_deal("bobtail-stud", "[2C] AS AH AD 5C", "[KS] KD 9H 7C 3D")
    assert moves(play(state, "check; check; " * 3 + "bet 4; raise to 8; raise to 12")) == {"fold"}


@pytest.mark.parametrize(
    ("game", "hand", "kept"),
    [
        ("bet-or-drop", "QS QH 9D 6C 2D", "QS QH"),
        ("bet-or-drop", "QS QH 9D 9C 2D", "QS QH 9D 9C"),
        ("bet-or-drop", "QH 9H 6H 2H 2D", "QH 9H 6H 2H"),
        ("bet-or-drop", "9S 8H 7D 6C KD", "9S 8H 7D 6C"),
        ("bet-or-drop", "9S 8H 7D 6C 5S", "9S 8H 7D 6C 5S"),
        ("best-flush", "QS QH QD 6D 2D", "QD 6D 2D"),
    ],
)
def test_it_draws_sensibly(game, hand, kept):
    state = play(one_deal(game, hand, JUNK), "bet 2; call")
    while (move := steady_move(state)).startswith("discard"):
        state.apply(move)
    assert set(at(state, HAND[0]).split()) == set(kept.split())


@pytest.mark.parametrize(
    ("hole", "opponent", "move"), [("9S 9H", "2D 5D KC", "pay"), ("2C 7H", "2D 5D 9C", "fold")]
)
def test_a_dear_three_is_bought_only_for_a_good_hand(hole, opponent, move):
    assert moves(one_deal("baseball", f"{hole} 3S", opponent, three_price=8)) == {move}


def test_it_twists_the_card_that_spoils_a_low_and_stands_on_a_lock():
    state = one_deal(
        "bank-night", "[KS] 2D 3C 4H 7S", "[QH] QD 8C 8S QC", "[JS] 9D 8D 5C 2H", ante=20
    )
    assert moves(check_down(state, until="twist")) == {"stand"}
    assert moves(play(state, "stand; stand")) == {"twist KS"}


def test_it_declares_the_way_that_it_can_win():
    hands = "[AS] 2D 3C 4H 6S", "[QH] QD 8C 8S QC"
    state = check_down(one_deal("bank-night", *hands, declare=True), until="declare")
    assert moves(state) == {"declare low"}
    assert moves(play(state, "declare low")) == {"declare high"}


def test_it_puts_the_low_card_in_its_low_hand():
    assert moves(unequal("bimbo", 2, "2C KS", assign="choose")) == {"put KS in A"}


def test_at_butcher_boy_it_backs_three_of_a_kind():
    state = play(unequal("butcher-boy", 2, "7S KD 7H 7D"), "check; check")
    assert moves(state) == {"bet 4"}
