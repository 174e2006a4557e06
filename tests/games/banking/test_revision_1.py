"""Matches recorded under revision 1, each of which turns on one of its rulings."""

import gzip
from pathlib import Path

import pytest
from msgspec.structs import replace

import brelan

LINES = gzip.decompress(Path(__file__).with_name("revision_1.jsonl.gz").read_bytes()).splitlines()
NEW_RULES = [
    ("bank_ends_with_shoe", False),
    ("ties_go_over", True),
    ("limit_bancos", True),
    ("whole_bank_is_banco", True),
    ("split_wins_deal", True),
]


@pytest.mark.parametrize(("number", "rule"), list(enumerate(NEW_RULES)))
def test_a_record_restores_only_under_its_own_ruling(number, rule):
    record = brelan.Record.from_json(LINES[number])
    state = record.restore()
    assert (record.revision, state.results()) == (1, list(record.outcome.results))
    assert brelan.Record.from_json(state.record().to_json()).restore().results() == state.results()
    one_rule = replace(record, options={**record.options, rule[0]: rule[1]})
    for unmigrated in (replace(record, revision=2), one_rule):
        with pytest.raises(brelan.BrelanError, match=r"move \d+"):
            unmigrated.restore()
