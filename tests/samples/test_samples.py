"""What users have stored must go on opening: a record of every game, in every format version."""

import pytest

import brelan
from brelan.kernel.record import VERSION
from tests.samples.add_records import FOLDER, lines

FILES = {version: FOLDER / f"records-{version}.jsonl.xz" for version in range(1, VERSION + 1)}
RECORDS = {v: list(map(brelan.Record.from_json, lines(path))) for v, path in FILES.items()}
ALL = [record for records in RECORDS.values() for record in records]


def test_there_is_a_sample_of_every_version_and_every_game():
    assert all(RECORDS.values())
    now = {(entry.id, brelan.load(entry.id).revision) for entry in brelan.games()}
    assert now <= {(record.game, record.revision) for record in RECORDS[VERSION]}


@pytest.mark.parametrize("record", ALL, ids=lambda r: f"{r.game}-r{r.revision}-v{r.version}")
def test_a_stored_record_is_restored(record):
    if record.revision == brelan.load(record.game).revision:
        assert tuple(record.restore().results()) == record.outcome.results
    else:
        assert record.events[-1].totals  # Its rules have been corrected, so it only plays back.
