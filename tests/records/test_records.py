import json
import os
import re

import pytest

import brelan
from brelan.games.tricks.bourre import Bourre
from brelan.records import format as records
from brelan.scene import wire_events as wire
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


def place(data, name):
    return next(place for place in data["zones"] + data["accounts"] if place["id"] == name)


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
        (b'{"a":' + b"[" * 100_000 + b"}", "damaged"),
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
        (lambda d: d["outcome"].update(winners=[2]), "the winners [2], where the rules give [0]"),
        (lambda d: d["outcome"].update(verdict="@2 won."), "the verdict '@2 won.', where"),
        (lambda d: d["outcome"].update(verdict="@0 won 900."), "the verdict '@0 won 900.'"),
        (lambda d: d.update(outcome=None), "has no result, where the rules give a result"),
        (lambda d: d["events"][-1]["account"][0].__setitem__(2, 7), "(0, 'Ante', 7)] in the acc"),
        (lambda d: d["events"][-1]["account"][0].__setitem__(1, "Cheating"), "Cheating"),
        (lambda d: d["events"][-1]["account"].extend([[1, "A", 5], [1, "B", -5]]), "of deal 2"),
        (lambda d: d["events"][-1].update(left=[[1, 50]]), "{1: 50} left on the table"),
        (lambda d: d["events"][-1].update(totals=[1, 2, 3]), "totals (1, 2, 3)"),
        (lambda d: d["setting"].update(stack=500), "500 as its 'stack'"),
        (lambda d: place(d, "hand.0").update(owner=1), "1 as its 'hand.0 owner'"),
        (lambda d: place(d, "hand.0").update(cards=["AS"]), "'hand.0 cards'"),
        (lambda d: place(d, "pot").update(amount=9), "9 as its 'pot amount'"),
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


def test_a_reworded_reason_keeps_its_account(record):
    reworded = brelan.Record.from_json(record.to_json().replace('"Ante"', '"Entry fee"'))
    assert reworded != record
    assert reworded.verify().shown() == record


def test_verified_playback_has_the_rules_words_and_marks_notes(record):
    def annotate(data):
        first(data, "say").update(text="@1 cheated.")
        data["outcome"]["verdict"] = "@0 won by cheating."
        data["events"].append({"type": "say", "text": "A fine game.", "moment": "@2 wins!"})

    verified = brelan.Record.from_json(changed(record, annotate)).verify()
    shown = verified.shown()
    assert (shown.events[:-1], shown.outcome) == (record.events, record.outcome)
    assert shown.events[-1] == wire.Say("(Not proved) A fine game.")
    assert "words 2 sentences otherwise" in verified.summary()
    assert "adds 1 note" in verified.summary()


def test_a_renamed_option_and_each_later_correction_are_undone(record, monkeypatch):
    def older(data):
        options = data["options"]
        options["entry"] = options.pop("ante")
        del options["deals"], options["chips"]

    now = record.revision
    earlier = {now - 1: {"deals": 9}, now: {"deals": 2, "ante": 5}, now + 1: {"deals": 7}}
    monkeypatch.setattr(Bourre, "revision", now + 2)
    monkeypatch.setattr(Bourre, "earlier_rules", earlier)
    monkeypatch.setattr(Bourre, "renamed_options", {"entry": "ante"})
    options = brelan.Record.from_json(changed(record, older)).restore().game.options
    assert (options.deals, options.ante) == (2, 1)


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
