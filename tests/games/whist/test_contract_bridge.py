import pytest

import brelan
from brelan.games.whist.parts import contract_scores as scores
from brelan.games.whist.parts.contract import CONTRACT, Contract
from brelan.games.whist.parts.rubber import GAMES
from brelan.kernel import HAND
from brelan.kernel.cards import HEARTS
from tests.games.whist.deals import (
    MIXED,
    ONE_SUIT_EACH,
    Deal,
    calls,
    contrive,
    hand,
    samples,
    scene,
    sheet,
)
from tests.support import at, legal, play, play_out, sees, start

VERBS = {"pass", "bid", "double", "redouble", "play"}
GAME = "contract-bridge"
NS, EW = (1, 3), (0, 2)  # On a stacked deck North, who deals, is seat 3.
PASSED_OUT = Deal(calls("pass pass pass pass"), {})


def bid(text, deck=MIXED, **options):
    return play(start(GAME, deck=deck, **options), calls(text))


def test_declarer_is_the_first_of_his_side_to_bid_the_strain():
    state = bid("1H pass 2C pass 2NT pass 4H double pass pass pass")
    assert at(state, CONTRACT) == Contract(4, HEARTS, declarer=3, doubled=1)
    assert state.turn == 0


def test_an_opponent_who_bid_the_strain_first_is_not_declarer():
    assert at(bid("1H 2H pass 3H pass pass pass"), CONTRACT).declarer == 0


def test_doubles_and_redoubles():
    def doubling(text):
        return legal(bid(text)) & {"double", "redouble"}

    assert doubling("pass") == doubling("1H pass") == doubling("1H double pass") == set()
    assert doubling("1H") == doubling("1H pass pass") == doubling("1H double 1S") == {"double"}
    assert doubling("1H double") == doubling("1H double pass pass") == {"redouble"}
    assert doubling("1H double redouble") == doubling("1H double redouble pass") == set()


@pytest.mark.parametrize(
    ("move", "why"),
    [("bid 1D", "higher than 1♥"), ("bid 8S", "from 1 to 7"), ("redouble", "opponent's double")],
)
def test_a_bad_call_is_refused_by_its_rule(move, why):
    with pytest.raises(brelan.IllegalMove, match=why):
        bid("1H").apply(move)


def test_four_passes_throw_the_deal_in_but_three_do_not():
    assert "bid 1C" in legal(bid("pass pass pass"))
    state = bid("pass pass pass pass")
    assert (scene(state).deal, state.turn, state.results()) == (2, 0, [0] * 4)


def test_who_sees_what_and_who_plays_the_dummy():
    state = bid("1NT pass pass pass")
    assert {sees(state, seat, HAND[1]) for seat in (0, 2, 3, None)} == {" ".join(["??"] * 13)}
    play(state, "play 2C")
    for seat in (0, 2, 3, None):
        assert set(sees(state, seat, HAND[1]).split()) == set(hand("432.AKQJ.T98.765").split())
    assert set(sees(state, 1, HAND[3]).split()) == {"??"}
    assert (state.turn, legal(state)) == (3, {"play 5C", "play 6C", "play 7C"})
    play(state, "play 5C; play 8C; play AC; play 5H; play 8H; play AH; play 2H")
    assert (state.turn, scene(state, 3).prompt) == (3, "Lead a card from dummy.")


def test_samples_respect_a_void():
    state = play(bid("1NT pass pass pass", ONE_SUIT_EACH), "play AS; play 2H; play 2D")
    held = samples(state, 3, HAND[2])
    assert not any(card[1] == "S" for cards in held for card in cards)
    assert len({frozenset(cards) for cards in samples(bid("1NT"), 3, HAND[2])}) == 20


RUBBER = (
    Deal(calls("2H pass pass pass"), {NS: 9}, {3: "AH KH", 0: "QH JH"}, "H"),
    Deal(calls("3NT pass pass pass"), {EW: 9}, {0: "AS", 2: "AH"}),
    Deal(calls("pass 4S double pass pass pass"), {EW: 8}, {0: "AS KS", 2: "QS JS"}, "S"),
    Deal(calls("pass 2S pass pass pass"), {NS: 8}, {1: "AS KS", 3: "QS JS"}, "S"),
    Deal(calls("pass 6D pass pass pass"), {EW: 12}, {0: "AD KD QD JD", 2: "TD"}, "D"),
)


def test_a_rubber_and_its_sheet():
    state = contrive(GAME, *RUBBER)
    assert state.is_over
    assert state.results() == [1770, 650, 1770, 650]
    (rubber,) = scene(state).widgets
    above = (("700", ""), ("100", "500"), ("750", "30"))
    assert rubber.rows == (*above, ("100", "60"), ("120", "60"))
    assert rubber.rules == (2, 3)


