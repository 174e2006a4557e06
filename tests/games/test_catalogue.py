import csv
from collections import Counter
from pathlib import Path

import pytest

import brelan
from brelan.kernel.errors import fold

with Path(__file__).with_name("catalogue.tsv").open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file, delimiter="\t"))


def test_the_catalogue_is_complete():
    assert sorted(entry.id for entry in brelan.games()) == sorted(row["id"] for row in ROWS)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["id"])
def test_names_and_players(row):
    entry = next(entry for entry in brelan.games() if entry.id == row["id"])
    for name in (entry.name, row["id"], *filter(None, row["other names"].split(";"))):
        assert brelan.load(name.upper().replace(" ", "_")).id == row["id"]
    seats = (entry.players[0], entry.players[-1], brelan.load(row["id"]).players)
    assert seats == (int(row["least"]), int(row["most"]), int(row["usual"]))
    assert "deals" in [option.name for option in entry.options]


def test_no_two_games_share_a_name():
    names = [{fold(n) for n in (e.id, e.name, *e.other_names)} for e in brelan.games()]
    assert [name for name, n in Counter(n for each in names for n in each).items() if n > 1] == []


def test_blackjack_and_black_jack_are_two_games():
    assert (brelan.load("Blackjack").id, brelan.load("Black Jack").id) == (
        "blackjack",
        "black-jack",
    )
