import pytest

import brelan
from brelan.games.parlour.beggar_my_neighbor import CARDS, CYCLE, HEAP, PILE, STILL_IN, TRICKS, Turn
from brelan.kernel import STOCK
from tests.support import at, dealt, play_out, position, sees, start

VERBS = {"turn"}

# Record deals, from the README of github.com/matthewmayer/beggarmypython at commit b5ee464.
RECORDS = [
    ("Paulhus", "------------KAQ----J------/-JQQK---K----JK--QA-A-JA--", 4791, 670, 0),
    ("Kleber", "---JQ---K-A----A-J-K---QK-/-J-----------AJQA----K---Q", 5790, 805, 0),
    ("Collins", "A-QK------Q----KA-----J---/-JAK----A--Q----J---QJ--K-", 6913, 960, 0),
    ("Mann and Wu", "K-KK----K-A-----JAA--Q--J-/---Q---Q-J-----J------AQ--", 7157, 1007, 1),
    ("Rucklidge", "-J------Q------AAA-----QQ-/K----JA-----------KQ-K-JJK", 7959, 1122, 1),
    ("Nessler", "---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---", 8344, 1164, 1),
]
CASELLA = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA"


def turn(state, times):
    for _ in range(times):
        state.apply("turn")
    return state


def piles(*tops_first):
    """A game in which each seat holds just these cards, with seat 0 to lead."""
    state = start("beggar-my-neighbor", len(tops_first))
    places = {PILE[s]: " ".join(cards.split()[::-1]) for s, cards in enumerate(tops_first)}
    return position(state, places, Turn(0))


@pytest.mark.parametrize(("finder", "deal", "cards", "tricks", "winner"), RECORDS)
def test_record_deals(finder, deal, cards, tricks, winner):
    state = play_out(brelan.load("beggar-my-neighbor", deal=deal).new_state(seed=1))
    assert (at(state, CARDS), at(state, TRICKS), state.move_number) == (cards, tricks, cards)
    assert state.results() == [1 - winner, winner]


def test_an_endless_deal_is_reported_as_a_cycle():
    state = play_out(brelan.load("beggar-my-neighbor", deal=CASELLA).new_state(seed=1))
    assert (at(state, CARDS), at(state, TRICKS), at(state, CYCLE)) == (474, 66, (440, 62))
    assert state.results() == [0, 0]
    assert "cycle of 440 cards and 62 tricks" in state.record().outcome.verdict


def test_the_example():
    state = turn(piles("QS 2S 3S JS 9D", "4H AH 5H 8D"), 7)
    assert at(state, PILE[0]) == "5H JS 3S 2S AH 4H QS 9D"
    assert (state.turn, at(state, HEAP)) == (0, "")


def test_the_next_player_takes_over_a_payment():
    state = turn(piles("KS 9D", "2H", "3H 4H 5H"), 2)
    assert (state.turn, at(state, STILL_IN)) == (2, (0, 2))
    assert len(at(turn(state, 2), PILE[0]).split()) == 5


def test_a_last_card_can_still_win_the_heap():
    state = turn(piles("JS", "2H 3H"), 2)
    assert (at(state, PILE[0]), state.is_over) == ("2H JS", False)


def test_the_demander_takes_the_heap_when_nobody_can_pay():
    state = turn(piles("AS 9D", "2H", "3H"), 3)
    assert (state.is_over, state.results()) == (True, [1, 0, 0])


def test_a_player_left_with_no_cards_is_out_when_the_heap_is_taken():
    state = turn(piles("JS 9D", "2H", "3H"), 2)
    assert at(state, STILL_IN) == (0, 2)


def test_piles_are_as_even_as_they_go():
    state = start("beggar-my-neighbor", 7)
    assert [len(at(state, PILE[s]).split()) for s in range(7)] == [15] * 6 + [14]
    assert at(state, STOCK) == ""


@pytest.mark.parametrize("deal", ["JQKA", CASELLA.replace("K", "Q"), CASELLA + "-"])
def test_a_bad_set_deal_is_refused(deal):
    with pytest.raises(brelan.BrelanError, match="two piles of 26"):
        brelan.load("beggar-my-neighbor", deal=deal)


def test_who_sees_what():
    state = start("beggar-my-neighbor", deck=dealt("2S", "3S"))
    assert set(sees(state, 0, PILE[0]).split()) == {"??"}
    assert state.view(0).hand == ()
    while not at(state, TRICKS):
        taken = at(state, HEAP)
        state.apply("turn")
    # The heap is hidden again, but everyone knows where it lies.
    under = at(state, PILE[state.turn]).split()[: len(taken.split()) + 1]
    samples = [at(state.view(None).sample(n), PILE[state.turn]).split() for n in range(10)]
    assert all(sample[: len(under)] == under for sample in samples)
    assert len({sample[-1] for sample in samples}) > 3
