"""Write docs/games.md from the catalogue. Run it with the Python of .venv."""

from itertools import groupby
from pathlib import Path

from brelan.games import catalogue
from brelan.kernel.errors import fold

PAGE = Path(__file__).resolve().parent.parent / "docs" / "games.md"
OPENING = """\
<!-- Made by scripts/index_games.py. Change the games, not this page. -->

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


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
