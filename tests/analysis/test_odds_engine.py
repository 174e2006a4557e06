"""The odds against seeded play through the engine."""

import pytest

import brelan
from brelan.analysis.odds import analysis_of
from tests.analysis.engine_check.cases import CASES, figures
from tests.analysis.engine_check.figures import MOST_ERRORS


def astray(name):
    found = figures(name)
    assert found
    return [str(figure) for figure in found if figure.errors > MOST_ERRORS]


@pytest.mark.parametrize("name", CASES)
def test_play_bears_the_figures_out(name):
    assert astray(name) == []


def test_every_game_of_showdowns_is_played_for_its_chance_and_its_classes():
    ids = {game.id for game in brelan.games() if game.family in ("poker", "vying")}
    ids = {each for each in ids if analysis_of(brelan.load(each)).module == "vying"}
    for check in ("showdown ", "hands "):
        assert {name.split()[1] for name in CASES if name.startswith(check)} == ids


@pytest.mark.parametrize(
    ("name", "ignored"),
    [
        ("showdown bet-or-drop 2 8S 7S 6S 5S 2D", {"max_draw": 0}),
        ("showdown best-flush 2 AS 9S 7S 4C 2D", {"max_draw": 0}),
        ("showdown bank-night 2 KD 2S 3H 4C 6D", {"twists": 0}),
        ("showdown bimbo 2 KS KH 9D 5C 2S 8S 7H 4D 3C 2H assign=choose", {"assign": "fixed"}),
        ("basset_paroli 3 ladder=english", {"ladder": "doubling"}),
    ],
)
def test_odds_that_ignore_a_rule_are_caught(monkeypatch, name, ignored):
    odds = brelan.odds

    def faulty(game, **asked):
        return odds(brelan.load(game.id, game.players, **ignored), **asked)

    monkeypatch.setattr(brelan, "odds", faulty)
    assert astray(name)
