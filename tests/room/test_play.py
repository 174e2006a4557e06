"""Moves, frames, undo, and bots."""

import json
import threading
from itertools import pairwise

import pytest

from brelan.bots import Bot
from brelan.games import catalogue
from brelan.records.record import Record
from brelan.room import turns
from tests.room.harness import PATIENCE, first_move, record_of, wait_until


def frames(client):
    return [m["scene"] for m in map(json.loads, client.wire) if "scene" in m]


@pytest.mark.parametrize("game", catalogue.files())
def test_every_game_is_played_at_a_table_and_comes_back_from_the_disk(server, solo, join, game):
    ann = solo(server, game, seed=1, options=dict(catalogue.set_up(game, None, {}).untimed))
    for _ in range(4):
        if ann.wait_for_turn():
            ann.play(first_move(ann.scene))
    ann.catch_up()
    before = join(server, ann.table, ann.token)
    ann.close()
    before.close()
    room = server.room
    table = room.tables[ann.table]
    wait_until(lambda: not table.connections and not table.lock.locked())
    room._loops[ann.table].get_loop().call_soon_threadsafe(room.evict, 0)
    wait_until(lambda: ann.table not in room.tables)
    after = join(server, ann.table, ann.token)
    assert after.scene["events"][: len(before.scene["events"])] == before.scene["events"]
    assert Record.from_json(json.dumps(record_of(server, after))).game == game


def test_frames_hold_each_event_once_and_show_a_deal_before_it_is_cleared(server, solo, join):
    ann = solo(server, seed=2, options={"deals": 2})
    ann.play_out()
    scenes = frames(ann)
    whole = join(server, ann.table, ann.token).scene["events"]
    assert [event for scene in scenes for event in scene["events"]] == whole
    ((closing, opening),) = [(a, b) for a, b in pairwise(scenes) if a["deal"] != b["deal"]]
    assert (closing["events"][-1]["type"], closing["offers"]) == ("end", [])
    assert opening["events"][0]["type"] == "begin"


def test_a_batch_is_one_frame_or_nothing(server, gather):
    players = gather(server, 4)
    mover = players[players[0].scene["turn"]]
    picks, seen = list(mover.scene["offers"][0]["moves"].values())[:3], len(frames(mover))
    assert "do not hold" in mover.refused("play", moves=[picks[0], picks[0]], number=0)
    assert len(frames(mover)) == seen
    mover.play(*picks)
    assert [scene["move_number"] for scene in frames(mover)[seen:]] == [3]


def test_picks_never_run_on_into_the_next_seats_turn(server, gather):
    players = gather(server, 4)
    seat = players[0].scene["turn"]
    mover, after = players[seat], players[(seat + 1) % 4]
    mine = list(mover.scene["offers"][0]["moves"])[:3]
    theirs = next(z for z in after.scene["zones"] if z.get("private"))["cards"][0]
    picks = [f"pass {card}" for card in [*mine, theirs]]
    assert "must end" in mover.refused("play", moves=picks, number=0)
    assert "of its own" in mover.refused("play", moves=[f"pass {' '.join(mine)}"], number=0)


def test_a_batch_cannot_look_at_a_card_and_take_it_back(server, gather):
    players = gather(server, 2, "bolivia", players=2)
    mover = players[players[0].scene["turn"]]
    answers = {
        mover.refused("play", moves=["draw", f"discard {rank}S"], number=0)
        for rank in "456789TJQKA"
    }
    assert answers == {"A batch must end at the move that ends a turn or shows a card."}


def test_a_refused_card_is_explained(server, solo):
    ann = solo(server, seed=1, deck="2C 3C 4C 5C AS", options={"passing": "none"})
    ann.wait_for_turn()
    source = ann.scene["offers"][0]["source"]
    assert "lead" in ann.refused("explain", cards="AS", source=source)
    assert "ZZ" in ann.refused("explain", cards="ZZ", source=source)


def test_undo_is_for_patience_and_is_not_repeated(server, solo, join):
    ann = solo(server, "bisley", seed=1)
    assert "no move to take back" in ann.refused("undo", number=0)
    ann.play(first_move(ann.scene))
    before = join(server, ann.table, ann.token).scene
    ann.play(first_move(ann.scene))
    ann.do("undo", number=2)
    assert "moved on" in ann.refused("undo", number=2)
    assert ann.scene == before
    ann.play(first_move(ann.scene))
    assert "only in patience" in solo(server, seed=1, deck="2C").refused("undo", number=0)


@pytest.mark.parametrize("fault", ["raises", "cheats", "hangs"])
def test_a_failing_bot_stops_neither_its_table_nor_another(serve, solo, monkeypatch, fault):
    release, choose, threads = threading.Event(), Bot.choose, set()

    def faulty(bot, view):
        threads.add(threading.current_thread().name)
        if view.game.id == "bourre":
            return choose(bot, view)
        if fault == "raises":
            raise ZeroDivisionError
        return release.wait(PATIENCE) if fault == "hangs" else "play JK"

    monkeypatch.setattr(Bot, "choose", faulty)
    server = serve(bot_seconds=0.05)
    players = [
        solo(server, game, seed=1, options={"deals": 1}) for game in ("black-lady", "bourre")
    ]
    for player in reversed(players):
        player.play_out()
        assert player.scene["outcome"]
    release.set()
    assert threads == {"bot"}


def test_bots_wait_for_the_browser_to_show_what_they_have_done(serve, solo, monkeypatch):
    monkeypatch.setattr(turns, "animation_seconds", lambda events: 3600)
    server = serve(bot_pause=0.001)
    waiting = solo(server, seed=1, deck="2C", seat=3)
    monkeypatch.undo()
    other = solo(server, seed=1, deck="2C", seat=3)
    assert other.wait_for_turn()
    waiting.catch_up()
    assert (waiting.scene["move_number"], other.scene["move_number"]) == (0, 9)
