from collections import Counter

import pytest

import brelan
from brelan.kernel import HAND, POT
from tests.games.poker.tables import DRAWS, bet_down, check_down, one_deal, unequal
from tests.support import at, dealt, legal, play, sees, start_deals

VERBS = DRAWS
FOUR_HEARTS, FOURS = "KH 9H 6H 2H 8C", "4S 4D QC 7D 3C"


def first_holding(hand, **options):
    spare = iter(["QS", "QH", "6C", "6S", "TC"])
    return unequal(
        "bobtail-opener", 2, " ".join(f"{c} {next(spare)}" for c in hand.split()), **options
    )


@pytest.mark.parametrize(
    "hand", ["JS JD 7C 4H 2S", FOUR_HEARTS, "5S 6D 7C 8H KD", "3S 3D 2C 2H 9S"]
)
def test_hands_that_may_open(hand):
    assert legal(first_holding(hand)) == {"check", "bet 2"}


@pytest.mark.parametrize(
    "hand", ["TS TD AC 8H 3S", "AS 2D 3C 4H 9S", "JS QD KC AH 5S", "5S 6D 7C 9H KD"]
)
def test_hands_that_may_not(hand):
    state = first_holding(hand)
    assert (state.turn, legal(state)) == (0, {"check"})
    with pytest.raises(brelan.IllegalMove, match="jacks or better, or a bobtail"):
        state.apply("bet 2")
    assert legal(play(state, "check; bet 2")) == {"fold", "call", "raise to 4"}


def test_a_passed_deal_and_then_a_bobtail_that_misses():
    others = "2C 3D 5S 8D TC", "2D 3H 5C 8H TD", "2S 3S 5D 8S TH"
    state = start_deals(
        "bobtail-opener", 5, ["", dealt(FOUR_HEARTS, FOURS, *others, then="JS")], deals=1
    )
    play(state, "check; check; check; check; check")
    assert (at(state, POT), state.turn) == (10, 1)
    play(state, "bet 2; call; fold; fold; fold; discard 8C; draw; stand")
    assert legal(state) == {"check", "bet 4"}
    assert check_down(state).results() == [-2, -4, 10, -2, -2]


def test_a_lower_pair_may_be_enough():
    assert "bet 2" in legal(first_holding("TS TD AC 8H 3S", min_pair="T"))
    assert "bet 2" not in legal(first_holding("JS JD 7C 4H 2S", min_pair="Q"))


def test_a_bobtail_may_beat_a_pair():
    state = one_deal("bobtail-opener", FOUR_HEARTS, FOURS, bobtail_beats_pair=True)
    assert bet_down(state).results() == [7, -7]


def could_open(hand):
    ranks, suits = (Counter(card[n] for card in hand.split()) for n in (0, 1))
    runs = ("23456789TJQK"[n : n + 4] for n in range(9))
    return (
        len(ranks) <= 3
        or any(ranks[rank] > 1 for rank in "JQKA")
        or max(suits.values()) >= 4
        or any(set(run) <= set(ranks) for run in runs)
    )


def test_samples_give_the_opener_a_hand_that_could_open_and_a_checker_any_hand():
    state = one_deal("bobtail-opener", FOURS, FOUR_HEARTS, "2C 3D 5S 8D TC")
    play(state, "check; bet 2")
    assert sees(state, 2, HAND[1]) == "?? ?? ?? ?? ??"
    samples = [state.view(2).sample(seed) for seed in range(40)]
    assert all(could_open(at(sample, HAND[1])) for sample in samples)
    assert {could_open(at(sample, HAND[0])) for sample in samples} == {True, False}


def test_anyone_may_bet_after_the_draw_in_a_deal_that_had_to_be_played():
    nothing = dealt("2C 3D 5S 8D TC", "2D 3H 5C 8H TD")
    state = start_deals("bobtail-opener", 2, [nothing] * 11, deals=1)
    play(state, "check; check; " * 11 + "stand; stand")
    assert legal(state) == {"check", "bet 4"}
