"""The room: which tables are in memory, and bringing them in and out."""

import asyncio
import time
from collections import Counter
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from brelan.coach.calls import Auction, auction_after
from brelan.kernel.errors import BrelanError
from brelan.room import thinking
from brelan.room.coaching import Coach
from brelan.room.database import Database
from brelan.room.journal import Journal, seat_record
from brelan.room.refusals import Refused
from brelan.room.reopening import reopen
from brelan.room.settings import Settings
from brelan.room.store import NO_TABLE, Change, Damaged, Store
from brelan.room.table import PRIVATE, LiveTable
from brelan.room.turns import TurnLoop


class Room:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.settings, self.store = settings, Store(database, settings.limits)
        self.tables: dict[str, LiveTable] = {}
        self.connections: Counter[str | None] = Counter()  # By address.
        self._opening: dict[str, asyncio.Task[None]] = {}
        self._loops: dict[str, asyncio.Task[None]] = {}
        self.coach = Coach(settings)
        self._workshop = thinking.Workshop()

    async def table(self, table_id: str) -> LiveTable:
        """A table, read from the database if need be. Take its lock before the next wait."""
        while table_id not in self.tables:
            if table_id not in self._opening:
                self._opening[table_id] = asyncio.create_task(self._open(table_id))
            await asyncio.shield(self._opening[table_id])
        table = self.tables[table_id]
        table.used_at = time.monotonic()
        return table

    async def _open(self, table_id: str) -> None:
        try:
            saved = await self.store.load(table_id)
            state, journal = None, Journal()
            auction: Auction = ()
            if saved.sheet.stage != "waiting":
                kept = await self.store.kept(table_id)
                state = await asyncio.to_thread(reopen, kept, saved.batches)
                if not state.is_over:
                    journal, page = await asyncio.to_thread(journal.catch_up, state)
                    if not kept.pages:
                        await self.store.save(table_id, Change(page=page))
                moves = (move for _, batch in saved.batches for move in batch)
                auction = await asyncio.to_thread(
                    auction_after, (), saved.sheet.deal(), moves, state
                )
            try:
                table = LiveTable(
                    saved, state, journal, auction, self.store, self.coach, self.settings
                )
            except BrelanError as error:
                raise Damaged(f"its game cannot be set up ({str(error).rstrip('.')})") from None
            most = self.settings.limits.open_tables
            if len(self.tables) >= most:
                self.sweep(idle_seconds=0)
            if len(self.tables) >= most:
                raise Refused(f"The room is full: at most {most:,} tables are in play.", 503)
            turns = TurnLoop(table, thinking.Thinkers(self._workshop, self.settings), self.settings)
            self.tables[table_id] = table
            self._loops[table_id] = asyncio.create_task(turns.run())
        finally:
            del self._opening[table_id]

    async def record(self, table_id: str, player: str) -> bytes:
        """A finished match in full; an unfinished one as the player has seen it."""
        kept = await self.store.kept(table_id)
        sheet, seat = kept.sheet, kept.sheet.seat_of(player)
        if not sheet.shared and player != sheet.host:
            raise Refused(PRIVATE, 403)
        if sheet.stage == "waiting":
            raise Refused("The match has not begun, so it has no record.", 409)
        if not kept.record and not kept.pages:
            await self.table(table_id)  # Opening it writes its journal.
            kept = await self.store.kept(table_id)
        record = kept.record or await asyncio.to_thread(seat_record, kept.pages, seat)
        return msgspec.json.encode(replace(record, names=sheet.names, you=seat))

    async def forget(self, table_id: str, player: str) -> None:
        """Take a table off a player's list, and delete it if it is then on nobody's."""
        if not await self.store.forget(player, table_id):
            return
        if opening := self._opening.get(table_id):
            await asyncio.wait([opening])
        if table := self.tables.get(table_id):
            for visitor in table.visitors:
                visitor.close(NO_TABLE)
            self._close(table_id)

    def sweep(self, idle_seconds: float) -> None:
        """Let go of the tables that nobody is at. They are saved already."""
        before = time.monotonic() - idle_seconds
        for table_id, table in list(self.tables.items()):
            if not table.visitors and not table.lock.locked() and table.used_at <= before:
                self._close(table_id)

    async def keep_tidy(self) -> None:
        # Until it has a journal, a table from schema 1 could not outlive a change of rules.
        for table_id in await self.store.without_journal():
            with suppress(Refused):
                await self.table(table_id)
        idle = self.settings.idle_seconds
        while True:
            await asyncio.sleep(idle / 4)
            self.sweep(idle)

    def _close(self, table_id: str) -> None:
        self.tables.pop(table_id).removed = True
        self._loops.pop(table_id).cancel()
