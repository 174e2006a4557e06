import pytest

import brelan
from brelan.games.poker.baseball import COMMON
from brelan.games.poker.parts.stud import HOLE, UP
from brelan.kernel import POT, STOCK
from brelan.kernel.cards import STANDARD_PACK, rank, standard
from tests.games.poker.tables import BETS, check_down, log, one_deal, openers, stacks, unequal
from tests.support import at, legal, play, sees

VERBS = BETS | {"pay", "buy", "decline"}
FOUR_AND_THREES = "2C 5C 6C 7C 2D 5D 6D 7D 4D 8S 3S 3H KC"


def test_threes_cost_the_pot_and_a_four_brings_a_card():
    state = unequal("baseball", 4, FOUR_AND_THREES)
    assert (at(state, HOLE[0]), state.turn, legal(state)) == ("2C 2D 8S", 1, {"pay", "fold"})
    assert at(state, UP[2]) == "", "a three is settled before the next card is dealt"
    play(state, "pay; pay")
    assert (at(state, POT), stacks(state), state.turn) == (16, [199, 195, 191, 199], 1)


def test_five_kings_beat_a_royal_flush():
    hands = "[9S 3D] KH KD 7C 2S [KC]", "[9H JS] QS TS 5D 6C [AS]"
    state = check_down(one_deal("baseball", *hands))
    assert state.results() == [1, -1]
    assert "five kings" in log(state)
    assert "a royal flush" in log(state)


def test_the_last_card_is_common_when_the_pack_runs_short():
    plain = [STANDARD_PACK.codes[card] for card in standard() if rank(card) not in (3, 4)]
    fours = [card for four in ("4C", "4D", "4H", "4S") for card in (four, plain.pop())]
    deck = [*plain[:14], *fours, *plain[14:38], "3C"]
    state = check_down(unequal("baseball", 7, " ".join(deck)))
    assert (at(state, COMMON), len(at(state, STOCK).split())) == ("3C", 5)
    assert [len(at(state, HOLE[seat]).split()) for seat in range(7)] == [3, 3, 3, 3, 2, 2, 2]
    assert "paid" not in log(state)


@pytest.mark.parametrize(
    ("options", "pot"),
    [({"three_price": 5}, 14), ({"three_cap": 6}, 14), ({"three_price": 9, "three_cap": 2}, 8)],
)
def test_the_price_of_a_three(options, pot):
    assert at(play(unequal("baseball", 4, FOUR_AND_THREES, **options), "pay; pay"), POT) == pot


def test_a_free_three_is_not_asked_about():
    assert legal(unequal("baseball", 4, FOUR_AND_THREES, three_price=0)) == {"check", "bet 2"}


@pytest.mark.parametrize(("move", "hole", "pot"), [("buy", "2C 2D 8S", 7), ("decline", "2C 2D", 4)])
def test_a_four_at_a_price(move, hole, pot):
    state = play(unequal("baseball", 4, FOUR_AND_THREES, four_price=3), move)
    assert (at(state, HOLE[0]), at(state, POT)) == (hole, pot)


def test_a_short_stack_pays_what_it_has_and_one_all_in_pays_nothing():
    state = play(unequal("baseball", 4, FOUR_AND_THREES, stacks=[50, 3, 1, 50]), "pay")
    assert (at(state, POT), stacks(state), state.turn) == (6, [49, 0, 0, 49], 3)


def test_folding_for_a_three_can_end_the_deal_at_once():
    state = play(one_deal("baseball", "[2C 5C] 3S", "[2D 5D] KS"), "fold")
    assert (state.is_over, state.results(), at(state, UP[1])) == (True, [-1, 1], "")


def test_five_cards_seat_eight():
    hands = "[2C] KC KD 8S 7H", "[2D] 5D 6D 9S JH"
    assert openers(one_deal("baseball", *hands, cards=5)) == [(0, 2), (0, 2), (0, 4), (0, 4)]
    assert brelan.load("baseball", 8, cards=5).players == 8
    with pytest.raises(brelan.BrelanError, match="seats 2 to 7, not 16"):
        brelan.load("baseball", 16)


def test_who_sees_what():
    state = play(unequal("baseball", 4, FOUR_AND_THREES), "pay; fold")
    assert [sees(state, seat, HOLE[0]) for seat in (0, 1, None)] == ["2C 2D 8S", *["?? ?? ??"] * 2]
    assert sees(state, None, UP[1]) == "3S"
    samples = [state.view(1).sample(seed) for seed in range(100)]
    assert len({at(sample, HOLE[0]) for sample in samples}) > 90
    assert not any("3H" in at(s, HOLE[0]) + at(s, STOCK) for s in samples), "it was seen folded"
    check_down(state)
    assert sees(state, None, HOLE[0]).startswith("2C 2D 8S")
    assert '"6C"' not in state.view(0).to_json().partition('"order"')[0]
