from fractions import Fraction
from itertools import permutations

import pytest

import brelan
from brelan.games.banking.banker_and_broker import PILE, TURNED, beats
from brelan.kernel.cards import standard
from tests.support import at, legal, play, sees, start

VERBS = {"cut", "stake", "done", "take"}


def cut(bottoms, **options):
    return play(start("banker-and-broker", 4, bottoms, **options), f"cut {len(bottoms.split())}")


def test_the_banker_wins_ties():
    state = cut("9H TC 2D 9S", deals=1)
    play(state, "stake 5 on 1; done; stake 3 on 2; done; stake 1 on 3; done")
    assert (state.is_over, state.results()) == (True, [-5, 3, -1, 3])
    assert [sees(state, None, TURNED[n]) for n in (1, 2, 3, 4)] == ["9H", "TC", "2D", "9S"]


def test_his_edge_is_one_in_seventeen():
    gains = [-1 if beats(card, his) else 1 for card, his in permutations(standard(), 2)]
    assert Fraction(sum(gains), len(gains)) == Fraction(1, 17)


def test_piles_are_shared_but_the_last_is_the_bankers():
    state = play(cut("AH 2C 2D KS"), "stake 1 on 1; stake 1 on 2")
    with pytest.raises(brelan.IllegalMove, match="already"):
        state.apply("stake 1 on 2")
    play(state, "stake 1 on 3")
    with pytest.raises(brelan.IllegalMove, match="last vacant pile is the banker's"):
        state.apply("stake 1 on 4")
    play(state, "stake 7 on 1; done; done")
    assert (state.results(), state.turn) == ([-1, 7, 0, -6], 0)


def test_the_banker_picks_among_vacant_piles_and_pays_in_full():
    state = play(cut("5H 6C 2D KS AS", chips=10, deals=1), "stake 10 on 1; stake 10 on 2; done")
    assert legal(state) == {"take 3", "take 4", "take 5"}
    assert play(state, "take 3").results() == [10, 10, 0, -20]


def test_nobody_sees_a_pile_and_they_hold_the_whole_pack():
    state = cut("5H 6C 2D KS AS 3C")
    for seat in (0, 3, None):
        assert " ".join(sees(state, seat, PILE[n]) for n in range(1, 7)).split() == ["??"] * 52
    assert len({at(state.view(3).sample(n), PILE[1])[:2] for n in range(20)}) > 10
