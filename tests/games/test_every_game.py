"""One suite for every game in the catalogue. It shows consistency; each game's tests show rules."""

import importlib
import pickle
import random

import pytest

import brelan
from brelan.bots.steady import policy_for
from brelan.games import catalogue
from brelan.games.pages import rules_page
from tests.games import checks
from tests.support import play_out

pytestmark = pytest.mark.parametrize("game_id", catalogue.files())
MOST_MOVES = 60_000


def _watch(state, choose, rng, close_looks):
    """Play a match out. Cheap checks follow every move, and costly ones some moves."""
    game, states = state.game, []
    while not state.is_over:
        assert state.move_number < MOST_MOVES, "the match does not end"
        checks.conserved(state)
        states.append(state.copy())
        state.apply(choose(state))
    checks.conserved(state)
    assert (state.turn, state.legal_moves(), len(state.results())) == (None, (), game.players)
    checks.everything_has_a_place(state.view(0))
    # Each kind of decision gets a close look, and so do a few moments at random.
    kinds = {(type(s.ask), s.legal_moves()[0].verb): s for s in rng.sample(states, len(states))}
    for moment in [*kinds.values(), *rng.sample(states, min(close_looks, len(states)))]:
        checks.moves_are_sound(moment, rng)
        for seat in (moment.turn, rng.choice([None, *range(game.players)])):
            checks.everything_has_a_place(moment.view(seat))
            checks.sample_fits(moment, seat, rng.getrandbits(30))
            if closing := moment.closing_view(seat):
                checks.everything_has_a_place(closing)
    return states


def _steady(game, rng):
    bot = brelan.bot("steady", game, rng.getrandbits(30))
    return lambda state: bot.choose(state.view(state.turn))


def _random(rng):
    def choose(state):
        moves = state.legal_moves()
        return rng.choice(moves[:-1] if moves[-1] == "resign" and rng.random() < 0.97 else moves)

    return choose


def test_every_table_is_consistent(game_id):
    for n, game in enumerate(checks.tables(game_id)):
        rng = random.Random(n)
        choose = _steady(game, rng) if n % 3 == 1 else _random(rng)
        _watch(game.new_state(seed=n), choose, rng, close_looks=2)


def test_records_and_samples_go_on(game_id):
    rng, game = random.Random(0), brelan.load(game_id, deals=2)
    state = game.new_state(seed=5)
    moments = _watch(state, _steady(game, rng), rng, close_looks=6)
    checks.round_trips(state)
    for moment in rng.sample(moments, min(2, len(moments))):
        checks.round_trips(moment)
        sample = pickle.loads(pickle.dumps(moment.view(moment.turn).sample(1)))
        checks.sample_fits(sample, (moment.turn + 1) % game.players, 2)
        checks.conserved(play_out(sample))
        checks.conserved(play_out(moment.view(None).sample(3, events=False)))


def test_samples_vary_what_is_unseen(game_id):
    rng, game = random.Random(0), brelan.load(game_id, deals=1)
    state, choose = game.new_state(seed=2), _random(random.Random(0))
    while not state.is_over:
        view = state.view(state.turn)
        if state.move_number == 0 or rng.random() < 0.02:
            samples = [view.sample(seed).table for seed in range(12)]
            assert len({table.chance.seed for table in samples} - {2}) == 12
            known = checks.Knowledge(view.game.pack.cards, view.table.values, view.events)
            unknown = [s for s, face in enumerate(known.faces) if face == checks.HIDDEN]
            if len(unknown) > 20:
                assert len({frozenset(table.values.items()) for table in samples}) > 6
        state.apply(choose(state))


def test_hidden_cards_change_nothing_sent(game_id):
    rng, entry = random.Random(0), catalogue.entry(game_id)
    games = [brelan.load(game_id, n) for n in (entry.players[0], entry.players[-1])]
    compared = 0
    for game in games * 6:
        compared += checks.keeps_secrets(game, rng) if compared < 500 else 0
    first = games[0].new_state(seed=0).view(0)
    assert compared or not first.out_of_sight()


def test_a_whole_match_ends_however_it_is_played(game_id):
    game = brelan.load(game_id, deals=3)
    for pick in (0, -1):
        state = game.new_state(seed=3)
        while not state.is_over:
            assert state.move_number < MOST_MOVES
            state.apply(state.legal_moves()[pick])
        checks.conserved(state)


def test_steady_finishes_a_whole_match(game_id):
    game = brelan.load(game_id)
    assert game.automatic or policy_for(game), "steady has no judgement for this game"
    checks.conserved(play_out(game.new_state(seed=1), "steady"))


def test_every_verb_occurs(game_id):
    """A game's own test module lists its `VERBS`. A verb not yet seen is played when offered."""
    path = catalogue.files()[game_id]
    verbs = importlib.import_module(f"tests.games.{path.parent.name}.test_{path.stem}").VERBS
    games, seen, rng = checks.tables(game_id), set(), random.Random(0)
    for n in range(400):
        game = games[n % len(games)]
        state, choose = game.new_state(seed=n), rng.choice([_steady(game, rng), _random(rng)])
        while not state.is_over:
            new = [move for move in state.legal_moves() if move.verb not in seen]
            move = new[0] if new else choose(state)
            seen.add(move.verb)
            state.apply(move)
        if n and seen >= verbs:
            break
    assert seen == verbs


def test_has_a_rules_page(game_id):
    entry, page = catalogue.entry(game_id), rules_page(game_id)
    assert page.startswith(f"# {entry.name}\n")
    assert page.count("\n## ") >= 3
    assert all(f"`{spec.name}`" in page for spec in entry.options)
    assert ("Reconstructed" in page) == (entry.confidence == "reconstructed")
    assert "<!--" not in page


def test_deals_and_max_deals_both_stop_a_match(game_id):
    names = [spec.name for spec in catalogue.entry(game_id).options]
    target = {"target": 100_000} if "max_deals" in names and "target" in names else {}
    assert brelan.load(game_id, deals=1).deal_limit == 1
    if "max_deals" in names:
        assert brelan.load(game_id, deals=5, max_deals=2, **target).deal_limit == 2
