import pytest

import brelan
from brelan.games.poker.beat_your_neighbor import PILE, TURNED
from tests.games.poker.tables import BETS, bet_down, check_down, log, one_deal, openers, stacks
from tests.support import at, play, sees

VERBS = BETS
PILES = "9C 4D 9H 2S 7D", "5S KD 3C 8H 6D", "KS 2H 5D 5C JC"


def piled(*piles, **options):
    """Each pile is written from its top, which is the last card dealt."""
    hands = (" ".join(reversed(pile.split())) for pile in piles)
    return one_deal("beat-your-neighbor", *hands, **options)


def test_each_turns_until_he_leads():
    state = piled(*PILES)
    assert openers(state) == [(0, 2), (1, 2), (2, 2), (0, 2)]
    assert (at(state, TURNED[0]), state.results()) == ("9C 4D 9H", [18, -9, -9])
    assert "@2 turned K♠ 2♥ 5♦, and led" in log(state)


def test_a_tie_does_not_beat():
    state = check_down(piled("3S 5H 8C QD AS", "3D 5C 8H QS AH"))
    assert "led with ace high" in log(state)
    assert "@1 turned A♥, could not beat ace high" in log(state)
    assert state.results() == [1, -1]


def test_when_the_leader_folds_the_next_best_hand_is_the_target():
    state = play(piled(*PILES), "check; check; check; check; bet 2; call; fold")
    assert (state.turn, at(state, TURNED[2])) == (2, "KS")


def test_with_no_card_showing_the_next_player_turns_one():
    state = play(piled(*PILES), "check; bet 2; call; fold")
    assert (state.turn, at(state, TURNED[1])) == (1, "5S")


def test_a_side_pot_goes_to_whoever_lasts_longest():
    state = bet_down(piled(*PILES, stacks=[3, 50, 50]))
    assert stacks(state) == [9, 41, 41 + 12]


def test_seven_cards_seat_seven():
    state = check_down(piled("2C 4C 6C 8C 9D JD KC", "AS AD 3H 5H 7S TS QD", cards=7))
    assert "led with a king-high flush" in log(state)
    with pytest.raises(brelan.BrelanError, match="seats 2 to 7"):
        brelan.load("beat-your-neighbor", 8, cards=7)


def test_not_even_its_owner_sees_a_pile():
    state = piled(*PILES)
    assert {sees(state, seat, PILE[0]) for seat in (0, 1, None)} == {"?? ?? ?? ??"}
    assert (state.view(0).hand, sees(state, None, TURNED[0])) == (("9C",), "9C")
    assert len({at(state.view(0).sample(n), PILE[0]) for n in range(20)}) == 20
