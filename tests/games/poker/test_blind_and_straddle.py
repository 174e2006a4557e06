import pytest

from tests.games.poker.tables import DRAWS, one_deal, stacks, unequal
from tests.support import legal, play

VERBS = DRAWS | {"straddle", "decline"}
HANDS = "2C 3C 4D 8H 9H", "AS AD KC KH 7D", "2D 3D 4H 8S 9S", "TS TD TC 6H 2S", "2H 3H 4S 8C 9C"


def table(players=5, **options):
    return unequal("blind-and-straddle", players, **options)


def test_a_straddled_deal():
    state = play(
        one_deal("blind-and-straddle", *HANDS), "straddle; decline; fold; call; fold; fold"
    )
    assert state.view(1).ask.prompt(state.view(1).table) == "2 to call, with 7 in the pot."
    play(state, "call; stand; stand")
    assert (state.turn, legal(state)) == (1, {"fold", *(f"bet {n}" for n in range(1, 11))})
    assert play(state, "bet 5; call").results() == [-1, -9, 0, 10, 0]


def test_an_uncalled_blind_goes_back():
    state = play(table(), "decline; fold; fold; fold; fold")
    assert (state.is_over, state.results()) == (True, [0] * 5)


def test_the_chain_stops_at_half_the_limit():
    state = play(table(), "straddle; straddle")
    assert (state.turn, min(legal(state, "raise"))) == (3, "raise to 10")
    assert stacks(play(state, "call")) == [199, 198, 196, 192, 200]
    assert "straddle" in legal(play(table(limit=16), "straddle; straddle"))


@pytest.mark.parametrize(
    "state",
    [table(2), table(stacks=[9, 1, 9, 9, 9]), table(blind=3), play(table(3), "straddle")],
    ids=["dealer", "short", "over half the limit", "dealer after a straddle"],
)
def test_who_may_not_straddle(state):
    assert "straddle" not in legal(state)


@pytest.mark.parametrize(("may_check", "passive"), [(False, "fold"), (True, "check")])
def test_the_age_speaks_last_after_the_draw(may_check, passive):
    state = table(3, check_after_draw=may_check)
    play(state, "straddle; call; call; call; stand; stand; stand")
    assert (state.turn, state.legal_moves()[0]) == (1, passive)
    assert play(state, "bet 1; call").turn == 0


def test_nobody_has_a_card_until_the_straddles_are_over():
    state = table()
    assert not any(state.view(seat).hand for seat in range(5))
    assert len(play(state, "decline").view(1).hand) == 5
