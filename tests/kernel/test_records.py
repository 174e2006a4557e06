import json
import os
import re

import pytest

import brelan
from brelan.kernel import record as records
from tests.support import play_out


@pytest.fixture(scope="module")
def record():
    return play_out(brelan.load("bourre", 3, deals=2).new_state(seed=7), "steady").record()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def changed(record, change):
    data = json.loads(record.to_json())
    change(data)
    return json.dumps(data)


def first(data, kind):
    return next(event for event in data["events"] if event["type"] == kind)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_opens_as_an_editor_saves_it(record, path, encoding):
    text = json.dumps(json.loads(record.to_json()), indent=2, ensure_ascii=False)
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert brelan.Record.load(path) == record


def test_cut_off_anywhere(record):
    data = record.to_json().encode()
    for length in range(1, len(data), 97):
        with pytest.raises(brelan.BrelanError, match="is cut off"):
            brelan.Record.from_json(data[:length])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "is empty"),
        (b"[1, 2]", "not a Brelan record"),
        (b'{"a": 1}', "not a Brelan record"),
        (b"\x89PNG\xff\xfe\x00", "not UTF-8"),
        (b'{"format": "brelan-record", "version": 9}', "newer record, of format version 9"),
        (b'{"format": "brelan-record", "version": 1}', "missing required field `game`"),
        (b'{"a":' + b"[" * 100_000, "damaged"),
    ],
    ids=lambda value: str(value[:12]),
)
def test_other_files(path, data, words):
    path.write_bytes(data)
    with pytest.raises(brelan.BrelanError, match=re.escape(words)):
        brelan.Record.load(path)


def test_a_missing_file_a_folder_and_a_huge_file(path, monkeypatch):
    with pytest.raises(brelan.BrelanError, match="no such file"):
        brelan.Record.load(path)
    with pytest.raises(brelan.BrelanError, match="Cannot read"):
        brelan.Record.load(path.parent)
    monkeypatch.setattr(records, "MOST_BYTES", 10)
    path.write_text(" " * 11)
    with pytest.raises(brelan.BrelanError, match="too large"):
        brelan.Record.load(path)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda d: d.update(seed="8"), "part at the first deal"),
        (lambda d: first(d, "move")["cards"].reverse(), "part at the first deal"),
        (lambda d: first(d, "pay").update(amount=9), "part at the first deal"),
        (lambda d: d["moves"].insert(2, "play ZZ"), "part at move 3 ('play ZZ')"),
        (lambda d: d["moves"].pop(), "damaged or changed"),
        (lambda d: d["moves"].append("stay"), "The game is over"),
        (lambda d: d["outcome"].update(results=[9, 9, 9]), "damaged or changed"),
        (lambda d: d.update(game="snap"), "no game called 'snap'"),
        (lambda d: d["options"].update(players=3), "no option 'players'"),
        (lambda d: d.update(players=4), "do not agree with its 4 players"),
        (lambda d: first(d, "move").update(source="sleeve"), "not on its table"),
    ],
)
def test_a_changed_record_is_refused(record, change, words):
    with pytest.raises(brelan.BrelanError, match=re.escape(words)):
        brelan.Record.from_json(changed(record, change)).restore()


def test_a_corrected_rule_names_the_move_where_they_part(record):
    def older(data):
        data["revision"], data["moves"][1] = 0, "knock"

    with pytest.raises(brelan.BrelanError, match=r"move 2 .* revision 0, .* still be played back"):
        brelan.Record.from_json(changed(record, older)).restore()


def test_new_wording_does_not_spoil_an_old_record(record):
    reworded = changed(record, lambda data: first(data, "say").update(text="Otherwise put."))
    assert brelan.Record.from_json(reworded).restore().record() == record


def test_a_failed_save_leaves_the_old_file(record, path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path.write_text("the old game")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(brelan.BrelanError, match="no space left"):
        record.save(path)
    assert (path.read_text(), list(path.parent.iterdir())) == ("the old game", [path])


def test_saving_to_a_folder_or_a_missing_one(record, tmp_path):
    for place in (tmp_path, tmp_path / "nowhere" / "game.json"):
        with pytest.raises(brelan.BrelanError, match="Cannot save"):
            record.save(place)


def test_a_long_deal_number_survives(path):
    brelan.load("bisley", deal=10**20).new_state().record().save(path)
    assert brelan.Record.load(path).restore().game.options.deal == 10**20
