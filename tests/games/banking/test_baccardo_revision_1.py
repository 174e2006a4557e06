"""Matches recorded under revision 1, with the legal moves that it gave at every turn."""

import gzip
import json
from pathlib import Path

import pytest

import brelan
from brelan.games.banking.baccardo import Baccardo
from brelan.records.migrations import set_up_stored

MATCHES = json.loads(
    gzip.decompress(Path(__file__).with_name("baccardo_revision_1.json.gz").read_bytes())
)


def restored(name):
    return brelan.Record.from_json(json.dumps(MATCHES[name]["record"])).restore()


def plays_as_recorded(name):
    """As a table does, which stores only the options that were chosen."""
    record = MATCHES[name]["record"]
    game = set_up_stored("baccardo", 1, record["players"], {"deals": 1})
    state = game.new_state(seed=int(record["seed"]))
    for move, legal in zip(record["moves"], MATCHES[name]["legal"], strict=True):
        if list(state.legal_moves()) != legal:
            return False
        state.apply(move)
    return state.is_over and state.results() == MATCHES[name]["results"]


@pytest.mark.parametrize("name", MATCHES)
def test_a_stored_match_keeps_its_rules(name):
    assert restored(name).results() == MATCHES[name]["results"]
    assert plays_as_recorded(name)


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("five exchanges", "exchanges"),
        ("tipster sold to an earlier seat", "resell_tipster"),
        ("tipster sold to a later seat", "resell_tipster"),
        ("prices at a table of nine", "sell_when_asked"),
    ],
)
def test_each_house_rule_is_needed(monkeypatch, name, rule):
    monkeypatch.delitem(Baccardo.earlier_rules[1], rule)
    assert not plays_as_recorded(name)


def test_a_record_does_not_restore_without_the_migration(monkeypatch):
    """The other rulings only withheld a move, so they show in the legal moves alone."""
    monkeypatch.setattr(Baccardo, "earlier_rules", {})
    with pytest.raises(brelan.BrelanError, match="revision 1"):
        restored("tipster sold to an earlier seat")
