"""The table: seats, the middle, melds, spots, widgets, and your hand at the bottom."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from brelan.cli.screen import zones
from brelan.cli.screen.voice import Voice, flow, joined
from brelan.cli.screen.widgets import widget
from brelan.kernel.words import sentence_case
from brelan.scene.drawing import ChoiceOffer, PickOffer, Scene
from brelan.scene.layout import AccountPicture, ZonePicture

Shelf = tuple[Text, Sequence[Text], str]
"""A line under a label: the label, its items, and what goes between them."""

_MIDDLE = ("stock", "turn-up", "discard", "cell")
_BACKSTOP = 100  # A limit of this many deals only guards against an endless match.


def heading(voice: Voice, words: str, width: int, style: str = "bold") -> Text:
    title = voice.say(words, style)
    return Text.assemble(("── ", "dim"), title, (" " + "─" * (width - title.cell_len - 4), "dim"))


def table(voice: Voice, scene: Scene, width: int, title: str = "") -> RenderableType:
    setting, marks = scene.setting, _marks(scene)
    limit = f" of {setting.deal_limit}" if 0 < (setting.deal_limit or 0) < _BACKSTOP else ""
    deal = f" · {setting.deal_title} {scene.deal}{limit}" * (setting.deal_limit != 1)
    facts = [joined((voice.say(f"{k}:", "dim"), voice.say(v)), " ") for k, v in scene.facts]
    if setting.template == "patience":
        facts.append(Text.assemble(("Score: ", "dim"), str(scene.seats[0].total)))
    parts: list[RenderableType] = [heading(voice, title or setting.name + deal, width)]
    if middle := flow([*facts, *_middle(voice, scene)], width):
        parts.append(middle)
    if setting.template != "patience":
        parts.append(_seats(voice, scene))
    parts += zones.grid(voice, scene.zones, width, marks)
    parts += [widget(voice, shown, width) for shown in scene.widgets]
    shelves = [*_board(voice, scene), *_melds(voice, scene), *_hands(voice, scene, marks)]
    return Group(*parts, *shelve(shelves, width))


def shelve(shelves: Sequence[Shelf], width: int) -> Iterator[Text]:
    """Labelled lines, with their items in line."""
    indent = max((label.cell_len for label, _, _ in shelves), default=0) + 2
    for label, items, joint in shelves:
        for number, line in enumerate(flow(items, width - indent, joint).split()):
            start = Text() if number else label
            yield Text.assemble(start, " " * (indent - start.cell_len), line)


def _marks(scene: Scene) -> set[tuple[str, str]]:
    marks: set[tuple[str, str]] = set()
    for offer in scene.offers:
        if isinstance(offer, PickOffer):
            marks.update((offer.source, card) for card in offer.moves)
        elif isinstance(offer, ChoiceOffer):
            marks.update(offer.cards)
    return marks


def _groups(scene: Scene, *roles: str) -> list[list[ZonePicture]]:
    """The groups in some roles that have something to show, and no place in the grid."""
    return [
        group
        for group in zones.grouped(zone for zone in scene.zones if zone.role in roles)
        if any(z.cards or z.note or (z.fixed and z.label) for z in group)
        and not any(z.cell for z in group)
    ]


def _chips(voice: Voice, label: str, amount: int) -> Text:
    return joined((voice.say(label, "dim"), Text(f"{amount:,}", "yellow")), " ")


def _middle(voice: Voice, scene: Scene) -> Iterator[Text]:
    for group in _groups(scene, *_MIDDLE):
        name = "" if group[0].label else sentence_case(group[0].role)
        yield joined((Text(name, "dim"), zones.group(voice, group)), " ")
    on_spots = {account for spot in scene.spots for account in spot.accounts}
    for account in scene.accounts:
        if (
            account.role == "pot"
            and account.id not in on_spots
            and (account.amount or account.fixed)
        ):
            # A label may end in a number of its own, as a list of side pots does.
            label = account.label + " =" * account.label[-1:].isdigit()
            yield _chips(voice, label, account.amount)


def _seats(voice: Voice, scene: Scene) -> Table:
    setting = scene.setting
    rows: list[list[Text]] = []
    for number, seat in enumerate(scene.seats):
        held = sum(len(z.cards) for z in scene.zones if z.role == "hand" and z.owner == number)
        played = [
            card
            for zone in scene.zones
            for player, card in zip(zone.players, zone.cards, strict=False)
            if player == number
        ]
        title = setting.dealer_title * (number == scene.dealer)
        put_by = (
            zones.group(voice, group)
            for group in _groups(scene, "taken")
            if group[0].owner == number and any(z.label or z.note or any(z.cards) for z in group)
        )
        marker = "▸ " if number == scene.turn else "  "
        row = [
            Text(marker + voice.name(number), "bold" * (number == scene.seat)),
            Text(f"{seat.total:,}", "yellow" * (setting.counts == "chips")),
            Text(str(held or ""), "dim"),
            voice.cards(played),
            Text("\n").join(_in_front(voice, scene, number)),
            joined((voice.say(title, "cyan"), *map(voice.say, seat.notes), *put_by)),
        ]
        rows.append([Text.assemble(cell, style="dim") for cell in row] if seat.out else row)
    heads = ("", setting.counts.capitalize(), "Cards", "Trick", "", "")
    used = [column for column in range(len(heads)) if any(row[column] for row in rows)]
    seats = Table(box=None, pad_edge=False, header_style="not bold dim")
    for column in used:
        counted = column in (1, 2)
        seats.add_column(heads[column], justify="right" if counted else "left", no_wrap=column < 4)
    for row in rows:
        seats.add_row(*(row[column] for column in used))
    return seats


def _in_front(voice: Voice, scene: Scene, seat: int) -> Iterator[Text]:
    """A line for each of a seat's groups of cards, with the stakes that lie on it."""
    on_spots = {account for spot in scene.spots for account in spot.accounts}
    stakes = [
        a
        for a in scene.accounts
        if a.role == "stake" and a.owner == seat and a.amount and a.id not in on_spots
    ]

    def bets(accounts: Sequence[AccountPicture]) -> Iterator[Text]:
        return (_chips(voice, a.label or "bet", a.amount) for a in accounts)

    groups = [group for group in _groups(scene, "front") if group[0].owner == seat]
    loose = [a for a in stakes if a.group not in {group[0].group for group in groups}]
    for group in groups:
        lying = [a for a in stakes if a.group == group[0].group]
        yield joined((zones.group(voice, group), *bets(lying + loose)))
        loose = []
    if loose:
        yield joined(bets(loose))


