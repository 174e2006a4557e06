import pytest

from brelan.kernel import HAND
from tests.games.whist.deals import MIXED, ONE_SUIT_EACH, Deal, chips, contrive, scene
from tests.support import at, legal, play, play_out, sees, start

VERBS = {"pass", "bid", "discard", "play", "ask", "alone", "accept", "decline"}
GAME = "boston-de-fontainebleau"


def prices(**options):
    moves = start(GAME, deck=MIXED, **options).legal_moves()[1:]
    return {move[4:]: move.value.price for move in moves}


def result(moves, taken, **options):
    """Each seat's winnings from the first deal, the dealer's stake apart, and the pool then."""
    trumps = next((word[0].upper() for word in moves.split()[2:3] if word.endswith("s;")), "")
    winnings, pool = chips(contrive(GAME, Deal(moves, taken, trumps=trumps), **options))
    return [*winnings[:3], winnings[3] + 50], pool


def test_the_order_and_prices_of_the_bids():
    table = prices()
    assert list(table)[5:10] == ["6 clubs", "6 hearts", "6 diamonds", "little misere", "7 spades"]
    assert [price for bid, price in table.items() if "clubs" in bid or not bid[0].isdigit()] == [
        *(10, 30, 75, 50, 100, 70, 150, 90, 200, 110, 250, 130, 150, 400, 600)
    ]
    reds = ("5 hearts", "12 diamonds", "13 hearts", "13 diamonds", "13 diamonds spread")
    assert [table[bid] for bid in reds] == [20, 170, 450, 500, 800]


def test_hearts_on_top_and_no_trump_above_them():
    assert list(prices(top_suit="hearts", no_trump=True).items())[:5] == [
        *(("5 spades", 10), ("5 clubs", 10), ("5 diamonds", 20), ("5 hearts", 30), ("5 NT", 30))
    ]


def test_a_pass_is_final():
    state = play(start(GAME, deck=MIXED), "pass; bid 5 spades; bid 5 clubs; pass")
    assert state.turn == 1
    assert (play(state, "pass").turn, len(legal(state, "play"))) == (0, 13)


@pytest.mark.parametrize(
    ("bid", "tricks", "bidder", "others", "pool"),
    [
        ("7 hearts", 9, 260, -70, 0),
        ("8 diamonds", 6, -400, 100, 150),
        ("5 spades", 5, 80, -10, 0),
        ("13 clubs", 5, -1600, 400, 450),
        ("piccolissimo", 1, 350, -100, 0),
        ("piccolissimo", 0, -400, 100, 150),
        ("piccolissimo", 2, -400, 100, 150),
        ("grand misere", 1, -600, 150, 200),
    ],
)
def test_payments(bid, tricks, bidder, others, pool):
    moves = f"bid {bid}; pass; pass; pass"
    assert result(moves, {(0,): tricks}) == ([bidder, others, others, others], pool)


def test_when_all_pass_the_fewest_tricks_take_the_pool():
    taken = {(0,): 5, (1,): 2, (2,): 2}
    assert result("pass; pass; pass; pass", taken) == ([0, 25, 25, 0], 0)


def test_the_opponents_share_the_pool_if_the_last_bid_fails():
    moves = "bid 8 diamonds; pass; pass; pass"
    assert result(moves, {(0,): 6}, deals=1) == ([-400, 150, 150, 150], 0)


@pytest.mark.parametrize(
    ("tricks", "winnings", "pool"), [(10, [60, -35, 60, -35], 0), (8, [-70, 35, -70, 35], 120)]
)
def test_partners_need_three_tricks_more(tricks, winnings, pool):
    moves = "bid 6 spades; pass; pass; pass; ask; decline; accept"
    assert result(moves, {(0, 2): tricks}, partners=True) == (winnings, pool)


@pytest.mark.parametrize("answers", ["alone", "ask; decline; decline; decline"])
def test_without_a_partner_the_bid_is_played_alone(answers):
    moves = f"bid 6 spades; pass; pass; pass; {answers}"
    assert result(moves, {(0,): 6}, partners=True) == ([140, -30, -30, -30], 0)


@pytest.mark.parametrize("bid", ["11 spades", "piccolissimo", "grand misere"])
def test_only_five_to_ten_tricks_may_ask(bid):
    state = play(start(GAME, deck=MIXED, partners=True), f"bid {bid}; pass; pass; pass")
    assert "ask" not in legal(state)


def test_a_spread_slam_is_seen_by_all_and_is_the_most_that_can_be_won():
    state = play(start(GAME, deck=ONE_SUIT_EACH, deals=1), "pass; pass")
    assert set(sees(state, 0, HAND[2]).split()) == {"??"}
    play(state, "bid 13 diamonds spread")
    assert sees(state, None, HAND[2]) == at(state, HAND[2])
    assert set(sees(state, 2, HAND[1]).split()) == {"??"}
    assert play_out(state).results() == [-800, -800, 2450, -850]


def test_a_match_is_twelve_deals():
    assert scene(play_out(start(GAME))).deal == 12
