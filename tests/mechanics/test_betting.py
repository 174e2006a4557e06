"""The rules that every poker game shares."""

import pytest

import brelan
from brelan.kernel import HAND, POT
from tests.games.poker.tables import bet_down, check_down, log, one_deal, stacks, unequal
from tests.support import at, legal, play, start

BEST_FIRST = "AS AH AD 3C 2C", "KS KH 9D 4C 2D", "QS QH 8D 5C 2H"


def table(**options):
    return one_deal("straight-poker", *BEST_FIRST, **options)


def test_a_round_allows_three_raises_even_between_two():
    state = play(table(), "bet 4; raise to 8; fold; raise to 12; raise to 16")
    assert legal(state) == {"fold", "call"}


@pytest.mark.parametrize(
    ("options", "moves", "tried", "why"),
    [
        ({}, "check", "fold", "costs nothing to check"),
        ({}, "check", "call", "no bet to call"),
        ({}, "bet 4", "check", "You owe 4"),
        ({}, "check", "bet 3", "must be 4"),
        ({}, "bet 4", "raise to 9", "must be 8"),
        ({"max_raises": 0}, "bet 4", "raise to 8", "0 raises"),
        ({"check_raise": False}, "check; bet 4; call", "raise to 8", "Having checked"),
        ({"betting": "spread"}, "bet 3", "raise to 5", "from 6 to 7"),
        ({"stacks": [9, 5, 9]}, "bet 4", "raise to 8", "no chips to raise"),
        ({"stacks": [5, 5, 50]}, "bet 4; call", "raise to 8", "Everyone else is all in"),
        ({"stacks": [50, 7, 50]}, "bet 4; raise to 6; call", "raise to 10", "does not reopen"),
    ],
)
def test_a_refusal_names_the_rule(options, moves, tried, why):
    with pytest.raises(brelan.IllegalMove, match=why):
        play(table(**options), moves).apply(tried)


def test_a_check_raise():
    assert "raise to 8" in legal(play(table(), "check; bet 4; call"))


def test_without_check_raises_a_call_does_not_wipe_out_the_check():
    state = play(table(check_raise=False), "check; bet 4; raise to 8; call; raise to 12; call")
    assert (state.turn, legal(state)) == (0, {"fold", "call"})


def test_spread_betting():
    state = table(betting="spread")
    assert legal(state, "bet") == {"bet 1", "bet 2", "bet 3", "bet 4"}
    assert legal(play(state, "bet 1; raise to 4"), "raise") == {"raise to 7", "raise to 8"}


def test_a_short_raise_is_matched_but_is_not_one_of_the_raises():
    state = play(table(stacks=[50, 7, 50], max_raises=1), "bet 4; raise to 6")
    assert legal(state) == {"fold", "call", "raise to 10"}
    assert legal(play(state, "raise to 10")) == {"fold", "call"}


def test_two_short_raises_that_add_up_to_a_bet_reopen_the_round():
    state = unequal("straight-poker", 4, stacks=[50, 7, 9, 50])
    assert "raise to 12" in legal(play(state, "bet 4; raise to 6; raise to 8; call"))


def test_what_nobody_matches_goes_back():
    state = play(table(stacks=[3, 50, 50]), "check; bet 4; fold; call")
    assert stacks(state) == [7, 47, 49]


def test_an_all_in_player_is_not_forgotten():
    hands = "AS AH AD 3C 2C", "KS KH 9D 4C 2D", "QS QH 8D 5C 2H"
    state = one_deal("bobtail-stud", *hands, stacks=[10, 50, 50], ante=8)
    assert stacks(check_down(play(state, "bet 2"))) == [30, 40, 40]


def test_with_one_stack_left_there_is_no_betting_but_still_a_draw():
    state = one_deal("bobtail-opener", *BEST_FIRST, stacks=[1, 1, 50])
    assert (state.turn, "stand" in legal(state)) == (0, True)
    assert stacks(play(state, "stand; stand; stand")) == [3, 0, 49]


def test_after_the_draw_the_opener_speaks_first_or_the_next_still_in():
    draws = "stand; stand; stand"
    assert play(unequal("best-flush", 3), f"check; bet 2; call; call; {draws}").turn == 1
    moves = "check; bet 2; raise to 4; call; fold; stand; stand"
    assert play(unequal("best-flush", 3), moves).turn == 2


def test_a_draw_that_empties_the_stock_never_gives_back_its_own_discards():
    state = bet_down(unequal("bet-or-drop", 8), until="stand")
    for seat in range(8):
        before = at(state, HAND[seat])
        play(state, f"discard {before}; draw")
        assert len(set(at(state, HAND[seat]).split()) - set(before.split())) == 5
    assert "shuffled" in log(state)


def test_with_no_draw_allowed_nobody_is_asked():
    assert legal(play(unequal("bet-or-drop", 2, max_draw=0), "bet 2; call")) == {"fold", "bet 4"}


def test_a_stake_in_a_carried_pot_keeps_a_player_in():
    state = play(unequal("straight-poker", 3, stacks=[1, 50, 50]), "check; check")
    assert (at(state, POT), len(state.view(0).hand)) == (5, 5)


def test_a_player_with_no_chips_is_dealt_out_and_never_deals():
    state = one_deal("straight-poker", *BEST_FIRST[::-1], stacks=[1, 50, 50], deals=9)
    play(state, "bet 4; call")
    assert (state.view(0).hand, state.view(0).table.dealer, state.turn) == ((), 1, 2)


def test_the_match_ends_when_too_few_have_chips():
    state = one_deal("straight-poker", *BEST_FIRST[:2], chips=5, deals=9)
    assert (play(state, "bet 4; call").is_over, state.results()) == (True, [5, -5])


def test_a_match_is_two_deals_a_player():
    assert log(bet_down(start("straight-poker", 3))).count("showed") == 6 * 3


@pytest.mark.parametrize(
    ("declared", "results"),
    [
        ("high; high; low", [2, -4, 2]),
        ("low; low; low", [-4, -4, 8]),
        ("high; high; high", [8, -4, -4]),
        ("both; high; low", [-4, 2, 2]),
        ("both; high; high", [8, -4, -4]),
        ("both; both; both", [2, -4, 2]),
    ],
)
def test_declarations(declared, results):
    state = one_deal(
        "bank-night", *BEST_FIRST, declare=True, twists=0, ante=4, low="deuce_to_seven"
    )
    for way in declared.split(";"):
        check_down(state, until="declare").apply(f"declare {way}")
    assert state.results() == results


def test_a_tie_spoils_a_claim_to_both():
    hands = "7S 5S 4S 3S 2S", "7H 5D 4D 3D 2D"
    state = one_deal("bank-night", *hands, declare=True, twists=0, low="ace_to_five")
    assert play(check_down(state, until="declare"), "declare both; declare low").results() == [
        -1,
        1,
    ]
