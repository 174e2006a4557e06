"""What users have stored must go on opening: a record of every revision of every game."""

import lzma

import pytest

import brelan
from brelan.records.format import VERSION
from scripts.game_files.records import FOLDER, path_for

RECORDS = {
    path: brelan.Record.from_json(lzma.decompress(path.read_bytes()))
    for path in sorted(FOLDER.iterdir())
}


def test_there_is_a_sample_of_every_format_version():
    assert {record.version for record in RECORDS.values()} == set(range(1, VERSION + 1))


@pytest.mark.parametrize("game_id", [entry.id for entry in brelan.games()])
def test_every_revision_has_a_sample_and_its_house_rules(game_id):
    game = brelan.load(game_id)
    assert sorted(game.earlier_rules) == list(range(1, game.revision))
    for revision in range(1, game.revision + 1):
        assert RECORDS[path_for(game_id, revision)].revision == revision


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.name)
def test_a_stored_record_is_restored_with_its_scores_and_saved_anew(path):
    state = RECORDS[path].restore()
    assert tuple(state.results()) == RECORDS[path].outcome.results
    assert state.record().restore().results() == state.results()
