import pytest

import brelan
from brelan.games.whist.bridge_whist import VALUE
from brelan.games.whist.parts.rubber import GAMES
from brelan.kernel import HAND
from tests.games.whist.deals import MIXED, ONE_SUIT_EACH, Deal, contrive, sheet
from tests.support import at, legal, play, play_out, sees, start

VERBS = {"name", "leave", "pass", "double", "play"}
GAME = "bridge-whist"
DEALERS = (1, 3)


def test_game_in_hearts_with_three_honours():
    holds = {3: "AH KH", 1: "TH", 0: "QH", 2: "JH"}
    state = contrive(GAME, Deal("name hearts; pass; pass", {DEALERS: 10}, holds, "H"))
    assert (sheet(state, 1), sheet(state, 0), at(state, GAMES)) == ((32, 16), (0, 0), (1,))


def test_the_defenders_score_below_and_honours_and_chicane_are_not_doubled():
    holds = {3: "AD KD QD JD", 0: "TD 9D 8D 7D 6D 5D 4D 3D", 1: "2D"}
    state = contrive(GAME, Deal("name diamonds; double; pass; pass", {DEALERS: 5}, holds))
    assert (sheet(state, 0), sheet(state, 1)) == ((24, 12), (0, 48))


def test_a_redoubled_slam_is_one_game():
    holds = {3: "AS AH", 0: "AD AC"}
    deal = Deal("name NT; double; double; pass; pass", {DEALERS: 12}, holds)
    state = contrive(GAME, deal)
    assert (sheet(state, 1), sheet(state, 0), at(state, GAMES)) == ((288, 20), (0, 0), (1,))


@pytest.mark.parametrize(("limit", "values"), [(100, [24, 48, 96, 100]), (48, [24, 48]), (12, [])])
def test_doubling_stops_at_the_limit(limit, values):
    state, reached = play(start(GAME, deck=MIXED, trick_limit=limit), "name NT"), []
    while "double" in legal(state):
        reached.append(at(play(state, "double"), VALUE))
    assert (reached, state.turn) == (values, 0)


def test_the_first_chance_to_double_back_is_the_makers_and_then_the_last_doublers():
    state, turns = start(GAME, deck=MIXED), []
    for move in ("leave", "name spades", "pass", "double", "pass", "double", "double", "pass"):
        turns.append(play(state, move).turn)
    assert turns == [1, 0, 2, 1, 3, 2, 3, 1]
    assert len(legal(play(state, "pass"), "play")) == 13


def test_the_choice_cannot_be_left_twice():
    with pytest.raises(brelan.IllegalMove, match="Only the dealer"):
        play(start(GAME, deck=MIXED), "leave; leave")


def test_the_dealer_plays_the_dummy_whoever_named_trumps():
    state = play(start(GAME, deck=MIXED), "leave; name hearts; pass; pass")
    assert "AH" not in sees(state, 3, HAND[1])
    play(state, "play AS")
    assert all("AH" in sees(state, seat, HAND[1]) for seat in (0, 2, 3, None))
    assert set(sees(state, 1, HAND[3]).split()) == {"??"}
    assert (state.turn, legal(state)) == (3, {"play 2S", "play 3S", "play 4S"})


@pytest.mark.parametrize(("honours", "above", "chicane"), [(True, 40 + 40 + 8, 16), (False, 40, 0)])
def test_every_club_in_one_hand(honours, above, chicane):
    state = start(GAME, deck=ONE_SUIT_EACH, deals=1, honours=honours)
    play_out(play(state, "name clubs; pass; pass"))
    assert (sheet(state, 1), sheet(state, 0)) == ((28, above), (0, chicane))


@pytest.mark.parametrize(
    ("strain", "holds", "points"),
    [
        ("spades", {0: "AS KS", 2: "QS JS", 1: "TS", 3: "2S"}, 8),
        ("clubs", {0: "AC KC QC", 2: "JC TC", 1: "3C", 3: "2C"}, 20),
        ("hearts", {0: "AH KH QH JH", 2: "TH", 1: "3H", 3: "2H"}, 72),
        ("NT", {0: "AS AH", 2: "AD", 1: "AC"}, 30),
        ("NT", {0: "AS AH", 2: "AD AC"}, 40),
        ("NT", {0: "AS AH AD AC"}, 100),
    ],
)
def test_honours(strain, holds, points):
    deal = Deal(f"name {strain}; pass; pass", {DEALERS: 6}, holds)
    assert sheet(contrive(GAME, deal), 0)[1] == points


def test_the_rubber_is_worth_100():
    deal = Deal("name NT; pass; pass", {DEALERS: 9})
    state = contrive(GAME, deal, deal, honours=False)
    assert (state.is_over, state.results()) == (True, [0, 172, 0, 172])
