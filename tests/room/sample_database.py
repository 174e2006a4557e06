"""Writes the sample database of schema version 1: `python -m tests.room.sample_database`.

Run it again only if a correction to the rules stops the sample's moves being legal. A new schema
version gets a sample of its own, and this one stays, to test the upgrade.
"""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from brelan.room import database
from tests.room.harness import Client, new_table, running, step

SAMPLE = Path(__file__).with_name("schema_1.sql")
ANN, BOB = "a" * 64, "b" * 64
LINE = "Good evening."
CARDS_PLAYED = 5  # By Ann and Bob, at the table that is left in play.


def play(server):
    finished = new_table(server, ANN, "bourre", players=3, options={"deals": 1})
    with closing(Client(server, finished, ANN)) as ann:
        ann.start().play_out()
    table = new_table(server, ANN, shared=True, options={"passing": "none"})
    with closing(Client(server, table, ANN)) as ann, closing(Client(server, table, BOB)) as bob:
        bob.do("sit", seat=2, name="Bob")
        bob.do("contribute", randomness="1" * 64)
        bob.do("chat", text=LINE)
        ann.start()
        bob.catch_up()
        for _ in range(CARDS_PLAYED):
            step([ann, bob])
    new_table(server, ANN, "bourre", shared=True)


def main():
    assert database.VERSION == 1
    with tempfile.TemporaryDirectory() as folder:
        with running(Path(folder)) as server:
            play(server)
        with closing(sqlite3.connect(Path(folder) / database.FILE)) as db:
            marks = [
                f"PRAGMA {name} = {db.execute(f'PRAGMA {name}').fetchone()[0]};"
                for name in ("application_id", "user_version")
            ]
            SAMPLE.write_text("\n".join([*marks, *db.iterdump(), ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
