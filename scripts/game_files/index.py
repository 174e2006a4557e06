"""The index of games, docs/games.md, and each game's row in the tests' catalogue."""

from itertools import groupby
from pathlib import Path

from brelan.games import catalogue
from brelan.kernel.errors import fold

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs" / "games.md"
OPENING = """\
<!-- Made by scripts/add_game.py. Change the games, not this page. -->

# The games

There are {number}. `brelan rules GAME` shows a game's rules and house rules, as the lobby does; any
of its names will do. A game marked *partly sourced* has only part of its rules from published
accounts. For one marked *reconstructed* no full account was found. A package of your own can
[add a game](adding-a-game.md).
"""


def row(entry: catalogue.Entry) -> str:
    also = f" Also: {', '.join(entry.other_names)}." if entry.other_names else ""
    caution = "" if entry.confidence == "sourced" else f" *{entry.confidence.capitalize()}.*"
    seating = catalogue.find(entry.id).seating()
    return f"| {entry.name} | `{entry.id}` | {seating} | {entry.summary}{also}{caution} |\n"


def page() -> str:
    entries = sorted(
        map(catalogue.entry, catalogue.files()), key=lambda e: (e.family, fold(e.name))
    )
    text = OPENING.format(number=len(entries))
    for family, members in groupby(entries, lambda entry: entry.family):
        text += (
            f"\n## {family.capitalize()}\n\n| Game | Id | Players | About |\n|---|---|---|---|\n"
        )
        text += "".join(map(row, members))
    return text


def path_for(game_id: str) -> Path:
    return ROOT / "tests" / "games" / "catalogue" / f"{game_id}.tsv"


def catalogue_row(entry: catalogue.Entry) -> str:
    seats = entry.players[0], entry.players[-1], entry.default_players
    cells = entry.id, *map(str, seats), ";".join(entry.other_names)
    return "id\tleast\tmost\tusual\tother names\n" + "\t".join(cells) + "\n"
