"""`brelan games`: the catalogue."""

from collections.abc import Sequence
from typing import Annotated

import typer

from brelan.cli import output
from brelan.cli.arguments import AsJson
from brelan.games import catalogue
from brelan.games.catalogue import Entry
from brelan.games.names import plain
from brelan.kernel.errors import BadOption, fold, nearest, quote
from brelan.kernel.words import count, listing


def _families() -> list[str]:
    added = [catalogue.OTHER_PACKAGES] * bool(catalogue.plug_ins().games)
    return sorted({path.parent.name for path in catalogue.files().values()}) + added


def games(
    search: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORDS]", help="Words to look for in names and summaries."),
    ] = None,
    family: Annotated[
        str | None,
        typer.Option("--family", "-f", help="Only this family.", autocompletion=_families),
    ] = None,
    players: Annotated[
        int | None, typer.Option("--players", "-p", min=1, help="Only games for this many.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the games."""
    if family is not None and fold(family) not in map(fold, _families()):
        raise BadOption(
            f"There is no family {quote(family)}.{nearest(family, _families())} "
            f"The families are {listing(_families())}."
        )
    wanted = plain(" ".join(search or ()))
    found = [
        entry
        for entry in catalogue.entries()
        if (family is None or fold(entry.family) == fold(family))
        and (players is None or players in entry.players)
        and _mentions(entry, wanted.split())
    ]
    if as_json:
        output.print_json(found)
    elif found:
        _print(found)
    else:
        names = [name for entry in catalogue.entries() for name in (entry.name, *entry.other_names)]
        hint = nearest(wanted, names) if family is None and players is None else ""
        print(f"No game matches.{hint}")


def _mentions(entry: Entry, words: Sequence[str]) -> bool:
    about = plain(" ".join([entry.id, entry.name, *entry.other_names, entry.family, entry.summary]))
    return all(word in about for word in words)


def _print(entries: Sequence[Entry]) -> None:
    from rich.table import Table
    from rich.text import Text

    table = Table("Game", "Players", "", box=None, pad_edge=False, header_style="dim")
    table.columns[0].no_wrap = table.columns[1].no_wrap = True
    for family in _families():
        members = [entry for entry in entries if entry.family == family]
        if members:
            table.add_row(Text("\n" * bool(table.rows) + family.replace("_", " ").upper(), "bold"))
        for entry in members:
            about = Text.assemble((entry.name, "bold"), ". ", entry.summary)
            table.add_row(Text(entry.id, "cyan"), catalogue.find(entry.id).seating(), about)
    console = output.console()
    console.print(table)
    console.print(
        f"\n{count(len(entries), 'game')}. Try `brelan rules GAME` or `brelan play GAME`."
    )
