"""A match's events, kept so that neither a copy nor a view costs more as the match goes on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Protocol, TypeAlias, overload

from brelan.kernel.events import Event, redact
from brelan.kernel.offers import Move
from brelan.kernel.places import EVERYONE

_SEAL_AT = 32  # A copy shares the recent events, rather than copy them, past this many.


class Decision(Protocol):
    def events(self, move: Move) -> Iterable[Event]: ...


Entry: TypeAlias = Event | tuple[Decision, Move]
"""An event, or a decision whose events are made only when somebody reads them."""


def _events(entries: Iterable[Entry]) -> Iterator[Event]:
    for entry in entries:
        if isinstance(entry, tuple):
            yield from entry[0].events(entry[1])
        else:
            yield entry


class Witnessed(Sequence[Event]):
    """One seat's events up to some moment: the start of a list that may go on growing."""

    __slots__ = ("_events", "_length")

    def __init__(self, events: list[Event]) -> None:
        self._events, self._length = events, len(events)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        if isinstance(index, slice):
            return [self._events[i] for i in range(self._length)[index]]
        return self._events[range(self._length)[index]]

    def __iter__(self) -> Iterator[Event]:
        return iter(self._events[: self._length])

    def __reversed__(self) -> Iterator[Event]:
        return map(self._events.__getitem__, range(self._length - 1, -1, -1))

    def __reduce__(self) -> tuple[type["Witnessed"], tuple[list[Event]]]:
        return Witnessed, (list(self),)

    def until(self, length: int) -> "Witnessed":
        start = Witnessed(self._events)
        start._length = length
        return start

    def extended(self, more: list[Event]) -> "Witnessed":
        # Copies of a state share the list until one of them adds to it.
        events = self._events if len(self._events) == self._length else list(self)
        events += more
        return Witnessed(events)


class History:
    """A persistent log: immutable chunks, which copies share, and a short tail that is copied."""

    __slots__ = ("_chunks", "_sealed", "_witnessed", "recent")

    def __init__(self, earlier: Sequence[Event] = ()) -> None:
        self.recent: list[Entry] = []
        self._chunks: tuple[Sequence[Entry], ...] = (earlier,)
        self._sealed = len(earlier)
        self._witnessed: dict[int | None, tuple[int, Witnessed]] = {}

    def copy(self) -> "History":
        if len(self.recent) > _SEAL_AT:
            self._chunks += (self.recent.copy(),)
            self._sealed += len(self.recent)
            self.recent.clear()
        twin = object.__new__(History)
        twin.recent, twin._witnessed = self.recent.copy(), self._witnessed.copy()
        twin._chunks, twin._sealed = self._chunks, self._sealed
        return twin

    def witnessed(self, seat: int | None) -> Witnessed:
        """The events as a seat saw them. Only those since it last asked are worked on."""
        return self._so_far(seat, lambda events: redact(events, seat))

    def whole(self) -> Witnessed:
        """The events with nothing hidden."""
        return self._so_far(EVERYONE, iter)

    def _so_far(
        self, key: int | None, see: Callable[[Iterable[Event]], Iterable[Event]]
    ) -> Witnessed:
        done, seen = self._witnessed.get(key) or (0, Witnessed([]))
        total = self._sealed + len(self.recent)
        if done < total:
            seen = seen.extended(list(see(self._last(total - done))))
            self._witnessed[key] = total, seen
        return seen

    def _last(self, count: int) -> Iterator[Event]:
        parts = []
        for chunk in chain((self.recent,), reversed(self._chunks)):
            parts.append(chunk[max(0, len(chunk) - count) :])
            count -= len(chunk)
            if count <= 0:
                break
        return _events(chain(*reversed(parts)))
