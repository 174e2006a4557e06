"""What happens at a table, and what each seat is told of it."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from brelan.kernel.cards import Cards, unseen
from brelan.kernel.places import EVERYONE, Account, Zone, eye


class _Event(Struct, frozen=True, gc=False):
    pass


class Acted(_Event, frozen=True):
    """A seat made a move. Others learn what it was only from its effects."""

    seat: int
    move: str | None


class Moved(_Event, frozen=True):
    """Cards changed zones. `at` is where they lay, unless they were picked by their faces."""

    source: Zone
    target: Zone
    cards: Cards
    audience: int
    at: slice | None
    under: bool
    says: str


class Shown(_Event, frozen=True):
    """Cards were shown where they lie: for a moment, or the whole zone for the rest of the deal."""

    zone: Zone
    cards: Cards
    audience: int
    stays: bool


class Gathered(_Event, frozen=True):
    """The whole pack went back into one zone."""

    zone: Zone


class Shuffled(_Event, frozen=True):
    zone: Zone


class Clue(_Event, frozen=True):
    """Play has shown that a zone holds none of `lacks`, or that its cards pass `test`."""

    zone: Zone
    lacks: frozenset[int]
    test: Callable[[Cards], bool] | None = None


class Paid(_Event, frozen=True):
    source: Account
    target: Account
    amount: int
    why: str
    penalty: bool = False  # It is lost at once, though it may stay on the table.


class Scored(_Event, frozen=True):
    side: int
    points: int
    why: str


class Said(_Event, frozen=True):
    """A sentence for the log, with words to `call` from a seat or a `moment` to headline."""

    text: str
    audience: int
    call: str
    moment: str


class Announced(Said, frozen=True):
    """A public action, such as a bet. Bots read these fields, and never its wording."""

    seat: int
    verb: str
    amount: int


class DealBegan(_Event, frozen=True):
    number: int
    dealer: int


class DealEnded(_Event, frozen=True):
    number: int
    totals: tuple[int, ...]
    on_table: tuple[tuple[Account, int], ...]  # The stakes and pots that go over to the next deal.


Event: TypeAlias = (
    Acted
    | Moved
    | Shown
    | Gathered
    | Shuffled
    | Clue
    | Paid
    | Scored
    | Said
    | DealBegan
    | DealEnded
)


def audience_of(event: Event) -> int:
    """Who witnessed an event in full."""
    if isinstance(event, Acted):
        return eye(event.seat)
    return event.audience if isinstance(event, Moved | Shown | Said) else EVERYONE


def redact(events: Iterable[Event], seat: int | None) -> Iterator[Event]:
    """The events as one seat, or a spectator, witnessed them."""
    me = eye(seat)
    for event in events:
        if isinstance(event, Moved):
            if not event.audience & me:
                event = replace(event, cards=unseen(len(event.cards)))
        elif isinstance(event, Acted):
            if event.seat != seat:
                event = Acted(event.seat, None)
        elif isinstance(event, Shown | Said) and not event.audience & me:
            continue
        yield event
