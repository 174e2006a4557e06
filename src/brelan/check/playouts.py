"""A match played for the checks, with every position kept and every hidden read traced."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

from brelan.kernel import EVERYONE, STOCK, Cards, Game, Table, Zone
from brelan.kernel.chance import Chance
from brelan.kernel.events import Acted, Event
from brelan.kernel.history import History
from brelan.kernel.match import open_match
from brelan.kernel.places import Place, eye
from brelan.kernel.state import State


class _Read(bytes):
    """Hidden cards whose faces have been read."""

    def __reduce__(self) -> tuple[Any, ...]:
        return bytes, (self[:],)


class _Lent(_Read):
    """Hidden cards in the hands of a game's code, which may count them but not read them."""

    counted = False

    def __len__(self) -> int:
        self.counted = True
        return super().__len__()


def _reading(name: str) -> Callable[..., object]:
    def read(cards: _Lent, *args: object, **keywords: object) -> object:
        cards.__class__ = _Read  # type: ignore[assignment]  # Later reads run at full speed.
        return getattr(cards, name)(*args, **keywords)

    return read


_OPERATORS = "iter getitem contains eq ne lt le gt ge hash add bytes"
for _name in [*(f"__{name}__" for name in _OPERATORS.split()), *dir(bytes)]:
    if not _name.startswith("_") or _name.strip("_") in _OPERATORS.split():
        setattr(_Lent, _name, _reading(_name))


class TracedTable(Table[Any]):
    """Taint tracking: notes which hidden places the rules read, and the order of each shuffle."""

    def __init__(self, game: Game[Any], chance: Chance) -> None:
        super().__init__(game, chance)
        self._lent: list[tuple[Place, object, int]] = []
        self.orders: list[Cards] = []

    def __getitem__(self, place: Place) -> Any:
        value = self.values.get(place, place.default)
        if place.audience != EVERYONE and value is not place.default:
            if self.audiences.get(place) == EVERYONE:
                return value
            value = _Lent(value) if isinstance(place, Zone) else value
            self._lent.append((place, value, len(self.agenda)))
        return value

    def reads(self, seat: int | None) -> set[Place]:
        """The hidden places read since the last call, but for what `seat`'s question may read.

        A read was the current question's if the agenda was as long as it is now. C code such as
        `bytes.join` reads unnoticed, so cards count as unread only if they were measured.
        """
        lent, self._lent = self._lent, []
        return {
            place
            for place, value, steps in lent
            if (type(value) is not _Lent or not value.counted)
            and (steps != len(self.agenda) or not self.audience(place) & eye(seat))
        }

    def deal(self, *args: Any, **keywords: Any) -> None:
        earlier = len(self._lent)
        super().deal(*args, **keywords)
        del self._lent[earlier:]  # The kernel's own reads are not the game's.

    def shuffle(self, zone: Zone = STOCK, *, into: Cards | None = None) -> None:
        earlier = len(self._lent)
        super().shuffle(zone, into=into)
        del self._lent[earlier:]
        self.orders.append(self.values[zone])


def start(table: Table[Any]) -> State:
    """As `State.start`, on a table of our own."""
    table.agenda.append(open_match)
    return State(table, History(), table.chance, 0)


def hidden_from(seat: int | None, t: Table[Any], places: set[Place]) -> set[Place]:
    return {place for place in places if not t.audience(place) & eye(seat)}


class Shuffle(NamedTuple):
    position: int  # The first that follows it.
    order: Cards


class Playout:
    """Position `n` is the state after `n` moves. Its `reads` and `events` are what led to it."""

    def __init__(self, game: Game[Any], seed: int) -> None:
        self.game, self.seed = game, seed
        self.positions: list[State] = []
        self.moves: list[str] = []
        self.reads: list[set[Place]] = []
        self.shuffles: list[Shuffle] = []
        self.table = TracedTable(game, Chance(seed))

    def begin(self) -> "Playout":
        self.state = start(self.table)
        self._keep()
        return self

    def apply(self, move: str) -> None:
        self.moves.append(move)
        self.state.apply(move)
        self._keep()

    def _keep(self) -> None:
        self.reads.append(self.table.reads(self.state.turn))
        for order in self.table.orders[len(self.shuffles) :]:
            self.shuffles.append(Shuffle(len(self.positions), order))
        self.positions.append(self.state.copy())

    @cached_property
    def events(self) -> list[list[Event]]:
        """Read it only once play has stopped."""
        by_position: list[list[Event]] = [[]]
        for event in self.state.events():
            if type(event) is Acted:
                by_position.append([])
            by_position[-1].append(event)
        return by_position
