import pytest

import brelan
from brelan.games.banking.parts.baccarat import DOWN, THIRD
from brelan.games.banking.parts.bank import BANCO_RUN, BANK, STAKE
from tests.support import at, dealt, legal, play, position, sees, start

VERBS = {"bank", "banco", "pass", "stake", "draw", "stand", "keep", "retire"}
BANK_WINS, PUNTERS_WIN = dealt("KS KH", "9S QH"), dealt("8D JC", "7D JD")
FIVE_ALL = dealt("3S 2H", "KD 4C", then="AS")
OPEN = "bank 10; pass; pass; pass"


def match(*coups, **options):
    return start("chemin-de-fer", 4, " ".join(coups), **options)


def test_six_packs_by_default():
    assert len(brelan.load("chemin-de-fer").pack) == 312


def test_a_tie_leaves_the_stakes_for_the_next_coup():
    state = play(
        match(FIVE_ALL, dealt("6S KH", "7S QH")), f"{OPEN}; stake 3; stake 4; pass; stand; draw"
    )
    assert [at(state, place) for place in (BANK, STAKE[0][0], STAKE[1][0])] == [10, 3, 4]
    assert play(state, "stand; stand").results() == [-3, -4, 0, 7]


def test_stakes_left_by_a_last_tie_go_back():
    state = play(match(FIVE_ALL, deals=1), "bank 10; banco; stand; draw")
    assert (state.is_over, state.results()) == (True, [0, 0, 0, 0])


@pytest.mark.parametrize(("stakes", "player"), [((2, 5, 3), 1), ((4, 4, 2), 0), ((1, 2, 7), 2)])
def test_the_highest_stake_plays_and_alone_sees_the_hand(stakes, player):
    state = play(match(FIVE_ALL), "; ".join([OPEN, *(f"stake {n}" for n in stakes)]))
    assert state.turn == player
    for seat in (0, 1, 2, 3, None):
        assert sees(state, seat, DOWN[0]) == ("3S 2H" if seat == player else "?? ??")
        assert sees(state, seat, DOWN[1]) == ("KD 4C" if seat == 3 else "?? ??")


def test_the_banker_sees_the_third_card_and_is_free():
    state = play(match(dealt("3S AH", "KD 7C", then="5S")), "bank 10; banco")
    assert legal(state) == {"draw"}
    play(state, "draw")
    assert (sees(state, 3, THIRD[0]), legal(state)) == ("5S", {"draw", "stand"})


def test_stakes_stop_at_the_bank_and_somebody_must_stake():
    with pytest.raises(brelan.IllegalMove, match="from 1 to 3"):
        play(match(FIVE_ALL), f"{OPEN}; stake 7; stake 4")
    with pytest.raises(brelan.IllegalMove, match="so you must"):
        play(match(FIVE_ALL), f"{OPEN}; pass; pass; pass")


def test_a_losing_bank_passes_on():
    state = play(match(PUNTERS_WIN), f"{OPEN}; pass; stake 4; pass")
    assert (state.results(), state.turn, "bank 1" in legal(state)) == ([0, 4, 0, -4], 0, True)


def test_a_winning_banker_keeps_it_all_in_play_or_retires():
    state = play(match(BANK_WINS), f"{OPEN}; stake 4; pass; pass")
    assert at(play(state.copy(), "keep"), BANK) == 14
    play(state, "retire")
    assert (state.results(), state.turn, "bank 1" in legal(state)) == ([-4, 0, 0, 4], 0, True)


def test_a_lost_banco_has_first_call_but_never_a_third():
    state = play(match(BANK_WINS, BANK_WINS), "bank 5; pass; banco; keep")
    assert state.turn == 1
    play(state, "banco; keep")
    asked = []
    while "banco" in legal(state):
        asked.append(state.turn)
        state.apply("pass")
    assert (asked, at(state, BANK)) == ([0, 2], 20)


def test_a_banco_that_ties_is_one_banco():
    state = play(match(FIVE_ALL, BANK_WINS), "bank 5; pass; banco; stand; draw; keep")
    assert (state.turn, legal(state)) == (1, {"banco", "pass"})


WHOLE = "pass; stake {}"


@pytest.mark.parametrize("first", ["banco", WHOLE.format(2)])
@pytest.mark.parametrize("second", ["banco", WHOLE.format(4)])
def test_staking_the_whole_bank_is_going_banco(first, second):
    state = start("chemin-de-fer", 2, " ".join([BANK_WINS] * 3))
    play(state, f"bank 2; {first}; keep; {second}; keep")
    assert legal(state) == {f"stake {n}" for n in range(1, 8)}
    with pytest.raises(brelan.IllegalMove, match="more than twice running"):
        state.apply("stake 8")
    assert "banco" in legal(play(state, "stake 7; keep"))


def test_a_house_rule_lets_the_whole_bank_be_staked_a_third_time():
    state = start("chemin-de-fer", 2, " ".join([BANK_WINS] * 3), whole_bank_is_banco=False)
    assert play(state, "bank 2; banco; keep; banco; keep; stake 8").results() == [-14, 14]


def test_after_two_bancos_a_punter_may_finish_covering_what_another_began():
    state = play(match(BANK_WINS, BANK_WINS), "bank 2; pass; banco; keep; banco; keep; pass; pass")
    assert "stake 7" in legal(play(state, "stake 1"))


def test_a_bank_of_one_is_opposed_by_the_last_punter_who_may():
    state = play(match(BANK_WINS, BANK_WINS), "bank 1; pass; pass; banco; keep; banco; retire")
    play(state, "bank 1; pass; pass; pass")
    assert (state.turn, legal(state)) == (3, {"stake 1"})


def test_or_by_a_third_banco_if_there_is_no_other_punter():
    state = start("chemin-de-fer", 2, BANK_WINS)
    state = position(state, {BANCO_RUN: (0, 0)})
    assert legal(play(state, "bank 1")) == {"stake 1"}
