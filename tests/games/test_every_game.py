"""One suite for every game in the catalogue. It shows consistency; each game's tests show rules."""

import importlib
import random

import pytest

import brelan
from brelan.bots.steady import policy_for
from brelan.check import suite
from brelan.check.tables import tables
from brelan.games import catalogue
from brelan.games.pages import rules_page
from tests.support import play_out

pytestmark = pytest.mark.parametrize("game_id", catalogue.files())


def test_the_suite_finds_no_fault_and_every_verb_occurs(game_id):
    """A game's own test module lists its `VERBS`. A verb not yet seen is played when offered."""
    report = suite.check(game_id, None, 0, {}, effort=1)
    assert report["faults"] == []
    first = brelan.load(game_id, catalogue.entry(game_id).players[0]).new_state(seed=0)
    assert report["compared"] or not first.view(0).out_of_sight()

    path = catalogue.files()[game_id]
    verbs = importlib.import_module(f"tests.games.{path.parent.name}.test_{path.stem}").VERBS
    seen, rng = set(report["verbs"]), random.Random(0)
    games = [] if seen >= verbs else tables(catalogue.find(game_id))
    for n in range(400):
        if seen >= verbs:
            break
        game = games[n % len(games)]
        state, bot = game.new_state(seed=n), brelan.bot(rng.choice(["steady", "random"]), game, n)
        while not state.is_over:
            new = [move for move in state.legal_moves() if move.verb not in seen]
            move = new[0] if new else bot.choose(state.view(state.turn))
            seen.add(move.verb)
            state.apply(move)
    assert seen == verbs


def test_steady_has_a_policy(game_id):
    game = brelan.load(game_id)
    assert game.automatic or policy_for(game)


def test_has_a_rules_page(game_id):
    entry, page = catalogue.entry(game_id), rules_page(game_id)
    assert page.startswith(f"# {entry.name}\n")
    assert page.count("\n## ") >= 3
    assert all(f"`{spec.name}`" in page for spec in entry.options)
    assert ("Reconstructed" in page) == (entry.confidence == "reconstructed")
    assert "<!--" not in page


def test_deals_and_max_deals_both_stop_a_match(game_id):
    def deals_played(**limits):
        return play_out(brelan.load(game_id, **limits).new_state(seed=1)).table.deals_played

    assert deals_played(deals=1) == 1
    specs = {spec.name: spec for spec in catalogue.entry(game_id).options}
    if "max_deals" in specs:
        # A target that is out of reach leaves only the limits to stop it.
        far = {"target": specs["target"].most} if "target" in specs else {}
        assert deals_played(deals=5, max_deals=1, **far) == 1
        assert deals_played(deals=1, max_deals=5, **far) == 1
        if far:
            assert deals_played(deals=5, max_deals=2, **far) == 2
