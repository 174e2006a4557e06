"""Races on the wire."""

import json
import time

import pytest
from msgspec.structs import replace

from brelan.room.race import recorded_time
from tests.games.parlour.test_barnyard import yard
from tests.room.harness import PATIENCE, new_table, new_token, running, wait_until
from tests.support import play

LONG = {"window_ms": PATIENCE * 1000}  # A window that only a failing test sits out.
# The last two cards dealt are the first turned, and they match.
DECK = " ".join(rank + suit for rank in "AKQJT98654327" for suit in "CDSH")


def stack(server, table):
    """A shared table takes no deck from its host, so this sets one on its `Match`."""
    live = server.room.tables[table]
    live.match = replace(live.match, deck=DECK)


def ready(*players):
    for player in players:
        player.send("ready", number=player.scene["move_number"])


def show_cue(*players):
    ready(*players)
    for player in players:
        player.until(lambda player=player: player.scene["race"]["open"])


def answer(player, verb=None, ms=0):
    player.do("answer", number=player.scene["move_number"], verb=verb, ms=ms)


def settle(*players):
    for player in players:
        player.until(lambda player=player: not player.scene["race"]["open"])


def own_moves(player):
    """Its answers, as the match recorded them."""
    scenes = [m["scene"] for m in map(json.loads, player.wire) if "scene" in m]
    moves = [event.get("move") for scene in scenes for event in scene["events"]]
    return [move for move in moves if move and move != "turn"]


def call_of(player, rival):
    return next(c["verb"] for c in player.scene["race"]["calls"] if c["hint"] == f"@{rival}")


def totals(player):
    return [seat["total"] for seat in player.scene["seats"]]


@pytest.fixture
def pair(server, gather):
    def pair(players=2):
        both = gather(server, 2, "barnyard", start=False, players=players, options=LONG)
        stack(server, both[0].table)
        both[0].do("start")
        both[1].catch_up()
        return both

    return pair


@pytest.mark.parametrize(
    ("reported", "elapsed", "round_trip", "recorded"),
    [(600, 900, 300, 600), (200, 760, 40, 670), (0, 2000, 1500, 1550)],
)
def test_the_time_recorded(reported, elapsed, round_trip, recorded):
    assert recorded_time(reported, elapsed, round_trip) == recorded


def test_a_call_reported_later_beats_one_that_was_understated():
    cow, pig = recorded_time(600, 900, 300), recorded_time(200, 760, 40)
    state = play(yard(), f"call cow {pig}; call pig {cow}; pass")
    assert state.results() == [5, 3, 1]


def test_the_cue_waits_for_every_player_and_comes_to_all(pair):
    ann, bob = pair(players=3)
    ready(ann)
    assert ann.expect("awaited")["seats"] == [1]
    ann.do("ready", number=None)
    ready(bob)
    assert (bob.expect("awaited")["seats"], bob.scene["move_number"]) == ([0], 0)
    show_cue(ann, bob)
    assert ann.scene["events"][-1] == bob.scene["events"][-1]
    assert ann.scene["events"][-1]["cards"][0]


def test_the_quicker_call_wins_though_it_arrives_last(pair):
    ann, bob = pair()
    show_cue(ann, bob)
    answer(ann)
    answer(bob)
    settle(ann, bob)
    show_cue(ann, bob)
    ann.catch_up()
    heard = len(ann.wire)
    answer(bob, call_of(bob, 0), 50_001)
    assert (ann.catch_up(), len(ann.wire)) == ([], heard + 1), "Ann was told of a sealed call"
    answer(ann, call_of(ann, 1), 50_000)
    settle(ann)
    assert totals(ann) == [27, 25]


def test_an_understated_time_is_raised_and_only_a_first_answer_counts(pair):
    ann, bob = pair()
    began = time.monotonic()
    show_cue(ann, bob)
    time.sleep(0.3)
    answer(ann, call_of(ann, 1), 1)
    longest = 1000 * (time.monotonic() - began)
    answer(ann)
    answer(bob)
    settle(ann)
    assert 250 <= int(own_moves(ann)[0].split()[-1]) <= longest


def test_a_slow_connection_is_allowed_its_round_trip(pair):
    ann, bob = pair()
    ready(ann)
    ann.expect("probe")
    time.sleep(0.4)
    ann.do("echo")
    began = time.monotonic()
    show_cue(bob, ann)
    time.sleep(0.5)
    answer(ann, call_of(ann, 1), 1)
    longest = 1000 * (time.monotonic() - began)
    answer(bob)
    settle(ann)
    assert 50 <= int(own_moves(ann)[0].split()[-1]) <= longest - 449


