"""Races at a table: waiting until everyone is ready, showing the cue, and timing the answers.

Each browser asks for each cue, so a table that nobody attends stands still. None of this is stored:
the cue is a move like any other, and so are the answers once their window has closed.
"""

import time
from collections import deque
from statistics import median
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from brelan.kernel.errors import quote
from brelan.kernel.races import Race
from brelan.kernel.state import State
from brelan.room import messages as m
from brelan.room.refusals import Refused
from brelan.room.thinking import Thinkers
from brelan.room.visitor import Visitor

if TYPE_CHECKING:
    from brelan.room.table import LiveTable

MOST_TRIP_MS = 400  # A line slower than this gets no further allowance.
SLACK_MS = 50
_TRIPS_KEPT = 9


def recorded_time(reported: int, elapsed: float, round_trip: float) -> int:
    """A call's time in milliseconds: what its browser says, unless the room saw it take longer."""
    return max(reported, round(elapsed - min(round_trip, MOST_TRIP_MS) - SLACK_MS))


class _Line:
    """What is known of one racer's connection."""

    def __init__(self) -> None:
        self.ready_at: int | None = None  # The move number at which it wants the cue.
        self.told: list[int] = []  # The seats that it was last told are awaited.
        self.probed_at: float | None = None
        self.trips: deque[float] = deque(maxlen=_TRIPS_KEPT)


class _Window:
    """The time for answering one cue."""

    def __init__(self, state: State, race: Race, entrants: dict[Visitor, int], bots: set[int]):
        self.state, self.race, self.entrants, self.bots = state, race, entrants, bots
        self.opened_at = time.monotonic()
        self.closes_at = self.opened_at + (race.window_ms + MOST_TRIP_MS + SLACK_MS) / 1000
        self.moves: dict[int, str] = {}


class Races:
    """The races of one table. Its turn loop asks what is `due`, and calls `go_on` then."""

    def __init__(self, table: "LiveTable") -> None:
        self._table = table
        self._lines: WeakKeyDictionary[Visitor, _Line] = WeakKeyDictionary()
        self._window: _Window | None = None

    # What the browsers say. It takes no lock, since waiting for one would be timed.

    def hear(self, visitor: Visitor, asked: m.Racing) -> None:
        now, table = time.monotonic(), self._table
        if table.sheet.seat_of(visitor.player) is None:
            raise Refused("You are watching, and have no seat at this table.", 403)
        line = self._lines.setdefault(visitor, _Line())
        match asked:
            case m.Ready():
                line.ready_at, line.told = asked.number, []
                if asked.number is not None and line.probed_at is None:
                    line.probed_at = now
                    visitor.send(m.Probe())
            case m.Echo() if line.probed_at is not None:
                line.trips.append(1000 * (now - line.probed_at))
                line.probed_at = None
            case m.Answer():
                self._answer(visitor, asked, now)
        table.changed.set()

    def _answer(self, visitor: Visitor, asked: m.Answer, now: float) -> None:
        window = self._window
        if not window or window.state.move_number != asked.number or now > window.closes_at:
            return
        seat, race = window.entrants.get(visitor), window.race
        if seat is None or seat in window.moves:
            return
        if asked.verb is None:
            window.moves[seat] = race.silence
            return
        if all(call.verb != asked.verb for call in race.calls[seat]):
            raise Refused(f"{quote(asked.verb)} is not one of your calls in this race.")
        trip = median(self._lines[visitor].trips or [0])
        ms = recorded_time(asked.ms, 1000 * (now - window.opened_at), trip)
        window.moves[seat] = f"{asked.verb} {ms}" if ms <= race.window_ms else race.silence

    # What the turn loop does.

    def is_on(self, state: State) -> bool:
        """Whether the next move is a race's. Bots with no player to race just move in turn."""
        race = state.race
        return race is not None and bool(self._window or self._players(race))

    def due(self, state: State) -> float | None:
        """When to `go_on`; None while somebody is `awaited`."""
        if window := self._window:
            there = {window.entrants.get(visitor) for visitor in self._table.visitors}
            return window.closes_at if there - {None, *window.moves} else 0
        return None if self.awaited(state) else 0

    def awaited(self, state: State) -> list[int]:
        """The seats that hold up the cue. An absent player does so only if all are absent."""
        race, table = state.race, self._table
        if race is None or race.open:
            return []
        players, ready = self._players(race), self._ready(state, race)
        here = [seat for seat in players if table.sheet.seats[seat].player in table.present]
        seats = [seat for seat in here or players if seat not in ready.values()]
        for visitor in ready:
            if seats and self._lines[visitor].told != seats:
                self._lines[visitor].told = seats
                visitor.send(m.Awaited(seats))
        return seats

    async def go_on(self, thinkers: Thinkers, state: State) -> None:
        race = state.race
        if race and race.open:
            await self._close(thinkers, state, race)
        elif race:
            await self._open(state, race)

    async def _open(self, state: State, race: Race) -> None:
        table = self._table
        async with table.lock:
            entrants = self._ready(state, race)
            if table.state is not state or not entrants or self.awaited(state):
                return
            bots = {seat for seat in race.calls if table.sheet.seats[seat].bot}
            after, (cue,) = state.copy(), state.legal_moves()
            after.apply(cue)
            await table.commit(after, [cue])
            if opened := after.race:
                self._window = _Window(after, opened, entrants, bots)

    async def _close(self, thinkers: Thinkers, state: State, race: Race) -> None:
        # With no window, as after a restart, no player was timed: so no bot may call either.
        window = self._window or _Window(state, race, {}, set())
        window.closes_at = 0
        after, moves = state.copy(), list[str]()
        trouble = None
        await thinkers.get_ready(self._table.sheet.level, state.game, self._table.set_trouble)
        while (now := after.race) and now.open and (seat := after.turn) is not None:
            if seat in window.bots:
                after, made, _, failure = await thinkers.turn(after, self._table.sheet.level)
                moves += made
                trouble = failure or trouble
            else:
                moves.append(window.moves.get(seat, race.silence))
                after.apply(moves[-1])
        async with self._table.lock:
            await self._table.commit(after, moves)
            self._window = None
        if trouble:
            self._table.set_trouble(trouble, lasting=True)

    def _players(self, race: Race) -> list[int]:
        return [seat for seat in race.calls if not self._table.sheet.seats[seat].bot]

    def _ready(self, state: State, race: Race) -> dict[Visitor, int]:
        """The connections that have asked for the coming cue, with their seats."""
        seats = {self._table.sheet.seats[seat].player: seat for seat in self._players(race)}
        return {
            visitor: seats[visitor.player]
            for visitor in self._table.visitors
            if visitor.player in seats
            and (line := self._lines.get(visitor))
            and line.ready_at == state.move_number
        }
