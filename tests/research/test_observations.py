import random
import re
from zlib import crc32

import pytest
from msgspec.structs import asdict

import brelan
from brelan.check.tables import tables
from brelan.games import catalogue
from brelan.kernel import Account, Zone
from brelan.research.setting import set_up
from tests.research.tables import GAMES, any_move, entries, play, stacked
from tests.support import dealt

FACES = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]


def by_face(env, agent, name):
    return {face: n for face, n in zip(FACES, entries(env, agent, name), strict=True) if n}


def test_a_bourre_table_entry_by_entry():
    deck = dealt("9S 2C 3C 4C 5C", "KS 4S 2H TD 6C", "3D 4D 5D 6D 7D", then="7H")
    env = play(stacked("bourre", 3, deck), "stay; stay; drop; stand; stand; play 9S")
    seen, expected = env.observe("player_1")["observation"], {}

    def cards(*codes):
        return [codes.count(face) for face in FACES]

    expected |= {"seat": [0, 1, 0], "turn": [0, 1, 0], "dealer": [0, 0, 1], "deal": [1]}
    expected |= {"hand.0 size": [4], "hand.1 size": [5], "muck size": [5], "stock size": [36]}
    expected["hand.1 cards"] = cards("KS", "4S", "2H", "TD", "6C")
    expected |= {"trick size": [1], "trick cards": cards("9S"), "trick order": cards("9S")}
    expected |= {"turn-up size": [1], "turn-up cards": cards("7H"), "turn-up order": cards("7H")}
    expected |= {f"chips.{seat} chips": [99] for seat in range(3)} | {"pot chips": [3]}
    expected |= {"trumps value": [1, 2], "dropped.2 value": [1, 1]}
    expected |= {"dealt-in value": [3, 0, 1, 2], "staying value": [2, 0, 1, 0]}
    assert {k: seen[at].tolist() for k, at in env.layout.items() if seen[at].any()} == expected
    assert sum(at.stop - at.start for at in env.layout.values()) == len(seen)


def test_twins_are_counted_and_order_is_from_the_top():
    env = play(stacked("twenty-one", deck="2C 9D 3H 7C 2C"), "bet 10; hit")
    assert by_face(env, "player_0", "cards.0.0 cards") == {"2C": 2, "3H": 1}
    assert by_face(env, "player_0", "cards.0.0 order") == {"2C": 1, "3H": 2}
    assert (by_face(env, "player_0", "hole cards"), entries(env, "player_0", "hole size")) == (
        {},
        [1],
    )
    play(env, "stand")
    assert by_face(env, "player_0", "hole cards") == {"7C": 1}


def test_the_question_says_which_split_hand_is_in_play():
    env = play(stacked("twenty-one", deck="8C 9D 8H 7C 2C 3C"), "bet 10; split")
    assert entries(env, "player_0", "asked")[:3] == [2, 0, 0]
    assert entries(play(env, "stand"), "player_0", "asked")[:3] == [2, 0, 1]


def test_a_sealed_choice_shows_only_that_it_was_made():
    env = play(stacked("barnyard", 3), "turn; pass")
    name = next(move for move in env.view("player_1").legal_moves() if move != "pass")
    play(env, name)
    assert entries(env, "player_1", "answer.1 value") == [2, 0, 0]
    assert entries(env, "player_2", "answer.1 value") == [-1, 0, 0]
    assert entries(env, "player_2", "answer.0 value") == [-1, 0, 0]


def test_a_long_history_keeps_its_end_and_words_are_checksums():
    env = stacked("contract-bridge")  # Seat 3 deals, so seats 3 and 1 bid in turn.
    bids = [f"bid {level}{strain}; pass" for level in range(1, 8) for strain in "CDHS"]
    count, *calls = entries(play(env, "; ".join(bids)), "player_0", "calls value")
    assert count == len(calls) == 96
    assert calls[-4:] == [1, crc32("7♠".encode()) % 65536, 2, crc32(b"Pass") % 65536]


def test_an_observation_is_the_callers_to_keep():
    env = stacked("brag", 2)
    first = env.observe("player_0")
    kept = {name: array.copy() for name, array in first.items()}
    for array in first.values():
        array[:] = 9
    assert all((env.observe("player_0")[name] == kept[name]).all() for name in kept)


@pytest.mark.parametrize("game_id", GAMES)
def test_every_place_and_word_in_use_is_listed(game_id):
    """Nothing fails without, but a learner would be blind to the place, or spell the word out."""
    rng, games = random.Random(game_id), tables(catalogue.find(game_id))
    for game in [*games[:2], *rng.sample(games, min(3, len(games)))]:
        setting = set_up(game_id, game.players, 100, asdict(game.options))
        state, moves, places = game.new_state(seed=rng.getrandbits(30)), set(), {}
        while not state.is_over and state.move_number < 100:
            moves.update(state.legal_moves())
            state.apply(any_move(state.legal_moves(), rng))
            table = state.table
            places |= {p: places.get(p) or table.audience(p) for p in table.values}
        for place, seen in places.items():
            _, listed = setting.layout.segment_for(place) or pytest.fail(f"{place} is not listed")
            assert listed.id == place.id
            assert not (seen and listed.kind == "sizes"), place
            assert isinstance(place, Zone | Account) or listed.kind == "values"
        for move in moves:
            spelt = "".join(setting.vocabulary.names[n] for n in setting.vocabulary.spell(move))
            assert not re.search(r"\[[a-z]\]", re.sub(r"\[%\]\[.\]\[.\]", "", spelt)), move
        assert not setting.zero_sum or sum(setting.rewards(state)) == pytest.approx(0, abs=1e-6)


def test_the_spaces_bound_what_they_can():
    env = brelan.pettingzoo.env("brag", 2)
    box = env.observation_space("player_0")["observation"]
    assert (box.low[env.layout["seat"]].tolist(), box.high[env.layout["seat"]].tolist()) == (
        [0, 0],
        [1, 1],
    )
    assert box.high[env.layout["pot chips"]] == -box.low[env.layout["pot chips"]] == float("inf")
