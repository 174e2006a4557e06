"""A game from another package gets both adapters, however oddly it is written."""

import random

import pyspiel
import pytest
from pettingzoo import test as conformance

import brelan
from brelan.games import catalogue
from brelan.games.plug_ins import Found, PlugIn
from brelan.kernel.cards import parse
from brelan.rules import (
    EVERYONE,
    HAND,
    STOCK,
    Amount,
    Ask,
    Choice,
    Game,
    Pack,
    Pick,
    Var,
    Zone,
    deal_each,
)
from tests.research.tables import InStep, entries, open_actions, play, settle, stacked

SHELF = Zone("shelf", "board", "row", seen=EVERYONE)
DIE = Var("die", None, seen=EVERYONE)
NOTES = Var("notes", None, seen=EVERYONE)
ELSEWHERE = {"attic": Zone("attic", "taken", "pile", seen=EVERYONE)}  # No module names it.


class Oddity(Game):
    id = name = "oddity"
    summary = "Reads its stock in every way it can."
    seats, usual_seats = (2,), 2

    def make_pack(self):
        return Pack(parse("2C 3C 3C 4C 5C 6C 7C 8C 9C TC"))

    def deal(self, t):
        deal_each(t, 2)
        return tuple(map(Fiddle, t.seats()))


class Fiddle(Ask, frozen=True):
    def offers(self, t):
        verbs = ("join", "count", "compare", "keep", "reveal", "roll", "Würfel!", "würfel!", "fail")
        hand = HAND[self.seat]
        return [*map(Choice, verbs), Pick("stow", t[hand], hand), Amount("wager", 95, 105)]

    def act(self, t, move):
        stock = t[STOCK]
        match move.verb:
            case "join":
                t.say(t.signs(b"".join([stock])))
            case "count":
                t.score(self.seat, stock.count(parse("3C")), "Threes")
            case "compare":
                t.score(self.seat, stock[:1] == parse("2C"), "Two at the bottom")
            case "keep":
                t[NOTES] = stock[:2]
            case "reveal":
                t.reveal(STOCK)
            case "roll":
                t[DIE] = t.roll(1000)
            case "stow":
                t.move(move.card, HAND[self.seat], ELSEWHERE["attic"][self.seat])
                t.draw(STOCK, SHELF[self.seat])
                t[NOTES] = {"stowed": [move.card]}
            case "fail":
                raise KeyError("a fault of its own")
            case _:
                t.say(f"@{self.seat} said {move}.")


class Sound(Oddity):
    id = name = "sound-oddity"

    def deal(self, t):
        deal_each(t, 2)
        return tuple(map(Behave, t.seats()))


class Behave(Fiddle, frozen=True):
    def offers(self, t):
        return [offer for offer in super().offers(t) if offer.verb != "fail"]


@pytest.fixture(autouse=True)
def _installed(monkeypatch):
    games = {kind.id: PlugIn(kind, "oddities") for kind in (Oddity, Sound)}
    monkeypatch.setattr(catalogue, "plug_ins", lambda: Found(games, {}))


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_it_passes_both_libraries_tests():
    conformance.api_test(brelan.pettingzoo.env("sound-oddity"))
    conformance.seed_test(lambda: brelan.pettingzoo.env("sound-oddity"))
    game = brelan.openspiel.load_game("sound-oddity")
    pyspiel.random_sim_test(game, num_sims=20, serialize=True, verbose=False)


@pytest.mark.parametrize(
    "move",
    ["join", "count", "compare", "keep", "reveal", "roll", "Würfel!", "würfel!", "wager 103"],
)
def test_however_the_stock_is_read_it_plays_out_as_a_real_shuffle_does(move):
    for seed in range(12):
        both = InStep(brelan.openspiel.load_game("oddity"), seed)
        both.apply(move)
        assert both.state.view(0).to_json() == both.view(0).to_json()
        assert both.state.view(0).table.values == both.view(0).table.values


def test_a_wide_roll_is_fair():
    def faces(state, chance=1.0):
        if not state.is_chance_node():
            return [(state.view(0).table[DIE], pytest.approx(chance))]
        return [
            end for a, p in state.chance_outcomes() for end in faces(state.child(a), chance * p)
        ]

    state = settle(brelan.openspiel.load_game("oddity").new_initial_state(), random.Random(1))
    for action in state.actions_for("roll"):
        state.apply_action(action)
    assert faces(state) == [(face, 0.001) for face in range(1000)]


def test_a_fault_in_the_rules_still_shows():
    state = settle(brelan.openspiel.load_game("oddity").new_initial_state(), random.Random(1))
    state.apply_action(*state.actions_for("fail"))
    with pytest.raises(KeyError, match="a fault of its own"):
        settle(state, random.Random(1))


def test_unknown_words_are_spelt_and_unnamed_zones_are_pooled():
    env = stacked("oddity", deck="2C 3C 4C 5C 6C")
    assert open_actions(env) == ["[%]", "[c]", "[f]", "[j]", "[r]", "[s]", "[w]", "keep"]
    assert [env.actions[n] for n in env.actions_for("stow 4C")] == ["[s]", "4C"]
    play(env, "stow 4C")
    assert entries(env, "player_1", "other.0 cards") == [0, 0, 1, 0, 0, 0, 0, 0, 0]
    assert entries(env, "player_1", "shelf cards") == [0, 0, 0, 0, 1, 0, 0, 0, 0]
    assert entries(env, "player_1", "hand.1 cards") == [0, 1, 0, 1, 0, 0, 0, 0, 0]
    assert entries(env, "player_1", "hand.0 cards") == [0] * 9
    assert entries(env, "player_1", "notes value")[0] == 2
