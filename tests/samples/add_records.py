"""Add a record of each game, or revision of a game, that the samples lack. None is ever replaced.

Run it as `python -m tests.samples.add_records`.
"""

import lzma
from pathlib import Path

import brelan
from brelan.kernel.record import VERSION
from tests.support import play_out

FOLDER = Path(__file__).parent


def lines(path):
    return lzma.decompress(path.read_bytes()).decode().splitlines() if path.exists() else []


if __name__ == "__main__":
    path = FOLDER / f"records-{VERSION}.jsonl.xz"
    kept = lines(path)
    have = {(record.game, record.revision) for record in map(brelan.Record.from_json, kept)}
    for entry in brelan.games():
        game = brelan.load(entry.id, deals=2)
        if (game.id, game.revision) not in have:
            kept.append(play_out(game.new_state(seed=1), "steady").record().to_json())
    path.write_bytes(lzma.compress("\n".join(kept).encode(), preset=9))