def _board(voice: Voice, scene: Scene) -> Iterator[Shelf]:
    """The cards in the middle, and the betting spots with their stakes."""
    accounts = {account.id: account for account in scene.accounts}
    groups = _groups(scene, "board")
    for spot in scene.spots:
        beside = next((g for g in groups if any(zone.id == spot.zone for zone in g)), [])
        groups = [group for group in groups if group is not beside]
        stakes = [
            _chips(voice, a.label if a.owner is None else f"@{a.owner} bet", a.amount)
            for a in (accounts[name] for name in spot.accounts)
            if a.amount
        ]
        label = next((zone.label for zone in beside if zone.label), spot.label)
        cards = zones.group(voice, beside, labelled=False)
        yield voice.say(label), [cards, *(stakes or [voice.say(spot.hint, "dim")])], "   "
    for group in groups:
        label = next((zone.label for zone in group if zone.label), "Table")
        yield voice.say(label), [zones.group(voice, group, labelled=False) or Text("–", "dim")], ""
    for zone in scene.zones:
        if zone.role == "trick" and zone.cards and (None in zone.players or not zone.players):
            yield Text("Trick"), [voice.cards(zone.cards)], ""


def _melds(voice: Voice, scene: Scene) -> Iterator[Shelf]:
    sides: dict[int, list[Text]] = {}
    for group in _groups(scene, "melds"):
        sides.setdefault(group[0].owner or 0, []).append(zones.group(voice, group))
    for side, melds in sorted(sides.items(), reverse=True):
        seats = voice.seats_of(side)
        if len(seats) == 1:
            label = f"@{seats[0]}'s melds"
        elif len(voice.sides()) == 2:
            label = "Our melds" if scene.seat in seats else "Their melds"
        else:
            label = voice.side_name(side)
        yield voice.say(label), melds, " │ "


def _hands(voice: Voice, scene: Scene, marks: zones.Marks) -> Iterator[Shelf]:
    """Every hand that can be seen, yours last."""
    hands = [zone for zone in scene.zones if zone.role == "hand" and any(zone.cards)]
    for zone in sorted(hands, key=lambda zone: zone.owner == scene.seat):
        label = voice.say(zone.label or f"@{zone.owner}'s hand", "bold")
        yield label, [*zones.marked(voice, zone, marks), voice.say(zone.note, "italic")], " "
