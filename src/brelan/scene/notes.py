"""What a game adds to the picture of its table: labels, facts, betting spots and widgets."""

from collections.abc import Iterable

from msgspec import Struct

from brelan.kernel.places import Account, Zone
from brelan.scene.widgets import Tone, Widget


class Spot(Struct, frozen=True):
    """A place printed on the cloth, with the accounts that lie on it and the zone it is beside."""

    label: str
    hint: str
    accounts: tuple[str, ...]
    zone: str | None


class ZoneNote(Struct, frozen=True):
    label: str = ""
    note: str = ""
    tone: Tone = ""
    cell: tuple[float, float] | None = None
    outline: str = ""


class Notes:
    """Filled in by `Game.describe`, from what one seat can see."""

    def __init__(self) -> None:
        self.facts: list[tuple[str, str]] = []
        self.seats: dict[int, list[str]] = {}
        self.out: set[int] = set()
        self.zones: dict[Zone, ZoneNote] = {}
        self.accounts: dict[Account, str] = {}
        self.spots: list[Spot] = []
        self.widgets: list[Widget] = []

    def fact(self, label: str, text: object) -> None:
        """Something about the whole deal, such as trumps."""
        self.facts.append((label, str(text)))

    def seat(self, seat: int, text: str, *, out: bool = False) -> None:
        """A few words by a seat. One that is `out` of the deal is dimmed."""
        self.seats.setdefault(seat, []).append(text)
        if out:
            self.out.add(seat)

    def zone(
        self,
        zone: Zone,
        label: str = "",
        note: str = "",
        *,
        tone: Tone = "",
        cell: tuple[float, float] | None = None,
        outline: str = "",
    ) -> None:
        """Give a zone a place even while empty. Zones are drawn in the order noted.

        `cell` is its (row, column) in a patience's grid; `outline` is printed where it is empty.
        """
        self.zones[zone] = ZoneNote(label, note, tone, cell, outline)

    def account(self, account: Account, label: str = "") -> None:
        """Give an account a place even while empty."""
        self.accounts[account] = label

    def spot(
        self, label: str, accounts: Iterable[Account], hint: str = "", zone: Zone | None = None
    ) -> None:
        """Print a betting spot on the cloth."""
        lying = list(accounts)
        self.accounts |= {a: "" for a in lying if a not in self.accounts}
        self.spots.append(Spot(label, hint, tuple(a.id for a in lying), zone.id if zone else None))

    def widget(self, widget: Widget) -> None:
        self.widgets.append(widget)
