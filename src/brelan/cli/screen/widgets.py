"""Widgets as small tables."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from brelan.cli.screen.formatter import TONES, Formatter
from brelan.scene.widgets import Listing, Road, Track, Widget

_LANE = 20  # Columns, for the whole of a track.
_ROAD_ROWS = 6


def widget(fmt: Formatter, shown: Widget, width: int) -> RenderableType:
    match shown:
        case Listing():
            body = _listing(fmt, shown)
        case Road():
            body = _road(fmt, shown, width)
        case Track():
            body = _track(fmt, shown)
    return Group(fmt.say(shown.title, "dim"), body) if shown.title else body


def _listing(fmt: Formatter, listing: Listing) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    if listing.head:
        table.add_row(*(fmt.say(word, "bold") for word in listing.head))
    for number, row in enumerate(listing.rows):
        table.add_row(*map(fmt.say, row), style="underline" * (number in listing.rules))
    return table


def _road(fmt: Formatter, road: Road, width: int) -> RenderableType:
    """The latest columns that fit. A bead without a letter takes its colour's, for NO_COLOR."""
    beads = {(bead.row, bead.column): bead for bead in road.beads}
    last = max((bead.column for bead in road.beads), default=0)
    lines = []
    for row in range(min(_ROAD_ROWS, 1 + max((bead.row for bead in road.beads), default=0))):
        line = Text()
        for column in range(max(0, last + 1 - width // 2), last + 1):
            bead = beads.get((row, column))
            sign = (bead.text or bead.tone or "●")[0] if bead else " "
            line.append(fmt.say(sign, TONES[bead.tone] if bead else "")).append(" ")
        lines.append(line)
    return Group(*lines)


def _track(fmt: Formatter, track: Track) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    for runner in track.runners:
        run, tone = round(_LANE * max(0, min(runner.progress, 1))), TONES[runner.tone]
        lane = Text.assemble(("━" * run + "▸", tone), ("·" * (_LANE - run) + "│", "dim"))
        table.add_row(fmt.say(runner.name), lane, fmt.say(runner.note, tone))
    return table
