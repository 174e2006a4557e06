"""A table in memory. Each change, under its lock, is made on a copy, saved, then broadcast."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Sequence
from functools import partial

import msgspec
from msgspec.structs import replace

from brelan.bots.patience.finishing import finishing_moves, may_finish
from brelan.coach import calls
from brelan.coach.review import Review
from brelan.kernel.state import State
from brelan.room import messages as m
from brelan.room import paging, seating
from brelan.room.commentary import Commentary
from brelan.room.connection import Connection
from brelan.room.frames import frames
from brelan.room.haste import Haste
from brelan.room.journal import Journal
from brelan.room.match import Match
from brelan.room.moves import after_batch
from brelan.room.names import clean_name, clean_text
from brelan.room.redo import RedoStack
from brelan.room.refusals import Refused
from brelan.room.reopening import Batches
from brelan.room.roster import roster
from brelan.room.settings import Settings
from brelan.room.store import CHAT_KEPT, NO_TABLE, Change, Saved, Store
from brelan.scene.drawing import Outcome
from brelan.scene.refusals import why_not

log = logging.getLogger(__name__)
PRIVATE = "This table is private: it opens only in the browser that began it."
READING_SECONDS = 12
MOST_CHAT = 300


class LiveTable:
    def __init__(
        self,
        saved: Saved,
        state: State | None,
        journal: Journal,
        auction: calls.Auction,
        store: Store,
        settings: Settings,
    ) -> None:
        self.match, self.state = saved.match, state
        self.game = state.game if state else saved.match.set_up()
        self.lock = asyncio.Lock()
        self.changed = asyncio.Event()  # Wakes the turn loop.
        self.connections: list[Connection] = []
        self.used_at = time.monotonic()
        self.removed = False
        self.countdown: tuple[int, float] | None = None  # A seat, and when its time is up.
        self.reviews: dict[int, tuple[State, Review]] = {}  # By seat, with the match reviewed.
        self.redo, self.haste = RedoStack(), Haste()
        self._commentary = Commentary(auction)
        self._journal = journal
        self._trouble: str | None = None
        self._trouble_until = 0.0  # Before this, a move does not clear it.
        self._chat = deque(saved.chat, CHAT_KEPT)
        self._store, self._limits = store, settings.limits

    @property
    def present(self) -> set[str]:
        return {connection.player for connection in self.connections}

    # Connections

    async def join(self, connection: Connection) -> None:
        async with self.lock:
            self._admit(connection)
            texts: list[str] = []
            if self.state:  # A page of events takes a while to draw.
                seat = self.match.seat_of(connection.player)
                drawn = await asyncio.to_thread(self._frames, self.state, seat, None)
                texts, connection.next_event = drawn
            self.connections.append(connection)
            self.send_roster()
            for text in texts:
                connection.send(text)
            connection.send(m.Lines(list(self._chat)))
            if self.countdown:
                connection.send(self._time_left(*self.countdown))

    def _admit(self, connection: Connection) -> None:
        match, limits = self.match, self._limits
        if self.removed:  # Evicted or deleted: the client's retry will find out which.
            raise Refused("This table has just been put away.", 503)
        if not match.shared and connection.player != match.host:
            raise Refused(PRIVATE, 403)
        members = match.members
        free = sum(seat.player is None for seat in match.seats) if match.stage == "waiting" else 0
        watching = sum(other.player not in members for other in self.connections)
        if connection.player not in members and watching >= limits.spectators + free:
            raise Refused(f"This table is full: at most {limits.spectators} may watch.", 429)
        # The new one wins, since the oldest may be half-open.
        same = [other for other in self.connections if other.player == connection.player]
        if len(same) >= limits.connections_by_player:
            same[0].close("You have opened this table in too many other tabs.")
            self.connections.remove(same[0])

    def leave(self, connection: Connection) -> None:
        self.used_at = time.monotonic()
        self.haste.forget(connection)
        if connection in self.connections:
            self.connections.remove(connection)
            self.send_roster()

    # Requests

    async def handle(self, connection: Connection, request: m.TableRequest) -> None:
        if isinstance(request, m.Recall):
            await self._recall(connection, request)
            return
        async with self.lock:
            if self.removed:
                raise Refused(NO_TABLE, 404)
            match request:
                case m.Play():
                    await self._play(connection, request)
                case m.Explain():
                    state, seat = self.playing(connection)
                    why = why_not(state.view(seat), request.cards, request.source, request.target)
                    connection.send(m.Refusal(why, "explain"))
                case m.Pace():
                    self.seat_of(connection)
                    self.haste.ask(connection, request)
                    self.changed.set()
                case m.Chat():
                    await self._add_chat(connection, request)
                case m.Ping():
                    connection.send(m.Pong())
                case m.Hello():
                    raise Refused("This connection has said hello already.")
                case _:
                    match = seating.change(self.match, request, connection.player, self.present)
                    if isinstance(request, m.Start):
                        await self.commit(match.deal(), (), match)
                    else:
                        await self.update(match)

    def seat_of(self, connection: Connection) -> int:
        seat = self.match.seat_of(connection.player)
        if seat is None:
            raise Refused("You are watching, and have no seat at this table.", 403)
        return seat

    def playing(self, connection: Connection, number: int | None = None) -> tuple[State, int]:
        seat = self.seat_of(connection)
        if self.state is None:
            raise Refused("The match has not begun.", 409)
        if number is not None and number != self.state.move_number:
            raise Refused("The table has moved on since then, so nothing was changed.", 409)
        return self.state, seat

    async def _play(self, connection: Connection, request: m.Play) -> None:
        state, seat = self.playing(connection, request.number)
        after = after_batch(state, seat, request.moves)
        back = seating.set_autoplay(self.match, seat, False) if self.match.seats[seat].bot else None
        await self.commit(after, request.moves, back)
        if self.redo.steps:
            self.redo.follow(request.moves)
            self.send_roster()
        if may_finish(after.table):
            await self._finish(after, seat, request)

    async def _finish(self, state: State, seat: int, request: m.Play) -> None:
        """Play out a patience whose win is certain. The move that led here has been sent."""
        moves = await asyncio.to_thread(finishing_moves, state.view(seat))
        if not moves:
            return
        after = state.copy()
        for move in moves:
            after.apply(move)
        # Stored as one batch with that move, so that one undo takes back both.
        await self.save(after, moves, batches=[(request.number, [*request.moves, *moves])])
        self.redo.steps.clear()
        self.send_roster()
        self.send_frames()

    async def _recall(self, connection: Connection, request: m.Recall) -> None:
        """A view is a snapshot, so play need not wait while it is read."""
        connection.recalls.take()
        async with self.lock:
            if self.state is None:
                raise Refused("The match has not begun.", 409)
            view = self.state.view(self.match.seat_of(connection.player))
        connection.send(await asyncio.to_thread(paging.recall, view, request))

    async def _add_chat(self, connection: Connection, request: m.Chat) -> None:
        connection.chat.take()
        seat = self.match.seat_of(connection.player)
        name = request.name or "Someone" if seat is None else self.match.names[seat]
        name, text = clean_name(name), clean_text(request.text, "A line of chat", MOST_CHAT)
        line = m.ChatLine(name, text, watching=seat is None)
        await self._store.add_line(self.match.id, line)
        self._chat.append(line)
        self._broadcast(m.Lines([line]))

    # Changes. The caller holds the lock.

    async def update(self, match: Match) -> None:
        await self._store.save(match.id, Change(match=match))
        if match.options is not self.match.options:
            self.game = match.set_up()
        self.match = match
        self.send_roster()

    async def commit(self, state: State, moves: Sequence[str], match: Match | None = None) -> None:
        """Save the moves that lead to `state`, and any new `match`; only then broadcast them."""
        before = self.match, self._trouble
        await self.save(state, moves, match)
        if time.monotonic() >= self._trouble_until:
            self._trouble = None
        if self.match is not before[0] or self._trouble != before[1]:
            self.send_roster()
        self.send_frames()

    async def save(
        self, state: State, moves: Sequence[str], match: Match | None = None, batches: Batches = ()
    ) -> None:
        """As `commit`, but the caller broadcasts. The moves are stored as `batches`, if given."""
        if state.move_number > self._limits.moves:
            raise Refused(f"A match here lasts at most {self._limits.moves:,} moves.", 409)
        journal, page, record = self._journal, None, None
        if state.is_over:
            outcome = Outcome.of(state.view(None).table)
            match = replace(match or self.match, stage="over", outcome=outcome)
            record = msgspec.json.encode(await asyncio.to_thread(match.full_record, state))
        else:
            journal, page = journal.catch_up(state)
        number = self.state.move_number if self.state else 0
        change = Change(
            match=match, number=number, moves=moves, batches=batches, page=page, record=record
        )
        auction = self._commentary.auction
        if self.state:
            auction = calls.auction_after(auction, self.state, moves, state)
        await self._store.save(self.match.id, change)
        self.state, self._journal, self._commentary.auction = state, journal, auction
        self.match = match or self.match

    async def go_back(self, state: State) -> None:
        """Save an earlier state as the present one. The caller broadcasts."""
        match = replace(self.match, stage="playing", outcome=None)
        journal, page = await asyncio.to_thread(Journal().catch_up, state)
        change = Change(match=match, undo_from=state.move_number, page=page)
        await self._store.save(match.id, change)
        self.match, self.state, self._journal = match, state, journal

    # Broadcasts

    def set_trouble(self, text: str | None, *, lasting: bool = False) -> None:
        """Show a warning until the next move; if `lasting`, for at least `READING_SECONDS`."""
        self._trouble_until = time.monotonic() + READING_SECONDS * lasting
        if text != self._trouble:
            self._trouble = text
            self.send_roster()

    def set_countdown(self, countdown: tuple[int, float] | None) -> None:
        before, self.countdown = self.countdown, countdown
        if before and before != countdown:
            self._broadcast(m.Countdown(before[0], None))
        if countdown and before != countdown:
            self._broadcast(self._time_left(*countdown))

    def _time_left(self, seat: int, deadline: float) -> m.Countdown:
        return m.Countdown(seat, round(max(0, deadline - time.monotonic()), 1))

    def _broadcast(self, message: m.ServerMessage) -> None:
        text = m.encode(message)
        for connection in self.connections:
            connection.send(text)

    def send_roster(self) -> None:
        self.changed.set()
        match, game, present, redo = self.match, self.game, self.present, bool(self.redo.steps)
        for connection in self.connections:
            connection.send(roster(match, game, connection.player, present, self._trouble, redo))

    def _frames(self, state: State, seat: int | None, since: int | None) -> tuple[list[str], int]:
        return frames(state, seat, since, partial(self._commentary.notes, self.match))

    def send_frames(self, *, reset: bool = False) -> None:
        assert self.state
        self.changed.set()
        drawn: dict[tuple[int | None, int | None], tuple[list[str], int]] = {}
        for connection in self.connections:
            key = self.match.seat_of(connection.player), None if reset else connection.next_event
            try:
                if key not in drawn:
                    drawn[key] = self._frames(self.state, *key)
            except Exception:
                log.exception("A table of %s could not be drawn.", self.match.title)
                connection.close("A fault in Brelan stopped this table being drawn. It is saved.")
                continue
            texts, connection.next_event = drawn[key]
            for text in texts:
                connection.send(text)