def test_stale_and_overlong_answers_are_passes(pair):
    ann, bob = pair()
    show_cue(ann, bob)
    ann.do("answer", number=0, verb=call_of(ann, 1), ms=500)
    answer(ann)
    answer(bob, call_of(bob, 0), LONG["window_ms"] + 1)
    settle(ann, bob)
    assert own_moves(ann) == own_moves(bob) == ["pass"]


def test_silence_is_a_pass_and_then_the_table_stands_still(server, solo):
    ann = solo(server, "barnyard", options={"window_ms": 150})
    began = time.monotonic()
    show_cue(ann)
    settle(ann)
    assert time.monotonic() - began >= 0.6
    time.sleep(0.2)
    assert (ann.catch_up(), own_moves(ann), ann.scene["move_number"]) == ([], ["pass"], 5)


def test_a_race_takes_no_plain_move(server, solo):
    ann = solo(server, "barnyard", players=2, deck=DECK, options=LONG)
    assert "times this race" in ann.refused("play", moves=["turn"], number=0)
    show_cue(ann)
    assert "times this race" in ann.refused("play", moves=[f"{call_of(ann, 1)} 1"], number=1)
    assert "not one of your calls" in ann.refused("answer", number=1, verb="turn", ms=1)
    assert "not understood" in ann.refused("answer", number=1, verb=call_of(ann, 1), ms=-1)


def test_a_batch_cannot_run_on_into_a_race(server, gather):
    players = gather(server, 2, "barnyard", players=2, options={"names_hidden": True})
    players[players[0].scene["turn"]].play("ready")
    players[0].catch_up()
    last = players[players[0].scene["turn"]]
    last.catch_up()
    assert "times this race" in last.refused("play", moves=["ready", "turn"], number=1)


def test_a_spectator_neither_races_nor_holds_the_race_up(server, pair, join):
    ann, bob = pair()
    watcher = join(server, ann.table)
    show_cue(ann, bob)
    assert "watching" in watcher.refused("answer", number=1, verb=None, ms=0)
    assert watcher.scene["race"] | {"open": True, "calls": []} == watcher.scene["race"]


def test_a_dropped_seat_passes_and_is_awaited_when_it_returns(server, pair, join):
    ann, bob = pair()
    show_cue(ann, bob)
    answer(ann)
    bob.cut()
    settle(ann)
    show_cue(ann)
    bob = join(server, ann.table, bob.token)
    answer(bob, call_of(bob, 0), 500)  # He did not see this card turned.
    answer(ann)
    settle(ann, bob)
    ready(ann)
    assert (ann.expect("awaited")["seats"], own_moves(bob)) == ([1], ["pass", "pass"])


def test_a_restart_voids_an_open_window(tmp_path, join):
    token = new_token()
    with running(tmp_path) as server:
        table = new_table(server, token, "barnyard", players=2, deck=DECK, options=LONG)
        ann = join(server, table, token).start()
        show_cue(ann)
        answer(ann)
        settle(ann)
        show_cue(ann)
        turns = server.room._loops[table]
        turns.get_loop().call_soon_threadsafe(turns.cancel)
        wait_until(turns.done)  # As in a crash, the window is never closed.
        ann.close()
    with running(tmp_path) as server:
        ann = join(server, table, token)
        settle(ann)
        assert (totals(ann), ann.scene["move_number"]) == ([26, 26], 6)
        assert "missed the match" in "".join(ann.wire)
        ann.close()


def test_the_turn_clock_hands_an_unready_seat_to_a_bot(server, pair):
    ann, bob = pair()
    ready(ann)
    ann.do("clock", seconds=600)
    table = server.room.tables[ann.table]
    wait_until(lambda: table.countdown and table.countdown[0] == 1)
    table.countdown = (1, 0)
    ann.send("echo")  # Anything that wakes the turn loop.
    bob.until(lambda: bob.scene["race"]["open"])
    assert [seat["bot"] for seat in bob.company["seats"]] == [False, True]


def test_a_match_against_bots_is_raced_to_its_end_and_stored(server, solo, join):
    ann = solo(server, "barnyard", players=2, deck=DECK, options=LONG | {"max_flips": 2})
    show_cue(ann)
    answer(ann)
    settle(ann)
    show_cue(ann)
    answer(ann, call_of(ann, 1), 50_000)
    ann.until(lambda: ann.scene["outcome"])
    assert join(server, ann.table, ann.token).scene["outcome"]["results"] == [25, 27]
    assert "@1 won the race against @0" in "".join(ann.wire)


def test_bots_play_on_when_no_player_is_left_in_the_race(server, solo):
    ann = solo(server, "barnyard", options={"max_flips": 5})
    ann.do("mind", seat=0, bot=True)
    ann.until(lambda: ann.scene["outcome"])
    assert ann.scene["move_number"] == 25
