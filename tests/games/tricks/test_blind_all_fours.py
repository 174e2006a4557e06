import pytest

import brelan
from brelan.kernel import HAND, SCORE
from tests.games.tricks.hands import deal, finish_deal, lay, playable, said, sampled
from tests.support import legal, play, position, sees, start

VERBS = {"play", "bid", "pass"}
HANDS = "KH JH 4H TS 9C 2D", "AH 3H AS QC TD 8D"
TRICKS = "KH AH, AS JH, 9C QC, TD 4H, TS 3H, 8D 2D"


def pitch(scores=(0, 0), **options):
    state = deal("blind-all-fours", *HANDS, **options)
    return position(state, {SCORE[seat]: score for seat, score in enumerate(scores)})


def test_a_player_may_trump_instead_of_following():
    assert playable(lay(pitch(), "KH")) == {"AH", "3H"}
    assert playable(lay(pitch(), "KH AH AS")) == {"TS", "JH", "4H"}


def test_the_four_points():
    state = lay(pitch(), TRICKS)
    assert state.results() == [1, 3]
    assert "@1 scored 1 for Game, with a count of 19." in said(state)


def test_points_are_counted_in_order():
    state = lay(pitch((6, 4)), TRICKS)
    assert (state.results(), state.game.winners(state.table)) == ([7, 6], [0])
    assert not lay(pitch((6, 4), target=8), TRICKS).is_over


def test_a_lone_jack_is_high_low_and_jack_and_a_tied_game_is_nobodys():
    state = deal("blind-all-fours", "JC 2D 3D 4D 5D 6D", "2S 7D 8D 9D JD 3S")
    lay(state, "JC 2S, 2D JD, 7D 3D, 8D 4D, 9D 5D, 3S 6D")
    assert state.results() == [3, 0]


def test_teams_pool_their_points():
    hands = "AH 2C 3C 4C 5C 6C", "TD 2D 3D 4D 5D 6D", "2H 2S 3S 4S 5S 6S", "JH 7D 8D 9D 7S 8S"
    state = finish_deal(lay(deal("blind-all-fours", *hands, teams=True), "AH"))
    assert state.results() == [4, 0, 4, 0]
    with pytest.raises(brelan.BrelanError, match="seats 4 or 6"):
        brelan.load("Pitch", 5, teams=True)


def test_only_the_dealer_may_equal_a_bid_and_not_a_four():
    state = play(start("blind-all-fours", 3, auction=True), "bid 3")
    assert legal(state) == {"pass", "bid 4"}
    assert legal(play(state.copy(), "bid 4")) == {"pass"}
    assert play(state, "pass; bid 3").turn == 2
    assert legal(play(start("blind-all-fours", 2, auction=True), "pass; pass"), "bid")


def test_a_bidder_is_set_back():
    assert lay(play(pitch(auction=True), "bid 2; pass"), TRICKS).results() == [-2, 3]


def test_a_successful_bidder_counts_first():
    state = play(pitch((6, 4), auction=True), "pass; bid 2")
    lay(state, "AH KH, AS JH, 9C QC, TD 4H, TS 3H, 8D 2D")
    assert (state.results(), state.game.winners(state.table)) == ([6, 7], [1])


def test_who_sees_what():
    state = lay(deal("blind-all-fours", *HANDS), "KH AH, AS JH")
    assert sees(state, 1, HAND[0]) == "?? ?? ?? ??"
    assert any(card[1] == "S" for hand in sampled(state, 1, 0) for card in hand)
    lay(state, "2D 8D, QC 9C, TD TS")
    assert not any(card[1] == "D" for hand in sampled(state, 1, 0) for card in hand)
