import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import brelan
from brelan.kernel import Move
from brelan.research.vocabulary import Vocabulary
from scripts.game_files import pins
from tests.research.tables import GAMES, any_move, entries, open_actions, play, stacked
from tests.support import dealt


@pytest.mark.parametrize("game_id", GAMES)
def test_the_numbers_never_change(game_id):
    """Trained models depend on these. For a new game, run `python scripts/add_game.py ID`."""
    pinned = pins.path_for(game_id).read_text("utf-8")
    sizes = pinned.splitlines()[1].split("\t")[0].split()
    assert pins.pins(game_id, map(int, sizes)) == pinned


def test_the_documented_numbers():
    names = brelan.pettingzoo.env("black-lady").actions
    assert names[:6] == ("[end]", "[space]", "[-]", "[%]", "[0]", "[1]")
    cards = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]
    assert names[39:] == ("[z]", *(f"{verb} {c}" for verb in ("play", "pass") for c in cards))


@pytest.mark.parametrize(
    "name",
    ["black-lady", "contract-bridge", "bourre", "blackout", "bid-euchre", "brag", "blind-tiger"],
)
def test_in_the_common_games_an_action_is_a_whole_move(name):
    env, rng = brelan.pettingzoo.env(name), random.Random(1)
    for seed in range(3):
        env.reset(seed=seed)
        while not env.terminations["player_0"]:
            legal = env.view(env.agent_selection).legal_moves()
            assert sorted(open_actions(env)) == sorted(legal)
            env.step(env.actions.index(any_move(legal, rng)))


def test_a_meld_is_spelt_card_by_card_and_what_is_forced_is_filled_in():
    deck = dealt("2C 3C 4C 5C 9D 9H 9S KD QS 7H", "2D 4D 6D 8D TD 2H 4H 6H 8H TH", then="JS AS")
    env = play(stacked("block-rummy", 2, deck), "draw")
    number = env.actions.index
    assert env.actions_for("meld 9D 9H 9S") == [number("meld"), number("9D")]
    env.step(number("meld"))
    assert open_actions(env) == ["2C", "3C", "9D"]
    env.step(number("2C"))
    assert open_actions(env) == ["[end]", "5C"]
    spelt = [number(word) + 1 for word in ("4C", "3C", "2C", "meld")]
    assert entries(env, "player_0", "spelt") == spelt + [0] * 12
    with pytest.raises(brelan.IllegalMove, match="ruled out 'discard KD'"):
        env.actions_for("discard KD")
    env.step(number("[end]"))
    assert sorted(env.view("player_0").hand) == sorted(
        ["5C", "9D", "9H", "9S", "KD", "QS", "7H", "AS"]
    )


def test_amounts_follow_the_ladder():
    env = stacked("twenty-one", chips=1370)
    rungs = (10, 20, 50, 100, 200, 500, 1000)
    assert open_actions(env) == [*(f"bet {rung}" for rung in rungs), "bet"]
    assert env.actions_for("BET 170") == [env.actions.index("bet 200")]
    with pytest.raises(brelan.IllegalMove, match="'bet 15' is not one legal move"):
        env.actions_for("bet 15")
    env.reset(options={"deck": "2C 9D 3C 7C"})
    env.step(env.actions.index("bet"))  # Only one amount has no action of its own.
    assert entries(env, "player_0", "bet.0.0 chips") == [1370]


def test_amounts_without_an_action_are_spelt_by_digits():
    env = stacked("twenty-one", deck="2C 9D 3C 7C", chips=120)
    env.step(env.actions.index("bet"))
    assert open_actions(env) == ["[1]", "[2]"]  # 110 and 120 begin alike.
    env.step(env.actions.index("[2]"))
    assert entries(env, "player_0", "bet.0.0 chips") == [120]


WORDS = Vocabulary(["go", "go out", "bid 1", "bid 1NT", "QS", "a"])
PIECES = ["go", "out", "bid", "1", "NT", "QS", "a", " ", "%", "%41", "A", "é", "\n", "\udc80"]


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.sets(st.lists(st.sampled_from(PIECES)).map("".join) | st.text(), min_size=1, max_size=8))
@example({"", " ", "go", "go out", "go  out", "goout", "bid 1", "bid 10", "A", "%41", "a"})
def test_any_texts_at_all_are_each_reached_and_nothing_else_is(texts):
    def reached(menu):
        assert set(menu) <= set(range(len(WORDS.names)))
        for left in menu.values():
            yield from left if len(left) == 1 else reached(WORDS.branches((), left))

    assert sorted(reached(WORDS.branches(tuple(Move(text, "") for text in texts)))) == sorted(texts)
