"""A table in memory. Every change is made under its lock: on a copy, then saved, then shown."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Sequence
from functools import partial

import msgspec
from msgspec.structs import replace

from brelan.coach import calls
from brelan.coach.review import Review
from brelan.kernel.state import State
from brelan.room import messages as m
from brelan.room import paging, pictures, seating
from brelan.room.coaching import Coach
from brelan.room.commentary import Commentary
from brelan.room.journal import Journal
from brelan.room.moves import after_batch
from brelan.room.race import Races
from brelan.room.refusals import Refused
from brelan.room.reopening import replay
from brelan.room.settings import Settings
from brelan.room.sheet import Sheet
from brelan.room.store import CHAT_KEPT, NO_TABLE, Change, Saved, Store
from brelan.room.visitor import Visitor
from brelan.scene.drawing import Outcome
from brelan.scene.refusals import why_not

log = logging.getLogger(__name__)
PRIVATE = "This table is private: it opens only in the browser that began it."
READING_SECONDS = 12


class LiveTable:
    def __init__(
        self,
        saved: Saved,
        state: State | None,
        journal: Journal,
        auction: calls.Auction,
        store: Store,
        coach: Coach,
        settings: Settings,
    ) -> None:
        self.sheet, self.state = saved.sheet, state
        self.game = state.game if state else saved.sheet.set_up()
        self.lock = asyncio.Lock()
        self.changed = asyncio.Event()  # For the turn loop.
        self.visitors: list[Visitor] = []
        self.used_at = time.monotonic()
        self.removed = False
        self.countdown: tuple[int, float] | None = None  # A seat, and when its time is up.
        self.races = Races(self)
        self.reviews: dict[int, tuple[State, Review]] = {}  # By seat, with the match reviewed.
        self._coach, self._commentary = coach, Commentary(auction)
        self._journal = journal
        self._trouble: str | None = None
        self._trouble_until = 0.0  # Before this, a move does not clear it.
        self._chat = deque(saved.chat, CHAT_KEPT)
        self._store, self._limits = store, settings.limits

    @property
    def present(self) -> set[str]:
        return {visitor.player for visitor in self.visitors}

    # Coming and going

    async def join(self, visitor: Visitor) -> None:
        async with self.lock:
            self._admit(visitor)
            texts: list[str] = []
            if self.state:  # A page of events takes a while to draw.
                seat = self.sheet.seat_of(visitor.player)
                drawn = await asyncio.to_thread(self._frames, self.state, seat, None)
                texts, visitor.next_event = drawn
            self.visitors.append(visitor)
            self._show_company()
            for text in texts:
                visitor.send(text)
            visitor.send(m.Lines(list(self._chat)))
            if self.countdown:
                visitor.send(self._time_left(*self.countdown))

    def _admit(self, visitor: Visitor) -> None:
        sheet, limits = self.sheet, self._limits
        if self.removed:  # From memory, at least. Another try will find out.
            raise Refused("This table has just been put away.", 503)
        if not sheet.shared and visitor.player != sheet.host:
            raise Refused(PRIVATE, 403)
        members = sheet.members
        free = sum(seat.player is None for seat in sheet.seats) if sheet.stage == "waiting" else 0
        watching = sum(other.player not in members for other in self.visitors)
        if visitor.player not in members and watching >= limits.spectators + free:
            raise Refused(f"This table is full: at most {limits.spectators} may watch.", 429)
        # A dropped connection can look alive for a while, so the new one must win.
        same = [other for other in self.visitors if other.player == visitor.player]
        if len(same) >= limits.connections_by_player:
            same[0].close("You have opened this table in too many other tabs.")
            self.visitors.remove(same[0])

    def leave(self, visitor: Visitor) -> None:
        self.used_at = time.monotonic()
        if visitor in self.visitors:
            self.visitors.remove(visitor)
            self._show_company()

    # Requests

    async def handle(self, visitor: Visitor, asked: m.Request) -> None:
        if isinstance(asked, m.Racing):
            self.races.hear(visitor, asked)
            return
        if isinstance(asked, m.Question):
            self._coach.hear(self, visitor, asked)
            return
        if isinstance(asked, m.Recall):
            await self._recall(visitor, asked)
            return
        async with self.lock:
            if self.removed:
                raise Refused(NO_TABLE, 404)
            match asked:
                case m.Play():
                    await self._play(visitor, asked)
                case m.Explain():
                    state, seat = self.playing(visitor)
                    why = why_not(state.view(seat), asked.cards, asked.source, asked.target)
                    visitor.send(m.Refusal(why, "explain"))
                case m.Undo():
                    await self._undo(visitor, asked)
                case m.Chat():
                    await self._say(visitor, asked)
                case m.Again():
                    await self._again(visitor)
                case m.Ping():
                    visitor.send(m.Pong())
                case m.Hello():
                    raise Refused("This connection has said hello already.")
                case _:
                    sheet = seating.change(self.sheet, asked, visitor.player, self.present)
                    if isinstance(asked, m.Start):
                        await self.commit(sheet.deal(), (), sheet)
                    else:
                        await self.amend(sheet)

    def playing(self, visitor: Visitor, number: int | None = None) -> tuple[State, int]:
        seat = self.sheet.seat_of(visitor.player)
        if seat is None:
            raise Refused("You are watching, and have no seat at this table.", 403)
        if self.state is None:
            raise Refused("The match has not begun.", 409)
        if number is not None and number != self.state.move_number:
            raise Refused("The table has moved on since then, so nothing was changed.", 409)
        return self.state, seat

    async def _play(self, visitor: Visitor, asked: m.Play) -> None:
        state, seat = self.playing(visitor, asked.number)
        after = after_batch(state, seat, asked.moves)
        back = seating.minded(self.sheet, seat, False) if self.sheet.seats[seat].bot else None
        await self.commit(after, asked.moves, back)

    async def _undo(self, visitor: Visitor, asked: m.Undo) -> None:
        self.playing(visitor, asked.number)
        if not pictures.can_undo(self.game):
            raise Refused("Moves can be taken back only in patience.", 403)
        if self.sheet.rematch:
            raise Refused("The next game has begun, so this one stands.", 409)
        batches = (await self._store.load(self.sheet.id)).batches
        if not batches:
            raise Refused("There is no move to take back.", 409)
        state = await asyncio.to_thread(replay, self.sheet, batches[:-1])
        sheet = replace(self.sheet, stage="playing", outcome=None)
        journal, page = await asyncio.to_thread(Journal().catch_up, state)
        await self._store.save(sheet.id, Change(sheet=sheet, undo_from=batches[-1][0], page=page))
        self.sheet, self.state, self._journal = sheet, state, journal
        self._show_company()
        self._show_match(afresh=True)

    async def _recall(self, visitor: Visitor, asked: m.Recall) -> None:
        """A view is a snapshot, so play need not wait while it is read."""
        visitor.recalls.count("requests for earlier events")
        async with self.lock:
            if self.state is None:
                raise Refused("The match has not begun.", 409)
            view = self.state.view(self.sheet.seat_of(visitor.player))
        visitor.send(await asyncio.to_thread(paging.recall, view, asked))

    async def _say(self, visitor: Visitor, asked: m.Chat) -> None:
        visitor.chat.count("lines of chat")
        seat = self.sheet.seat_of(visitor.player)
        name = asked.name or "Someone" if seat is None else self.sheet.names[seat]
        line = m.Line(
            m.plain(name, "A name", m.MOST_NAME),
            m.plain(asked.text, "A line of chat", m.MOST_CHAT),
            watching=seat is None,
        )
        await self._store.add_line(self.sheet.id, line)
        self._chat.append(line)
        self._tell_all(m.Lines([line]))

    async def _again(self, visitor: Visitor) -> None:
        if visitor.player not in self.sheet.members:
            raise Refused("Only a player may call for a rematch.", 403)
        if self.sheet.stage != "over":
            raise Refused("A rematch must wait for the end of this match.", 409)
        if self.sheet.rematch is None:
            following = seating.rematch(self.sheet)
            if self.sheet.winnable:
                following = await self._coach.winnable(following, visitor.address)
            sheet = replace(self.sheet, rematch=following.id)
            await self._store.add(following, sheet)
            self.sheet = sheet
        self._show_company()

    # Changes. The caller holds the lock.

    async def amend(self, sheet: Sheet) -> None:
        await self._store.save(sheet.id, Change(sheet=sheet))
        if sheet.options is not self.sheet.options:
            self.game = sheet.set_up()
        self.sheet = sheet
        self._show_company()

    async def commit(self, state: State, moves: Sequence[str], sheet: Sheet | None = None) -> None:
        """Save the moves that lead to `state`, and any change of sheet; only then show them."""
        if state.move_number > self._limits.moves:
            raise Refused(f"A match here lasts at most {self._limits.moves:,} moves.", 409)
        journal, page, record = self._journal, None, None
        if state.is_over:
            outcome = Outcome.of(state.view(None).table)
            sheet = replace(sheet or self.sheet, stage="over", outcome=outcome)
            record = msgspec.json.encode(await asyncio.to_thread(sheet.full_record, state))
        else:
            journal, page = journal.catch_up(state)
        number = self.state.move_number if self.state else 0
        change = Change(sheet=sheet, number=number, moves=moves, page=page, record=record)
        auction = self._commentary.auction
        if self.state:
            auction = calls.auction_after(auction, self.state, moves, state)
        await self._store.save(self.sheet.id, change)
        self.state, self._journal, self._commentary.auction = state, journal, auction
        trouble = self._trouble if time.monotonic() < self._trouble_until else None
        if sheet or trouble != self._trouble:
            self.sheet, self._trouble = sheet or self.sheet, trouble
            self._show_company()
        self._show_match()

    # Telling the visitors

    def set_trouble(self, text: str | None, *, lasting: bool = False) -> None:
        """Say what is wrong until the next move; if `lasting`, also for long enough to read."""
        self._trouble_until = time.monotonic() + READING_SECONDS * lasting
        if text != self._trouble:
            self._trouble = text
            self._show_company()

    def set_countdown(self, countdown: tuple[int, float] | None) -> None:
        before, self.countdown = self.countdown, countdown
        if before and before != countdown:
            self._tell_all(m.Countdown(before[0], None))
        if countdown and before != countdown:
            self._tell_all(self._time_left(*countdown))

    def _time_left(self, seat: int, deadline: float) -> m.Countdown:
        return m.Countdown(seat, round(max(0, deadline - time.monotonic()), 1))

    def _tell_all(self, message: m.Said) -> None:
        text = m.encode(message)
        for visitor in self.visitors:
            visitor.send(text)

    def _show_company(self) -> None:
        self.changed.set()
        sheet, present = self.sheet, self.present
        for visitor in self.visitors:
            visitor.send(pictures.company(sheet, self.game, visitor.player, present, self._trouble))

    def _frames(self, state: State, seat: int | None, since: int | None) -> tuple[list[str], int]:
        return pictures.frames(state, seat, since, partial(self._commentary.notes, self.sheet))

    def _show_match(self, *, afresh: bool = False) -> None:
        assert self.state
        self.changed.set()
        drawn: dict[tuple[int | None, int | None], tuple[list[str], int]] = {}
        for visitor in self.visitors:
            key = self.sheet.seat_of(visitor.player), None if afresh else visitor.next_event
            try:
                texts, visitor.next_event = drawn[key] = drawn.get(key) or self._frames(
                    self.state, *key
                )
            except Exception:
                log.exception("A table of %s could not be drawn.", self.sheet.title)
                visitor.close("A fault in Brelan stopped this table being drawn. It is saved.")
                continue
            for text in texts:
                visitor.send(text)
