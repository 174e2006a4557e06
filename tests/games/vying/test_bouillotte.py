import pytest

import brelan
from brelan.games.vying.bouillotte import RETOURNE
from brelan.kernel import HAND, STOCK
from brelan.mechanics.dealing import THROWN
from tests.games.poker.tables import BETS, bet_down, check_down, log, one_deal, stacks
from tests.support import at, play, sees

VERBS = BETS
HANDS = "AS KS 8D", "KH QC 8C", "QH 8H AD", "AH 9S 9C"
BRELANS = "9S 9C AD", "8S 8H 8C", "KS KH KC", "AS AH QC"


def test_the_point_counts_folded_hands():
    state = play(one_deal("bouillotte", *HANDS, then="9H"), "bet 4; call; call; fold")
    assert "hearts 48, spades 30, clubs 27 and diamonds 19" in log(state)
    assert state.results() == [-5, 11, -5, -1], "and a folded brelan favori collects nothing"
    assert sees(state, None, HAND[3]) == "9C AH 9S"


@pytest.mark.parametrize(("players", "ranks"), [(3, "AK98"), (4, "AKQ98"), (5, "AKQ987")])
def test_the_pack(players, ranks):
    pack = brelan.load("brelan", players).pack
    assert set(pack.text(pack.cards).split()) == {r + s for r in ranks for s in "CDHS"}


@pytest.mark.parametrize(
    ("retourne", "options", "results"),
    [
        ("QD", {}, [-1, -1, 3, -1]),
        ("8D", {}, [-1, 3, -1, -1]),
        ("9H", {}, [2, -2, 2, -2]),
        ("9H", {"ante": 2}, [4, -4, 4, -4]),
        ("9H", {"favori_bonus": 5}, [14, -6, -2, -6]),
        ("9H", {"favori_bonus": 0}, [-1, -1, 3, -1]),
    ],
)
def test_brelans_and_the_bonus(retourne, options, results):
    state = one_deal("bouillotte", *BRELANS, then=retourne, **options)
    assert check_down(state).results() == results


def test_a_brelan_favori_beats_the_point_and_the_bonus_stops_at_a_stack():
    state = check_down(one_deal("bouillotte", *HANDS, then="9H", stacks=[1, 9, 9, 9]))
    assert stacks(state) == [0, 7, 7, 14]


def test_the_next_suit_counts_if_nobody_left_holds_the_best():
    state = one_deal("bouillotte", "AS 9C 8D", "KS AC 8C", "AH KH 8H", then="9H")
    assert play(state, "bet 4; call; fold").results() == [-5, 6, -1]


def test_level_suits_go_to_the_winner_nearest_the_dealers_left():
    state = one_deal("bouillotte", "KH KS 9D", "AH 8S 9C", "AS 8H KD", then="AC")
    assert check_down(state).results() == [-1, 2, -1]


def test_a_side_pot_is_decided_among_its_own_players():
    hands = "8S 8H 8C", "AS KS 9C", "QS AH 9D", "KH QC KD"
    state = bet_down(one_deal("bouillotte", *hands, then="AD", stacks=[1, 9, 9, 9]))
    assert stacks(state) == [4, 16, 4, 4]


def test_who_sees_what():
    state = play(one_deal("bouillotte", *BRELANS, then="QD"), "bet 4; fold")
    assert (sees(state, None, RETOURNE), sees(state, 2, HAND[0])) == ("QD", "?? ?? ??")
    assert len({at(state.view(2).sample(n), THROWN[1]) for n in range(20)}) > 10
    play(state, "call; call")
    assert (sees(state, 0, THROWN[1]), sees(state, 0, HAND[1])) == ("?? ?? ??", "")
    assert set(sees(state, 0, STOCK).split()) == {"??"}
