import pytest

from brelan.games.poker.parts.stud import HOLE, UP
from brelan.kernel import POT, STOCK
from brelan.kernel.places import Sealed
from brelan.mechanics.dealing import THROWN
from brelan.mechanics.high_low import DECLARED
from tests.games.poker.tables import (
    BETS,
    bet_down,
    check_down,
    log,
    one_deal,
    openers,
    stacks,
    unequal,
)
from tests.support import at, play, sees

VERBS = BETS | {"twist", "stand", "declare"}
HANDS = "[KS] 2D 3C 4H 6S", "[QH] QD 8C 8S 5H", "[7D] 5C 4D 3H 2S"


def at_the_twist(**options):
    return check_down(one_deal("bank-night", *HANDS, then="AD QC", **options), until="twist")


def test_two_twist_and_the_odd_chip_goes_to_high():
    state = at_the_twist(ante=19)
    assert state.turn == 1
    check_down(play(state, "twist 5H; stand; twist KS"))
    assert (at(state, HOLE[0]), at(state, UP[1])) == ("AD", "QD 8C 8S QC")
    assert state.results() == [30 - 21, 31 - 21, -19]
    assert "with queens full of eights" in log(state)
    assert "with 6-4-3-2-A" in log(state)


@pytest.mark.parametrize(
    ("low", "results"),
    [("ace_to_six", [0, 0]), ("ace_to_five", [20, -20]), ("deuce_to_seven", [0, 0])],
)
def test_a_wheel(low, results):
    state = one_deal("bank-night", "[AS] 2C 3D 4S 5D", "[KH] QS 9D 7C 3S", ante=20, low=low)
    assert check_down(state).results() == results


def test_declaring_both_and_losing_one_way_wins_nothing():
    hands = "AH 2H 3H 4H 6H", "9S 9D 9C KS KD", "8C 7D 5S 4C 2D"
    state = one_deal("bank-night", *hands, ante=12, declare=True, low="ace_to_five")
    play(check_down(state, until="twist"), "stand; stand; stand; check; check; check")
    check_down(play(state, "stand; twist 2D; stand"), until="declare")  # The fee makes it 40.
    play(state, "declare both; declare high; declare low")
    assert state.results() == [-12, 20 - 12, 20 - 16]


def test_a_big_round_follows_each_twist_even_if_all_stand():
    assert [limit for _, limit in openers(one_deal("bank-night", *HANDS))] == [2, 2, 4, 4, 4, 4]
    assert len(openers(one_deal("bank-night", *HANDS, twists=0))) == 4


@pytest.mark.parametrize(("fees", "pot"), [("2,4", 13), ("1,2,5", 11), ("none", 3)])
def test_the_fees(fees, pot):
    state = at_the_twist(twists=3, twist_fees=fees)
    for _ in range(3):
        check_down(state, until="twist").apply(state.legal_moves()[0])
        play(state, "stand; stand")
    assert at(state, POT) == pot


def test_short_stacks_twist_for_what_they_have():
    state = play(at_the_twist(stacks=[1, 2, 50]), "twist 5H; stand; twist KS")
    assert (at(state, POT), stacks(state)) == (4, [0, 0, 49])


def test_nobody_is_dealt_the_card_that_he_has_just_twisted():
    state = unequal("bank-night", 8, twists=5)
    for _ in range(5):
        bet_down(state, until="twist")
        before = [at(state, HOLE[seat]) for seat in range(8)]
        for _ in range(8):
            state.apply(state.legal_moves()[0])
        assert all(at(state, HOLE[seat]) not in ("", before[seat]) for seat in range(8))
    assert "shuffled" in log(state)


def test_who_sees_what():
    state = play(at_the_twist(declare=True), "twist 5H; twist 7D")
    assert [sees(state, seat, THROWN[2]) for seat in (2, 0)] == ["7D", "??"]
    assert "5♥" in log(state)
    assert "7♦" not in log(state)
    play(state, "twist KS")
    assert [sees(state, seat, HOLE[0]) for seat in (0, 1)] == ["AD", "??"]
    assert not any("5H" in at(state.view(0).sample(n), STOCK) for n in range(20))
    play(check_down(state, until="declare"), "declare low")
    assert [state.view(seat).table[DECLARED[0]] for seat in (0, 1, None)] == ["low", Sealed, Sealed]
    assert {at(state.view(1).sample(n), DECLARED[0]) for n in range(30)} == {"high", "low", "both"}
    assert play(state, "declare high; declare low").view(None).table[DECLARED[0]] == "low"
