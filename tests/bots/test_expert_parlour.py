import pytest

import brelan
from brelan.bots import advise
from brelan.games.parlour import barnyard
from brelan.kernel import HAND
from tests.support import start


def windows(**options):
    """Seat 0's views in a game of Barnyard in which nobody calls."""
    state = start("barnyard", 3, max_flips=150, **options)
    while not state.is_over:
        if state.turn == 0 and len(state.legal_moves()) > 1:
            yield state.view(0)
        state.apply(state.legal_moves()[0])


@pytest.mark.parametrize("reflexes", ["easy", "normal", "hard"])
def test_barnyard_is_called_rightly_and_no_quicker_than_a_person_can(reflexes):
    times = []
    for seed, view in enumerate(windows(reflexes=reflexes)):
        move, t = advise(view, seed).move, view.table
        if (rival := barnyard.matched(t).get(0)) is None:
            assert move == "pass"
        else:
            assert move.verb == f"call {t[barnyard.NAMES][rival]}"
            times.append(move.amount)
    assert len(set(times)) > 3
    assert min(times) > 450


def test_barnyard_is_not_called_in_a_window_too_short_for_a_person():
    assert {advise(view, 0).move for view in windows(window_ms=300)} == {"pass"}


def boodle_dealt_to_the_dealer(wanted):
    game = brelan.load("boodle", 3)
    for seed in range(500):
        state = game.new_state(seed=seed)
        held = set(state._table[HAND[state.turn]]) & set(game.boodle_cards)
        if len(held) in wanted:
            return state.view(state.turn)
    raise AssertionError("no such deal")


def test_boodle_cards_are_kept_and_a_blank_hand_is_swapped():
    assert advise(boodle_dealt_to_the_dealer({3, 4, 5}), 0, effort=20_000).move == "keep"
    advice = advise(boodle_dealt_to_the_dealer({0}), 0, effort=20_000)
    assert advice.move == "swap"
    assert "no boodle card" in advice.reason
