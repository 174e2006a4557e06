import pytest

from brelan.games.whist.parts.rubber import GAMES
from tests.games.whist.deals import Deal, calls, contrive, scene, sheet
from tests.support import at

VERBS = {"pass", "bid", "double", "redouble", "play"}
GAME = "auction-bridge"
NS, EW = (1, 3), (0, 2)  # Seat 3 deals, and declares in these tests; seat 1 is dummy.


def result(auction, tricks, holds=None, **options):
    deal = Deal(calls(f"{auction} pass pass pass"), {NS: tricks}, holds, auction[1])
    return contrive(GAME, deal, **options)


def test_tricks_that_were_not_bid_count_towards_game():
    state = result("1H", 10, {3: "AH QH", 1: "JH", 0: "KH TH"})
    assert (sheet(state, 1), sheet(state, 0), at(state, GAMES)) == ((32, 30), (0, 0), (1,))
    assert not any("Vulnerable" in seat.notes for seat in scene(state).seats)


def test_a_doubled_contract_with_an_overtrick_and_four_honours():
    assert sheet(result("2S double", 9, {3: "AS KS QS JS", 0: "TS"}), 1) == (54, 180)


def test_honours_score_in_a_failed_contract():
    state = result("3NT double", 7, {3: "AS AH", 1: "AD", 0: "AC"})
    assert (sheet(state, 0), sheet(state, 1)) == ((0, 200), (0, 30))


@pytest.mark.parametrize(
    ("auction", "tricks", "declarer", "defence"),
    [
        ("1C", 7, (6, 0), 0),
        ("1D", 8, (14, 0), 0),
        ("1NT double redouble", 8, (80, 200), 0),
        ("2C", 6, (0, 0), 100),
        ("2C double redouble", 6, (0, 0), 400),
        ("1S", 12, (54, 50), 0),
        ("1S", 13, (63, 100), 0),
        ("7S", 12, (0, 50), 50),
        ("1S", 1, (0, 0), 300 + 50),
    ],
)
def test_tricks_penalties_and_slams(auction, tricks, declarer, defence):
    state = result(auction, tricks, honours=False)
    assert (sheet(state, 1), sheet(state, 0)) == (declarer, (0, defence))


@pytest.mark.parametrize(
    ("auction", "holds", "points"),
    [
        ("1S", {0: "AS KS QS", 1: "JS TS"}, 30),
        ("1S", {0: "AS KS", 2: "QS JS", 1: "TS"}, 40),
        ("1S", {0: "AS KS QS", 2: "JS TS"}, 50),
        ("1S", {0: "AS KS QS JS", 2: "TS"}, 90),
        ("1S", {2: "AS KS QS JS TS"}, 100),
        ("1NT", {0: "AS AH AD", 2: "AC"}, 40),
        ("1NT", {0: "AS AH AD AC"}, 100),
        ("1NT", {0: "AS AH", 1: "AD AC"}, 0),
    ],
)
def test_the_defenders_honours(auction, holds, points):
    assert sheet(result(auction, 6, holds), 0) == (0, 50 + points)


def test_two_games_end_the_rubber():
    first = Deal(calls("1NT pass pass pass"), {NS: 9})
    second = Deal(calls("pass 1NT pass pass pass"), {NS: 9})
    state = contrive(GAME, first, second, honours=False)
    assert (state.is_over, sheet(state, 1)) == (True, (60, 250))
