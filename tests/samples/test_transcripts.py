import pytest

import brelan
from scripts.game_files.transcripts import path_for, transcript


@pytest.mark.parametrize("entry", brelan.games(), ids=lambda entry: entry.id)
def test_the_bots_play_as_they_did(entry):
    assert transcript(entry) == path_for(entry.id).read_text(encoding="utf-8")
