"""The log in sentences, each deal's account, and the score sheet."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from brelan.cli.screen.formatter import Formatter, joined
from brelan.cli.screen.table import aligned, heading
from brelan.scene import wire_events as wire
from brelan.scene.drawing import LastTrick, Outcome

_MOMENT = "bold yellow"


def entry(fmt: Formatter, event: wire.WireEvent, width: int) -> RenderableType | None:
    """What the log says of an event, if anything."""
    setting = fmt.setting
    match event:
        case wire.Say() if event.moment:
            moment = fmt.say(f"** {event.moment} **", _MOMENT)
            return joined((moment, fmt.say(event.text, "bold")), " ")
        case wire.Say() | wire.Move() if event.text:
            return fmt.say(event.text)
        case wire.Begin() if setting.template != "patience":
            dealer = f" {setting.dealer_title}: @{event.dealer}." * bool(setting.dealer_title)
            return Group(Text(), fmt.say(f"{setting.deal_title} {event.deal}.{dealer}", "bold"))
        case wire.End() if setting.template != "patience":
            return _account(fmt, event, width)
    return None


def _account(fmt: Formatter, end: wire.End, width: int) -> RenderableType:
    """Each side's change, its total, and the reasons."""
    sides = fmt.sides()
    lines = {side: [(why, n) for its, why, n in end.account if its == side] for side in sides}
    changes = {
        side: f"{sum(n for _, n in lines[side]):+,}" if lines[side] else "" for side in sides
    }
    totals = {side: f"{end.totals[fmt.seats_of(side)[0]]:,}" for side in sides}
    names = {side: Text("  " + fmt.side_name(side)) for side in sides}
    name_room = max(name.cell_len for name in names.values())
    change_room, total_room = (max(map(len, cells.values())) for cells in (changes, totals))
    rows = []
    for side in sides:
        names[side].align("left", name_room)
        label = Text.assemble(
            names[side],
            (f"  {changes[side]:>{change_room}}", "bold"),
            (" → ", "dim"),
            f"{totals[side]:>{total_room}}",
        )
        reasons = [fmt.say(f"{why} {n:+,}".strip(), "dim") for why, n in lines[side]]
        reasons += [Text(f"{n:,} left on the table", "dim") for its, n in end.left if its == side]
        rows.append((label, reasons, " · "))
    title = f"{fmt.setting.deal_title} {end.deal}: the {fmt.setting.counts}"
    return Group(heading(fmt, title, width), *aligned(rows, width))


def score_sheet(fmt: Formatter, ends: Sequence[wire.End], width: int) -> RenderableType:
    """The totals after each deal. Sides that do not fit across go on a further sheet."""
    if not ends:
        return Text("Nothing is on the score sheet yet.")
    deals = [fmt.say(fmt.setting.deal_title), *(Text(str(end.deal)) for end in ends)]
    margin = max(cell.cell_len for cell in deals)
    sheets: list[list[list[Text]]] = []
    room = 0
    for side in fmt.sides():
        seat = fmt.seats_of(side)[0]
        column = [Text(fmt.side_name(side)), *(Text(f"{end.totals[seat]:,}") for end in ends)]
        needed = 2 + max(cell.cell_len for cell in column)
        if needed > room:
            sheets.append([deals])
            room = width - margin
        sheets[-1].append(column)
        room -= needed
    title = heading(fmt, f"Score sheet: {fmt.setting.counts}", width)
    return Group(title, *map(_sheet, sheets))


def _sheet(columns: Sequence[Sequence[Text]]) -> Table:
    sheet = Table(box=None, pad_edge=False)
    for number, column in enumerate(columns):
        sheet.add_column(column[0], justify="right", style="" if number else "dim")
    for row in zip(*(column[1:] for column in columns), strict=True):
        sheet.add_row(*row)
    return sheet


def ending(
    fmt: Formatter, outcome: Outcome, ends: Sequence[wire.End], width: int
) -> Iterator[RenderableType]:
    if len(ends) > 1:
        yield score_sheet(fmt, ends, width)
    yield Text()
    yield fmt.say(outcome.verdict, _MOMENT)


def last_trick(fmt: Formatter, trick: LastTrick | None) -> Text:
    if trick is None:
        return Text("No trick has been taken in this deal.")
    cards = (
        joined((Text("" if seat is None else fmt.name(seat)), fmt.card(card)), " ")
        for seat, card in zip(trick.players, trick.cards, strict=False)
    )
    took = "" if trick.winner is None else f"@{trick.winner} took it."
    return joined((joined(cards, ", "), fmt.say(took)), ". ")
