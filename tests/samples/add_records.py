"""Add a record of each game, or revision of a game, that the samples lack. None is ever replaced.

Run it as `python -m tests.samples.add_records`.
"""

import lzma
from pathlib import Path

import brelan
from tests.support import play_out

FOLDER = Path(__file__).with_name("records")


def path_for(game_id, revision):
    return FOLDER / f"{game_id}.r{revision}.json.xz"


if __name__ == "__main__":
    for entry in brelan.games():
        game = brelan.load(entry.id, deals=2)
        if not (path := path_for(game.id, game.revision)).exists():
            record = play_out(game.new_state(seed=1), "steady").record()
            path.write_bytes(lzma.compress(record.to_json().encode(), preset=9))
