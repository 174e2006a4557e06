import json
import re

import pytest

import brelan


def twenty(*moves):
    state = brelan.load("twenty-one", deals=1).new_state(seed=1, deck="KS 6H QD TC AS")
    for move in ("bet 10", *moves):
        state.apply(move)
    state.record().save("game")


def test_a_hint_is_given_on_request_and_a_review_at_the_end(brelan_cli):
    twenty()
    status, out, _ = brelan_cli("play --resume game", "review", "hint", "hit", "review")
    assert status == 0
    assert "A review must wait" in out
    assert "Hint: stand." in out
    assert re.search(r"stand +\+7\.0", out)  # About 0.70 of the stake.
    assert "Chosen: Hit\nBetter: Stand." in out
    assert max(map(len, out.splitlines())) <= 80


def test_a_saved_game_is_reviewed(brelan_cli):
    twenty("hit")
    assert "Chosen: Hit\nBetter: Stand." in brelan_cli("replay game --review").out
    (mistake,) = json.loads(brelan_cli("replay game --review --json").out)["review"]["mistakes"]
    assert (mistake["move"], mistake["made"], mistake["better"]) == (2, "hit", "stand")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("replay game --review --seat 1", "no seat 1"),
        ("replay game --seat 0", "goes with --review"),
        ("play brag --winnable", "not a patience"),
        ("play --resume game --winnable", "leave out --winnable"),
    ],
)
def test_what_the_coach_cannot_do_is_refused(brelan_cli, line, words):
    twenty()
    status, _, err = brelan_cli(line)
    assert status == 2
    assert words in err


def test_a_learner_is_told_the_aim_then_each_decision_with_a_hint_then_the_score(brelan_cli):
    twenty()
    out = brelan_cli("play --resume game --learn", "stand").out
    order = ["the aim", "Lesson · Your turn: hit", "Hint: stand", "How the chips", "and the end"]
    places = [out.index(words) for words in order]
    assert places == sorted(places)
    assert max(map(len, out.splitlines())) <= 80


def test_a_winnable_patience_can_be_won(brelan_cli):
    assert "Yes: there is a way" in brelan_cli("play bisley --winnable --seed 1", "winnable").out


def test_calls_are_explained_in_the_log_and_on_request(brelan_cli):
    state = brelan.load("contract-bridge").new_state(seed=1, deck="2C")
    state.apply("pass")
    state.record().save("game")
    out = " ".join(brelan_cli("play --resume game", "calls", "bid 1NT").out.split())
    assert "Cedar: Pass Shows too little to open" in out
    assert "bid 1NT Shows 15–17 points" in out
    assert "You bid 1NT: shows 15–17 points" in out


def test_experts_can_be_played_against(brelan_cli):
    status, out, _ = brelan_cli("play brag --bots expert --seed 1", "quit")
    assert status == 0
    assert "--bots expert" in out
