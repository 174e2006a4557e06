from brelan.games.poker.parts.stud import HOLE, UP
from tests.games.poker.tables import BETS, check_down, log, one_deal, openers
from tests.support import play, sees

VERBS = BETS
HANDS = "[5S 9D] AH AC 7S 2D [JC]", "[5H 6C] 7C 8C KD KH [TC]"


def test_four_aces_lose_to_a_straight_flush():
    state = check_down(one_deal("betty-hutton", *HANDS))
    assert state.results() == [-1, 1]
    assert "@0 showed four aces. @1 showed a ten-high straight flush." in log(state)


def test_a_wild_card_showing_counts_for_who_speaks_first():
    state = one_deal("betty-hutton", "[2C 3C] AS KS", "[2D 3D] 9C 4D")
    assert state.turn == 0, "a lone wild card is an ace, and the tie goes to the first"
    assert play(state, "check; check").turn == 1


def test_five_queens():
    state = one_deal("betty-hutton", "[9H 5C] QS QD QH 3C [2H]", HANDS[1])
    assert "@0 took the pot of 2 with five queens." in log(check_down(state))


def test_the_limits_of_seven_card_stud():
    assert [limit for _, limit in openers(one_deal("betty-hutton", *HANDS))] == [2, 2, 4, 4, 4]


def test_other_wild_ranks():
    state = check_down(one_deal("betty-hutton", *HANDS, wild_ranks=[2]))
    assert "@0 showed three aces. @1 showed a pair of kings." in log(state)


def test_who_sees_what():
    state = play(one_deal("betty-hutton", *HANDS), "check; check; " * 3 + "check; check")
    assert [sees(state, seat, HOLE[0]) for seat in (0, 1)] == ["5S 9D JC", "?? ?? ??"]
    assert sees(state, None, UP[0]) == "AH AC 7S 2D"
    assert sees(play(state, "bet 4; fold"), 1, HOLE[0]) == "?? ?? ??"
