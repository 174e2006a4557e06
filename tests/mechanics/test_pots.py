import random
from collections import Counter

import pytest
from pokerkit import (
    Automation,
    BettingStructure,
    Deck,
    Mode,
    Opening,
    StandardHighHand,
    State,
    Street,
)

from brelan.kernel import HAND, POT
from tests.games.poker.tables import bet_down, check_down, log, one_deal, stacks, unequal
from tests.support import at, play

ACES, KINGS, OTHER_KINGS = "AS AH AD 3C 2C", "KS KH 9D 4C 2D", "KD KC 9H 4D 2H"
QUEENS, NOTHING = "QS QH 8D 5C 2S", "JS TH 8C 5D 3D"


def test_a_main_pot_of_18_and_a_side_pot_of_14():
    hands = ACES, KINGS, OTHER_KINGS, NOTHING
    state = one_deal("straight-poker", *hands, stacks=[5, 12, 12, 12], ante=3, big_bet=9)
    assert stacks(play(state, "check; bet 9; call; fold; call")) == [18, 7, 7, 9]


@pytest.mark.parametrize(
    ("hands", "before", "after"),
    [
        ((ACES, KINGS, QUEENS), [50, 100, 100], [150, 100, 0]),
        ((KINGS, OTHER_KINGS, QUEENS, NOTHING), [50, 50, 100, 100], [100, 100, 100, 0]),
    ],
)
def test_everyone_all_in(hands, before, after):
    assert stacks(one_deal("straight-poker", *hands, stacks=before, ante=100)) == after


def test_an_odd_chip_goes_to_the_first_from_the_dealers_left():
    state = one_deal("straight-poker", NOTHING, KINGS, OTHER_KINGS)
    assert bet_down(state).results() == [-5, 3, 2]


@pytest.mark.parametrize(("ante", "won"), [(5, [6, 6, 13, 0, 0]), (9, [7, 6, 14])])
def test_odd_chips_of_a_high_low_pot(ante, won):
    hands = "7S 5S 4H 3H 2C", "7H 5D 4D 3C 2D", "AS AH AD KC QC", "JS JH 9C 8C 6C", "TS TH 9D 8D 6D"
    state = one_deal("bank-night", *hands[: len(won)], chips=ante, ante=ante, twists=0)
    assert stacks(state) == won


def test_a_side_pot_with_one_player_left_is_paid_at_once():
    state = one_deal("bobtail-stud", ACES, KINGS, QUEENS, stacks=[1, 50, 50])
    play(state, "bet 2; call; bet 2; fold")
    assert log(state).index("@1 took a side pot of 4, unopposed") < log(state).index("showed")
    assert stacks(state) == [3, 51, 47]


def test_fees_go_to_the_main_pot():
    state = one_deal("bank-night", ACES, KINGS, QUEENS, then="7C", stacks=[1, 50, 50], twists=1)
    play(check_down(state, until="twist"), "twist 2D; stand; stand")
    assert at(state, POT) == 5
    assert stacks(check_down(state)) == [3, 47, 49 + 2], "the all-in aces get half of all five"


def referee(chips):
    """PokerKit's five cards and one round. Its limit is a bet that a test keeps to."""
    street = Street(False, (False,) * 5, 0, False, Opening.POSITION, 120, 4)
    manual = (Automation.HOLE_DEALING,)
    return State(
        tuple(each for each in Automation if each not in manual),
        Deck.STANDARD,
        (StandardHighHand,),
        (street,),
        BettingStructure.FIXED_LIMIT,
        True,
        60,
        0,
        0,
        chips,
        len(chips),
        mode=Mode.CASH_GAME,
    )


def test_side_pots_against_pokerkit():
    """All amounts are multiples of 60, as PokerKit gives odd chips out in another way."""
    rng, seen = random.Random(0), Counter()
    for _ in range(400):
        chips = [60 * rng.randint(2, 9) for _ in range(rng.randint(2, 6))]
        ranks = "AKQJT98765432"[: max(4, -(-5 * len(chips) // 4))]
        deck = " ".join(rng.sample([r + s for r in ranks for s in "CDHS"], 5 * len(chips)))
        ours = unequal("straight-poker", len(chips), deck, chips, ante=60, big_bet=120)
        theirs = referee(chips)
        for seat in range(len(chips)):
            hand = "".join(card[0] + card[1].lower() for card in at(ours, HAND[seat]).split())
            theirs.deal_hole(hand, seat)
        while not ours.is_over:
            moves = [m for m in ours.legal_moves() if m != "check"]
            if theirs.status:
                assert theirs.actor_index == ours.turn
                moves = [
                    m
                    for m in moves
                    if not m.amount or theirs.can_complete_bet_or_raise_to(m.amount)
                ]
            move = rng.choices(moves, [1 if m == "fold" else 4 for m in moves])[0]
            ours.apply(move)
            if move.amount:
                theirs.complete_bet_or_raise_to(move.amount)
            else:
                theirs.fold() if move == "fold" else theirs.check_or_call()
        assert (stacks(ours), theirs.status) == (theirs.stacks, False)
        seen.update(word for word in ("side pot", "shared", "unopposed") if word in log(ours))
    assert seen["side pot"] > 100
    assert seen["shared"] > 0
