from collections import Counter
from itertools import combinations

import pytest

import brelan
from brelan.kernel import HAND, STOCK
from tests.games.poker.tables import BETS, check_down, one_deal, ranked
from tests.support import legal, sees

VERBS = BETS
HANDS = "TS TH AD KC QS", "AS KH QD JC TD"


@pytest.mark.parametrize(("straights", "results"), [(False, [1, -1]), (True, [-1, 1])])
def test_a_pair_against_one_of_each_rank_when_all_check(straights, results):
    assert check_down(one_deal("bluff", *HANDS, straights=straights)).results() == results


@pytest.mark.parametrize(
    ("straights", "counts"),
    [(False, [80, 480, 1920, 4320, 7680, 1024]), (True, [4, 80, 480, 1020, 1920, 4320, 7680])],
)
def test_the_count_of_hands_from_the_best_kind_down(straights, counts):
    game = brelan.load("bluff", straights=straights)
    kinds = Counter(game.value(bytes(hand))[0] for hand in combinations(game.pack.cards, 5))
    assert [kinds[kind] for kind in sorted(kinds, reverse=True)] == counts


def test_a_royal_flush_is_nothing_unless_straights_count():
    royal, four = "AS KS QS JS TS", "AC AD AH AS KC"
    assert ranked(brelan.load("bluff"), "TC TD JH QH KH", royal)
    assert ranked(brelan.load("bluff", straights=True), royal, four)


def test_equal_hands_split():
    assert check_down(one_deal("bluff", "AS AH KD QC JS", "AD AC KS QH JD")).results() == [0, 0]


def test_who_sees_what():
    state = one_deal("bluff", *HANDS)
    assert legal(state) == {"check", "bet 4"}
    assert sees(state, 1, HAND[0]) == "?? ?? ?? ?? ??"
    assert sees(check_down(state), 1, HAND[0]) == "KC AD TH TS QS"
    assert sees(state, 1, STOCK) == " ".join(["??"] * 10)
