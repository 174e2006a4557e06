"""Exchanges, the sale of the Tipster and of the business, and the words for a welshed race."""

import pytest

import brelan
from brelan.games.banking.parts.book import BOOK, POOL
from brelan.kernel import CHIPS, HAND, STOCK
from tests.games.banking.test_baccardo import BOTH, FIRST, SECOND, THIRD, backed, meeting, run
from tests.support import at, legal, play, play_out, position, steady_move

TIPPED = "R7 B5 R4 B6 Tipster"
ASKED = "done; done; done; show R7 B5"


def exchange(state, times):
    for _ in range(times):
        state.apply("exchange")
        state.apply(state.legal_moves()[0])
    return state


def expert_move(state):
    return brelan.bot("expert", state.game, 0).choose(state.view(state.turn))


def test_a_punter_exchanges_for_as_long_as_he_can_pay():
    state = exchange(meeting(), 99)
    assert (legal(state), at(state, CHIPS[0]), at(state, POOL)) == ({"done"}, 0, 103)
    assert state.view(0).sample(1).view(0).hand == state.view(0).hand


def test_a_buyer_resells_the_tipster_in_his_turn():
    state = play(meeting(hands=(TIPPED, SECOND, THIRD)), "auction; bid 2; pass; sell; done")
    play(state, "auction; bid 5; pass; sell")
    assert "Tipster" in at(state, HAND[2])
    assert state.results() == [2 - 1, 5 - 2 - 1, -5 - 1, -1]


def test_a_buyer_whose_turn_has_gone_by_is_asked_at_once():
    state = play(meeting(hands=(FIRST, TIPPED, THIRD)), "done; auction; pass; bid 2; sell")
    assert (state.turn, legal(state)) == (0, {"done", "auction"})
    assert (steady_move(state), expert_move(state)) == ("done", "auction")
    play(state, "auction; bid 3; pass; sell")
    # The first seller has it back, and has had his one auction.
    assert "Tipster" in at(state, HAND[1])
    assert (state.turn, legal(state)) == (1, {"done", "exchange"})


def test_a_bookie_who_fails_to_sell_must_name_his_price():
    state = play(meeting(), f"{ASKED}; auction; bid 4; pass; pass; refuse")
    assert (state.turn, {move.verb for move in state.legal_moves()}) == (3, {"price"})
    assert "auction" in legal(play(state, "price 3; decline; show R7 B6"))


def test_the_buyer_names_the_price_and_bets_no_more():
    state = play(meeting(deals=1), f"{ASKED}; auction; pass; bid 7; pass; sell")
    assert (state.turn, "auction" in legal(state)) == (1, True)
    play(state, "price 12; back 2 to win; done")
    assert state.turn == 2
    # The pool of 4 is shared out at the end.
    assert run(play(state, "done")).results() == [24, -7 - 24, 0, 7]


def test_a_punter_who_buys_the_business_hears_no_price():
    state = play(meeting(), f"{ASKED}; price 12; back 2 to win; show R4 B6")
    play(state, "auction; bid 7; pass; pass; sell")
    assert (state.turn, at(state, BOOK), state.results()) == (1, (), [-8, -1, -1, 6])


@pytest.mark.parametrize(("players", "cards"), [(9, 103), (10, 153), (12, 153)])
def test_a_third_pack_is_added_for_nine_punters(players, cards):
    assert len(brelan.load("baccardo", players).pack) == cards


@pytest.mark.parametrize("level", ["random", "steady"])
def test_twelve_finish_a_match(level):
    state = play_out(brelan.load("baccardo", 12, deals=6).new_state(seed=1), level)
    assert sum(state.results()) == 0 < max(state.results())


def test_steady_gives_up_on_a_colour_that_is_not_in_the_field():
    hands = ("R9 R9 R9 R9 R9", "B1 B2 B2 R8 R8", "Tipster R8 R8 R8 R8")
    state = meeting("", hands, red="9,8,7", blue="1,2")
    while state.turn == 0:
        state.apply(steady_move(state))
    assert state.results()[0] == -1 - 5


@pytest.mark.parametrize("choose", [steady_move, expert_move])
def test_a_punter_who_has_been_through_the_field_gets_evens(choose):
    def price(exchanges):
        state = position(exchange(meeting(), exchanges), {HAND[0]: FIRST})
        assert len(at(state, STOCK).split()) == 38
        return int(choose(play(state, ASKED)).split()[1])

    assert price(38) == 1
    assert price(6) > 8


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ("R7 B5 R4 B6 Policeman", SECOND, "but had to settle with @0, who held the Policeman"),
        (FIRST, "R7 B5 R5 B7 Policeman", "and paid nobody"),  # He has no bet.
    ],
)
def test_the_log_says_whom_a_welshing_bookie_paid(first, second, words):
    state = meeting("Welsher R7 B5 R4 B6 R5 B7 R3", (first, second, THIRD), deals=1)
    said = [getattr(event, "text", "") for event in run(backed(state, BOTH)).record().events]
    assert [text for text in said if "made off" in text] == [
        f"@3 made off with the stakes, {words}."
    ]


def test_a_bookie_pays_more_than_he_has_and_then_sits_out():
    state = run(backed(meeting(chips=10), BOTH))
    assert (at(state, CHIPS[3]), state.view(0).table.dealer) == (10 - 39, 0)
