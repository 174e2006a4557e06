import pytest

import brelan
from brelan import bots
from brelan.bots.advice import Advice, Rated
from brelan.coach.hints import hint
from brelan.coach.wording import label
from brelan.games import catalogue
from tests.games.bezique.hands import melding

EFFORT = 300


def first_choice(name):
    game = brelan.load(name, **brelan.load(name).untimed)
    state = game.new_state(seed=3)
    while len(state.legal_moves()) == 1 and state.move_number < 60:
        state.apply(state.legal_moves()[0])
    return state


@pytest.mark.parametrize("name", catalogue.files())
def test_a_hint_can_be_followed_and_is_the_same_whatever_is_hidden(name):
    state = first_choice(name)
    if state.is_over:
        assert state.game.automatic
        return
    view = state.view(state.turn)
    given = hint(view, EFFORT)
    assert hint(view.sample(seed=9).view(view.seat), EFFORT) == given
    assert given.reason
    for move in given.moves:
        assert state.turn == view.seat
        state.apply(move)


def test_a_pass_is_advised_whole():
    state = brelan.load("black-lady", 4).new_state(seed=1)
    given = hint(state.view(state.turn), EFFORT)
    assert [move.split()[0] for move in set(given.moves)] == ["pass"] * 3


def test_a_draw_is_advised_with_the_move_that_closes_it():
    # Three queens, a seven and a two: any book says to draw to the queens.
    state = brelan.load("bet-or-drop", 2).new_state(seed=1, deck="QS 3C QH 4D QD 9C 7C JH 2S KD")
    while "stand" not in state.legal_moves():
        state.apply(next(m for m in state.legal_moves() if m.verb in ("bet", "call")))
    given = hint(state.view(0), 5000)
    assert given.moves[-1] == "draw"
    assert {*given.moves[:-1]} <= {"discard 7C", "discard 2S"}


def test_eleven_against_a_six_is_doubled_as_basic_strategy_says():
    state = brelan.load("twenty-one").new_state(seed=1, deck="6S 6H 5D TC")
    state.apply("bet 10")
    given = hint(state.view(0))
    assert (given.moves, given.exact) == (("double",), True)
    assert given.basis.startswith("Exact: chips")
    assert [option.move for option in given.options] == ["double", "hit", "stand"]


@pytest.mark.parametrize(
    ("value", "margin", "exact", "shown", "remark"),
    [
        (1.2, 0.5, False, "+1.20", "about as good"),
        (0.9, 0.5, False, "+0.90", "about as good"),
        (-2.0, 0.5, False, "-2.00", ""),
        (1.0, 0, True, "+1.00", "as good"),
        (0.9, 0, True, "+0.90", ""),
        (1.2, 0, True, "+1.20", "rates higher"),
    ],
)
def test_an_alternative_is_told_apart_only_beyond_the_noise(
    monkeypatch, value, margin, exact, shown, remark
):
    state = first_choice("blackout")
    one, other = state.legal_moves()[:2]
    advice = Advice((Rated(one, 1, margin), Rated(other, value, margin)), "So.", "points", exact)
    monkeypatch.setattr(bots, "advise", lambda *_, **__: advice)
    given = hint(state.view(state.turn))
    assert (given.options[1].value, given.options[1].remark) == (shown, remark)
    assert given.basis.startswith("Exact" if exact else "Estimated")


def test_advice_without_figures_says_so(monkeypatch):
    state = first_choice("blackout")
    advice = Advice(tuple(map(Rated, state.legal_moves())), "So.", exact=True)
    monkeypatch.setattr(bots, "advise", lambda *_, **__: advice)
    given = hint(state.view(state.turn))
    assert (given.options, given.exact) == ((), False)
    assert "no figures" in given.basis


def test_a_numbered_card_is_written_with_its_sign_like_the_rest():
    view = melding("bezique", "+QS JD; QS JD = 40; +QS JD").view(0)
    double = next(move for move in view.legal_moves() if len(move.split()) == 5)
    assert sorted(label(view, double).split()) == ["Declare", "J♦", "J♦1", "Q♠", "Q♠1"]
