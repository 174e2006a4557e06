"""What must hold of the bots and their advice in every game."""

import random
import re

import pytest

import brelan
from brelan.bots import second_opinion
from brelan.games import catalogue

EFFORT = 300


def decisions(game, seed):
    """One real decision of each kind, from a deal played mostly by steady."""
    rng, steady = random.Random(seed), brelan.bot("steady", game, seed)
    state, kinds = game.new_state(seed=seed), {}
    while not state.is_over and state.move_number < 400:
        moves = state.legal_moves()
        if moves[1:]:
            kinds.setdefault((type(state.ask), moves[0].verb), []).append(state.copy())
        stray = rng.random() < 0.1 and moves[-1] != "resign"
        state.apply(rng.choice(moves) if stray else steady.choose(state.view(state.turn)))
    return [rng.choice(states) for states in kinds.values()]


def ends_of_the_table(game_id):
    players = catalogue.entry(game_id).players
    return [brelan.load(game_id, n, deals=1) for n in dict.fromkeys((players[0], players[-1]))]


@pytest.mark.parametrize("game_id", catalogue.files())
def test_cards_that_a_bot_cannot_see_never_change_its_move(game_id):
    for seed, game in enumerate(ends_of_the_table(game_id)):
        states = decisions(game, seed)
        assert states or game.automatic
        for state in states:
            view = state.view(state.turn)
            other = view.sample(seed).view(state.turn)
            for level in ("steady", "expert"):
                one, two = (brelan.bot(level, game, 7, effort=EFFORT) for _ in range(2))
                move = one.choose(view)
                assert move == two.choose(other)
                state.copy().apply(move)


@pytest.mark.parametrize("game_id", catalogue.files())
def test_advice_is_legal_and_says_why(game_id):
    game = brelan.load(game_id, deals=1)
    for state in decisions(game, 3):
        view = state.view(state.turn)
        made = random.Random(0).choice(view.legal_moves())
        advice = second_opinion(view, made, 1, EFFORT)
        moves = [rated.move for rated in advice.moves]
        assert len(set(moves)) == len(moves)
        for move in moves:
            state.copy().apply(move)
        assert re.fullmatch(r"[^a-z\s].{10,220}[.!]", advice.reason)
        assert not re.search(r"None|[{}]|\b(nan|inf)\b", advice.reason)
        if any(rated.value is not None for rated in advice.moves):
            assert advice.unit
            assert made in moves
        assert not (advice.exact and any(rated.margin for rated in advice.moves))


def test_advice_is_what_expert_would_do():
    state = brelan.load("black-lady").new_state(seed=1)
    view = state.view(state.turn)
    for seed in range(3):
        expert = brelan.bot("expert", state.game, seed, effort=3000)
        assert brelan.advise(view, seed, effort=3000).move == expert.choose(view)


@pytest.mark.parametrize("effort", [0, -1, 1.5, "9", True, None, 10**9])
def test_a_bad_effort_is_refused(effort):
    with pytest.raises(brelan.BrelanError, match="An effort is a count from 1 to 100,000,000"):
        brelan.bot("expert", brelan.load("bourre"), effort=effort)


def test_advice_is_for_the_seat_on_turn():
    state = brelan.load("bourre").new_state(seed=1)
    with pytest.raises(brelan.IllegalMove, match="not on turn"):
        brelan.advise(state.view(None))
    with pytest.raises(brelan.BrelanError, match=r"state\.view\(seat\)"):
        brelan.advise(state)
