"""A stored table outlives a change to its rules, and is never rescored."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import brelan
from brelan.games.tricks.bourre import Bourre
from brelan.records.record import write_up
from brelan.room.database import FILE
from brelan.room.journal import Journal, seat_record
from tests.room import sample_database as sample
from tests.room.harness import call, first_move, record_of, running, step, wait_until
from tests.support import play_out

# Tables of the corrected games, left in play by revision 1: the move and the totals that it showed.
LEFT_IN_PLAY = {
    "baccardo": (44, [97, 97, 99, 95, 95]),
    "bourre": (183, [111, 82, 91, 105, 105]),
    "baccarat-banque": (164, [139, 70, 67]),
    "chemin-de-fer": (238, [24, 206, 112, 38]),
    "blackjack": (259, [74, 22, 50, 247]),
}


def pay_a_bonus(monkeypatch):
    """A change that leaves every move legal."""
    deal = Bourre.deal

    def generous(self, t):
        t.pay(brelan.kernel.CHIPS[1], brelan.kernel.CHIPS[0], t.deals_played)
        return deal(self, t)

    monkeypatch.setattr(Bourre, "deal", generous)


def into_third_deal(player):
    while player.wait_for_turn() and player.scene["deal"] < 3:
        player.play(first_move(player.scene))


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize("raised", [0, 1])
def test_a_table_that_replays_differently_stays_shut_and_keeps_its_record(
    tmp_path, serve, solo, join, monkeypatch, finished, raised
):
    with running(tmp_path) as server:
        ann = solo(server, "bourre", seed=1, options={"deals": 4})
        ann.play_out() if finished else into_third_deal(ann)
        before = record_of(server, ann)
    pay_a_bonus(monkeypatch)
    monkeypatch.setattr(Bourre, "revision", Bourre.revision + raised)
    server = serve()
    text = join(server, ann.table, ann.token, greeted=False).read()["text"]
    assert "would go otherwise from move" in text
    assert record_of(server, ann) == before
    assert brelan.Record.from_json(json.dumps(before)).events
    monkeypatch.undo()
    assert join(server, ann.table, ann.token).scene["seats"] == ann.scene["seats"]


def test_a_finished_table_keeps_its_winners(tmp_path, serve, solo, join, monkeypatch):
    with running(tmp_path) as server:
        ann = solo(server, "bourre", seed=1, options={"deals": 1})
        ann.play_out()
    monkeypatch.setattr(Bourre, "winners", lambda self, t: [])
    assert "would end otherwise" in join(serve(), ann.table, ann.token, False).read()["text"]


def test_a_renamed_option_is_followed_and_a_lost_one_loses_no_record(
    tmp_path, solo, join, monkeypatch
):
    with running(tmp_path) as server:
        ann = solo(server, "bourre", seed=1, options={"ante": 3})
        into_third_deal(ann)
        before = record_of(server, ann)
    with closing(sqlite3.connect(tmp_path / FILE)) as db, db:
        db.execute("""UPDATE tables SET sheet = replace(sheet, '"ante"', '"entry"')""")
    with running(tmp_path) as server:
        assert "no option 'entry'" in join(server, ann.table, ann.token, False).read()["text"]
        assert record_of(server, ann) == before
        monkeypatch.setattr(Bourre, "renamed_options", {"entry": "ante"})
        assert step([join(server, ann.table, ann.token)])


def restore_schema_1(folder):
    with closing(sqlite3.connect(folder / FILE)) as db:
        db.executescript(sample.SAMPLES[1].read_text(encoding="utf-8"))


def table_in_play(server):
    tables = call(server, "GET", "/api/tables", sample.ANN).json()
    return next(table["id"] for table in tables if table["stage"] == "playing")


def test_tables_of_the_corrected_games_go_on_under_their_own_rules(tmp_path, serve, join):
    script = lzma.decompress(Path(__file__).with_name("schema_1_corrected.sql.xz").read_bytes())
    with closing(sqlite3.connect(tmp_path / FILE)) as db:
        db.executescript(script.decode())
    server, token, found = serve(), "c" * 64, {}
    for table in call(server, "GET", "/api/tables", token).json():
        ann = join(server, table["id"], token)
        totals = [seat["total"] for seat in ann.scene["seats"]]
        found[table["game"]] = ann.scene["move_number"], totals
        old_rules = brelan.load(table["game"]).earlier_rules[1]
        assert old_rules.items() <= record_of(server, ann)["options"].items()
        assert old_rules.keys() <= ann.company["options"].keys()
        assert step([ann])
    assert found == LEFT_IN_PLAY


def test_a_table_from_schema_1_gets_its_journal_at_startup(tmp_path, serve, join, monkeypatch):
    restore_schema_1(tmp_path)
    with running(tmp_path) as server, closing(sqlite3.connect(tmp_path / FILE)) as db:
        wait_until(lambda: db.execute("SELECT 1 FROM journal").fetchone())
    monkeypatch.setattr(type(brelan.load("black-lady")), "deal", lambda self, t: 1 / 0)
    server = serve()
    record = call(server, "GET", f"/api/tables/{table_in_play(server)}/record", sample.BOB).json()
    acts = [e for e in record["events"] if e["type"] == "act" and e["seat"] in (0, 2)]
    assert len(acts) == sample.CARDS_PLAYED


def test_a_table_from_schema_1_is_not_trusted_to_an_unexplained_revision(
    tmp_path, serve, join, monkeypatch
):
    restore_schema_1(tmp_path)
    monkeypatch.setattr(type(brelan.load("black-lady")), "revision", 99)
    server = serve()
    table = table_in_play(server)
    assert "nothing has been rescored" in join(server, table, sample.ANN, False).read()["text"]
    assert call(server, "GET", f"/api/tables/{table}/record", sample.ANN).status_code == 409


@pytest.mark.parametrize("name", [entry.id for entry in brelan.games()])
def test_the_journal_gives_each_seat_just_what_its_view_holds(name):
    moves = play_out(brelan.load(name, deals=2).new_state(seed=2), "steady").record().moves
    state, journal, pages = brelan.load(name, deals=2).new_state(seed=2), Journal(), []
    for move in moves[:150]:
        journal, page = journal.catch_up(state)
        pages.append(page)
        state.apply(move)
    pages.append(journal.catch_up(state)[1])
    for seat in (0, state.game.players - 1, None):
        view = state.view(seat)
        kept = brelan.Record.from_json(seat_record(pages, seat).to_json())
        assert kept.events == write_up(view.table, view.events, None).events
        assert (kept.seed, kept.deck, kept.moves) == (None, None, ())
