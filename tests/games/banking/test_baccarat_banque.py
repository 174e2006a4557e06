import pytest

import brelan
from brelan.games.banking.parts.baccarat import DOWN, THIRD, point
from brelan.games.banking.parts.bank import BANK, STAKE
from brelan.kernel.cards import parse
from tests.support import at, dealt, legal, play, start

VERBS = {"bid", "pass", "keep", "retire", "banco", "stake", "draw", "stand"}
NO_MORE = "bank 10; pass; pass; pass; pass"  # Seat 2 banks; a chip lies on each hand.


def coup(right, left, bank, then="", **options):
    return start("baccarat-banque", 3, dealt(right, left, bank, then=then), **options)


def test_whoever_risks_most_holds_the_bank_and_pays_nobody():
    state = brelan.load("baccarat-banque").new_state(seed=1)
    second = (state.turn + 1) % 3
    play(state, "bid 10; bid 30; pass; pass")
    assert (state.view(0).table.dealer, at(state, BANK)) == (second, 30)
    assert state.results() == [-30 * (seat == second) for seat in range(3)]


def test_with_no_offer_the_next_seat_holds_the_least_bank():
    state = play(coup("KS KH", "KD KC", "9S QH"), f"{NO_MORE}; retire; pass; pass; pass")
    assert (state.view(0).table.dealer, at(state, BANK)) == (0, 2)


def test_wins_and_losses_stay_in_the_bank_and_a_banco_splits_an_odd_one():
    state = play(coup("KS KH", "8D KC", "9S QH"), "bank 10; pass; pass; stake 1 left; pass")
    play(state, "keep; banco")
    assert state.view(0).table.dealer == 2
    assert [at(state, place) for place in (BANK, STAKE[0][0], STAKE[0][1])] == [13, 7, 6]


def test_a_lost_bank_is_auctioned():
    state = play(coup("9S KH", "9D KC", "QS QH"), "bank 10; banco")
    assert (state.turn, state.results(), "bid 2" in legal(state)) == (0, [10, 0, -10], True)


@pytest.mark.parametrize(
    ("options", "move"), [({}, "keep"), ({"bank_ends_with_shoe": True}, "bid 2")]
)
def test_the_banker_outlasts_the_shoe_unless_a_house_rule_says_not(options, move):
    state = coup("KS KH", "KD KC", "9S QH", packs=1, cut=47, **options)
    assert move in legal(play(state, NO_MORE))


@pytest.mark.parametrize(
    ("hand", "moves"),
    [("KS KH", {"draw"}), ("4S KH", {"draw"}), ("5S KH", {"draw", "stand"}), ("6S KH", {"stand"})],
)
def test_a_punter_chooses_only_on_five_but_is_always_asked(hand, moves):
    state = play(coup(hand, "7D KC", "2S QH"), NO_MORE)
    assert (state.turn, legal(state)) == (1, moves)


def test_the_card_refused_goes_left_and_the_banker_is_free():
    state = play(coup("5S KH", "2D KC", "7S QH", "4D"), f"{NO_MORE}; stand")
    with pytest.raises(brelan.IllegalMove, match="must draw on 0 to 4"):
        state.apply("stand")
    play(state, "draw")
    assert (at(state, THIRD[1]), legal(state)) == ("4D", {"draw", "stand"})
    samples = [state.view(2).sample(n) for n in range(40)]
    right, left = ({point(parse(at(s, DOWN[hand]))) for s in samples} for hand in (0, 1))
    assert (right, left) == ({5, 6, 7}, {0, 1, 2, 3, 4, 5})


BANK_WINS, BOTH_TIE = dealt("KS KH", "KD KC", "9S QH"), dealt("9H JH", "9D JC", "9C QS")
RIGHT_TIES = dealt("8H TH", "TD TC", "8S TS")  # And the left loses.
RIGHT_TIES_LEFT_WINS = dealt("8H TH", "9D TC", "8S TS")


def match(*coups, **options):
    return start("baccarat-banque", 3, " ".join(coups), **options)


def stakes(state):
    """Each punter's chips on the right, the left and the line."""
    return [[at(state, STAKE[seat][spot]) for spot in range(3)] for seat in (0, 1)]


def test_when_both_hands_tie_the_next_coup_decides_every_stake():
    state = play(match(BOTH_TIE, BANK_WINS), "bank 10; pass; pass; stake 3 right; stake 2 cheval")
    assert (state.results(), legal(state)) == ([-4, -3, 7], {"keep", "retire"})


def test_one_tied_hand_goes_over_and_the_other_is_staked_afresh():
    state = play(match(RIGHT_TIES, BANK_WINS), "bank 10; pass; pass; stake 3 right; stake 2 cheval")
    assert (stakes(state), at(state, BANK)) == ([[3, 1, 0], [1, 0, 0]], 11)
    assert "stake 6 left" in legal(state)
    assert "stake 7 left" not in legal(state)
    assert play(state, "pass; pass").results() == [-5, -1, 6]


def test_half_a_stake_on_the_line_goes_over_with_its_hand():
    state = play(match(RIGHT_TIES, cheval="halves"), "bank 10; pass; pass; stake 4 cheval; pass")
    assert (stakes(state), at(state, BANK)) == ([[2, 1, 0], [1, 0, 0]], 13)


def test_a_bank_with_nothing_to_spare_plays_only_for_the_tied_stake():
    state = play(match(RIGHT_TIES_LEFT_WINS, BANK_WINS), "bank 10; banco")
    assert (state.results(), legal(state)) == ([0, 0, 0], {"keep", "retire"})


@pytest.mark.parametrize(
    "options",
    [{"deals": 1}, {"ties_go_over": False}, {"bank_ends_with_shoe": True, "packs": 1, "cut": 47}],
)
def test_when_tied_stakes_go_back(options):
    state = play(match(BOTH_TIE, **options), "bank 10; banco")
    assert (stakes(state), state.results()) == ([[0, 0, 0]] * 2, [0, 0, 0])


@pytest.mark.parametrize(("limit", "asked"), [(True, 1), (False, 0)])
def test_nobody_goes_banco_three_times_running(limit, asked):
    state = match(BANK_WINS, BOTH_TIE, BANK_WINS, BANK_WINS, limit_bancos=limit)
    play(state, "bank 2; banco; keep; banco; keep")
    assert (state.turn, legal(state)) == (asked, {"banco", "pass"})
    if limit:
        play(state, "pass; pass; pass; keep")
        assert (state.turn, legal(state)) == (0, {"banco", "pass"})


def test_nor_by_covering_what_a_tie_has_left():
    state = play(match(BANK_WINS, RIGHT_TIES), "bank 2; banco; keep; banco")
    assert (stakes(state)[0], at(state, BANK)) == ([2, 1, 0], 6)
    with pytest.raises(brelan.IllegalMove, match="more than twice running"):
        state.apply("stake 3 left")
    state.apply("stake 2 left")