def test_part_scores_add_up_to_a_game_and_a_three_game_rubber_earns_500():
    state = contrive(
        GAME,
        Deal(calls("2H pass pass pass"), {NS: 8}),
        Deal(calls("pass 1NT pass pass pass"), {NS: 7}),
        Deal(calls("pass 3NT pass pass pass"), {EW: 9}),
        Deal(calls("3NT pass pass pass"), {EW: 9}),
        honours=False,
    )
    assert at(state, GAMES) == (1, 0, 0)
    assert (sheet(state, 0), sheet(state, 1)) == ((200, 500), (100, 0))


@pytest.mark.parametrize(
    ("contract", "holds", "options", "points"),
    [
        ("1S", {0: "AS KS QS TS", 1: "JS"}, {}, 100),
        ("1S", {2: "AS KS QS JS TS"}, {}, 150),
        ("1NT", {0: "AS AH AD AC"}, {}, 150),
        ("1S", {0: "AS KS QS", 2: "JS TS"}, {}, 0),
        ("1S", {2: "AS KS QS JS TS"}, {"honours": False}, 0),
        ("1S", {2: "AS KS QS JS TS"}, {"scoring": "duplicate"}, 0),
    ],
)
def test_honours_go_to_one_hand_of_either_side(contract, holds, options, points):
    deal = Deal(calls(f"{contract} pass pass pass"), {NS: 6}, holds)
    assert sheet(contrive(GAME, deal, **options), 0) == (0, 50 + points)


@pytest.mark.parametrize(("laws", "bonus"), [("current", 100), ("1974", 50)])
def test_an_unfinished_rubber(laws, bonus):
    game = Deal(calls("3NT pass pass pass"), {NS: 9})
    part = Deal(calls("1NT pass pass pass"), {EW: 7})
    state = contrive(GAME, game, part, max_deals=2, deals=9, honours=False, laws=laws)
    assert state.is_over
    assert state.results()[:2] == [40 + bonus, 100 + 300]


@pytest.mark.parametrize(
    ("contract", "vulnerable", "tricks", "laws", "score"),
    [
        ("2S", False, 10, "current", 170),
        ("3NT", False, 10, "current", 430),
        ("4S", True, 10, "current", 620),
        ("2H double", False, 8, "current", 470),
        ("2D double", True, 9, "current", 380),
        ("1NT double redouble", True, 8, "current", 1160),
        ("1NT double redouble", True, 8, "1974", 1110),
        ("6C", False, 13, "current", 940),
        ("7NT double redouble", True, 13, "current", 2980),
        ("4S double", False, 6, "current", -800),
        ("4S double", False, 6, "1974", -700),
        ("7NT double redouble", True, 0, "current", -7600),
    ],
)
def test_duplicate_scores(contract, vulnerable, tricks, laws, score):
    # North and South are vulnerable on board 2, which East deals.
    auction = calls(f"{'pass ' * vulnerable}{contract} pass pass pass")
    deals = [PASSED_OUT] * vulnerable + [Deal(auction, {NS: tricks}, trumps=contract[1])]
    results = contrive(GAME, *deals, scoring="duplicate", laws=laws).results()
    assert results[1] - results[0] == score


def test_sixteen_boards_follow_the_schedule_from_whoever_deals_first():
    for seed in range(4):
        state = brelan.load(GAME, scoring="duplicate", boards=17).new_state(seed=seed)
        north, schedule = state.turn, []
        while not state.is_over:
            assert state.turn == (north + len(schedule)) % 4
            seats = scene(state).seats
            points = (("N", north), ("E", (north + 1) % 4))
            schedule.append("".join(p for p, s in points if "Vulnerable" in seats[s].notes) or "-")
            play(state, PASSED_OUT.moves)
        assert " ".join(schedule) == "- N E NE N E NE - E NE - N NE - N E -"


def test_comparing_tables():
    assert [scores.imps(d) for d in (620 - 170, -450, 10, 20, 3990, 4000)] == [
        10,
        -10,
        0,
        1,
        23,
        24,
    ]
    assert scores.matchpoints(620, [170, 620, 650, -100]) == 5


def test_the_bidding_box_and_the_auction_are_on_show():
    state = bid("pass 1H double")
    picture = scene(state, state.turn)
    cells = {offer.move: offer.cell for offer in picture.offers}
    assert (cells["bid 1S"], cells["bid 7NT"], cells["redouble"]) == ((0, 3), (6, 4), None)
    assert picture.widgets[0].head == ("@3", "@0", "@1", "@2")
    assert picture.widgets[0].rows == (("Pass", "1♥", "Double", ""),)


def test_a_grand_slam_with_every_trump():
    state = play_out(bid("pass 7S pass pass pass", ONE_SUIT_EACH, deals=1))
    assert sheet(state, 0) == (210, 1000 + 150)
