"""The room: a cache of live tables over the store, and the routing of their requests."""

import asyncio
import time
from collections import Counter
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from brelan.coach.calls import Auction, auction_after
from brelan.kernel.errors import BrelanError
from brelan.room import messages as m
from brelan.room import seating, undoing
from brelan.room.bot_runner import BotRunner, BotScheduler
from brelan.room.coaching import Coach
from brelan.room.connection import Connection
from brelan.room.database import Database
from brelan.room.journal import Journal, seat_record
from brelan.room.limiters import AddressLimiter
from brelan.room.race import Races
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
        self._races: dict[str, Races] = {}
        self.new_tables = AddressLimiter(settings.limits.new_tables, "new tables")
        self.coach = Coach(settings)
        self._scheduler = BotScheduler()

    async def table(self, table_id: str) -> LiveTable:
        """A table, loaded once however many ask. Lock it before awaiting, or it may be evicted."""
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
            if saved.match.stage != "waiting":
                history = await self.store.history(table_id)
                state = await asyncio.to_thread(reopen, history, saved.batches)
                if not state.is_over:
                    journal, page = await asyncio.to_thread(journal.catch_up, state)
                    if not history.pages:
                        await self.store.save(table_id, Change(page=page))
                moves = (move for _, batch in saved.batches for move in batch)
                auction = await asyncio.to_thread(
                    auction_after, (), saved.match.deal(), moves, state
                )
            try:
                table = LiveTable(saved, state, journal, auction, self.store, self.settings)
            except BrelanError as error:
                raise Damaged(f"its game cannot be set up ({str(error).rstrip('.')})") from None
            most = self.settings.limits.open_tables
            if len(self.tables) >= most:
                self.evict(idle_seconds=0)
            if len(self.tables) >= most:
                raise Refused(f"The room is full: at most {most:,} tables are in play.", 503)
            turns = TurnLoop(table, BotRunner(self._scheduler, self.settings), self.settings)
            self.tables[table_id], self._races[table_id] = table, turns.races
            self._loops[table_id] = asyncio.create_task(turns.run())
        finally:
            del self._opening[table_id]

    async def handle(self, table: LiveTable, connection: Connection, request: m.Request) -> None:
        if table.removed:
            raise Refused(NO_TABLE, 404)
        if isinstance(request, m.Racing):
            self._races[table.match.id].handle(connection, request)
        elif isinstance(request, m.Question):
            self.coach.handle(table, connection, request)
        elif isinstance(request, m.Undoing):
            await undoing.handle(table, self.store, connection, request)
        elif isinstance(request, m.Again):
            await self._rematch(table, connection)
        else:
            await table.handle(connection, request)

    async def _rematch(self, table: LiveTable, connection: Connection) -> None:
        self.new_tables.take(connection.address)
        async with table.lock:
            if table.removed:
                raise Refused(NO_TABLE, 404)
            if connection.player not in table.match.members:
                raise Refused("Only a player may call for a rematch.", 403)
            if table.match.stage != "over":
                raise Refused("A rematch must wait for the end of this match.", 409)
            if table.match.rematch is None:
                following = seating.rematch(table.match)
                if table.match.winnable:
                    following = await self.coach.winnable(following, connection.address)
                match = replace(table.match, rematch=following.id)
                await self.store.add(following, match)
                table.match = match
            table.send_roster()

    async def record(self, table_id: str, player: str) -> bytes:
        """A finished match in full; an unfinished one as the player has seen it."""
        history = await self.store.history(table_id)
        match, seat = history.match, history.match.seat_of(player)
        if not match.shared and player != match.host:
            raise Refused(PRIVATE, 403)
        if match.stage == "waiting":
            raise Refused("The match has not begun, so it has no record.", 409)
        if not history.record and not history.pages:
            await self.table(table_id)  # Opening it writes its journal.
            history = await self.store.history(table_id)
        record = history.record or await asyncio.to_thread(seat_record, history.pages, seat)
        return msgspec.json.encode(replace(record, names=match.names, you=seat))

    async def forget(self, table_id: str, player: str) -> None:
        """Take a table off a player's list, and delete it if it is then on nobody's."""
        if not await self.store.forget(player, table_id):
            return
        if opening := self._opening.get(table_id):
            await asyncio.wait([opening])
        if table := self.tables.get(table_id):
            for connection in table.connections:
                connection.close(NO_TABLE)
            self._close(table_id)

    def evict(self, idle_seconds: float) -> None:
        """Drop from memory the tables with no connections. They are saved already."""
        before = time.monotonic() - idle_seconds
        for table_id, table in list(self.tables.items()):
            if not table.connections and not table.lock.locked() and table.used_at <= before:
                self._close(table_id)

    async def maintain(self) -> None:
        # A table from schema 1 needs a journal before the rules next change. Opening writes it.
        for table_id in await self.store.without_journal():
            with suppress(Refused):
                await self.table(table_id)
        idle = self.settings.idle_seconds
        while True:
            await asyncio.sleep(idle / 4)
            self.evict(idle)

    def _close(self, table_id: str) -> None:
        self.tables.pop(table_id).removed = True
        self._loops.pop(table_id).cancel()
        del self._races[table_id]
