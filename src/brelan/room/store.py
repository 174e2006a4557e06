"""What the room reads from its database and writes to it."""

import asyncio
import time
import zlib
from collections.abc import Sequence
from sqlite3 import Connection

import msgspec
from msgspec import Struct

from brelan.kernel.errors import BadRecord
from brelan.records.record import Record
from brelan.room.database import Database
from brelan.room.journal import Page
from brelan.room.messages import Line
from brelan.room.refusals import Refused
from brelan.room.settings import Limits
from brelan.room.sheet import Sheet

CHAT_KEPT = 100
NO_TABLE = "There is no table at this link. It may have been removed."


class Damaged(Refused):
    def __init__(self, cause: str) -> None:
        super().__init__(f"This table cannot be opened: {cause}. It is kept as it was.", 500)


class Kept(Struct, frozen=True):
    """What is known of a match without its rules: its record if over, and otherwise its journal."""

    sheet: Sheet
    record: Record | None
    pages: list[Page]  # Empty until the match begins, and in a table from schema 1 until it opens.


class Saved(Struct, frozen=True):
    sheet: Sheet
    batches: list[tuple[int, list[str]]]  # Each with the number of moves made before it.
    chat: list[Line]


class Change(Struct, frozen=True, kw_only=True):
    """One step in a table's life, saved whole or not at all."""

    sheet: Sheet | None = None
    number: int = 0
    moves: Sequence[str] = ()
    undo_from: int | None = None  # This also empties the journal, to be written afresh.
    page: Page | None = None
    record: bytes | None = None  # Of a finished match. It takes the journal's place.


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Store:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._run, self._limits = database.run, limits

    async def add(self, sheet: Sheet, before: Sheet | None = None) -> None:
        """Save a new table, and with it the table that it is a rematch of."""
        limits = self._limits

        def work(db: Connection) -> None:
            if db.execute("SELECT count(*) FROM tables").fetchone()[0] >= limits.stored_tables:
                raise Refused(f"This server keeps at most {limits.stored_tables:,} tables.", 507)
            listed = db.execute("SELECT count(*) FROM members WHERE player = ?", (sheet.host,))
            if listed.fetchone()[0] >= limits.tables_by_player:
                raise Refused(
                    f"A host keeps at most {limits.tables_by_player:,} tables. "
                    "Remove some under My tables.",
                    429,
                )
            db.execute("INSERT INTO tables VALUES (?, 0, '', NULL)", (sheet.id,))
            _put_sheet(db, sheet)
            if before:
                _put_sheet(db, before)

        await self._run(work)

    async def save(self, table_id: str, change: Change) -> None:
        def work(db: Connection) -> None:
            if change.moves:
                row = table_id, change.number, time.time(), _json([*map(str, change.moves)])
                db.execute("INSERT INTO moves VALUES (?, ?, ?, ?)", row)
            if change.undo_from is not None:
                key = table_id, change.undo_from
                db.execute("DELETE FROM moves WHERE table_id = ? AND number >= ?", key)
                db.execute("UPDATE tables SET record = NULL WHERE id = ?", (table_id,))
            if change.undo_from is not None or change.record:
                db.execute("DELETE FROM journal WHERE table_id = ?", (table_id,))
            if change.page:
                db.execute("INSERT INTO journal VALUES (?, ?)", (table_id, _json(change.page)))
            if change.sheet:
                _put_sheet(db, change.sheet)
            if change.record:
                packed = zlib.compress(change.record)
                db.execute("UPDATE tables SET record = ? WHERE id = ?", (packed, table_id))

        await self._run(work)

    async def add_line(self, table_id: str, line: Line) -> None:
        def work(db: Connection) -> None:
            last = db.execute("SELECT max(number) FROM chat WHERE table_id = ?", (table_id,))
            number = (last.fetchone()[0] or 0) + 1
            db.execute("INSERT INTO chat VALUES (?, ?, ?)", (table_id, number, _json(line)))
            old = table_id, number - CHAT_KEPT
            db.execute("DELETE FROM chat WHERE table_id = ? AND number <= ?", old)

        await self._run(work)

    async def load(self, table_id: str) -> Saved:
        def work(db: Connection) -> Saved:
            key = (table_id,)
            sheet = _get_sheet(db, table_id)
            moves = db.execute("SELECT number, moves FROM moves WHERE table_id = ? ORDER BY 1", key)
            chat = db.execute("SELECT line FROM chat WHERE table_id = ? ORDER BY number", key)
            try:
                batches = [(n, msgspec.json.decode(batch, type=list[str])) for n, batch in moves]
                lines = [msgspec.json.decode(line, type=Line) for (line,) in chat]
            except (ValueError, TypeError):
                raise Damaged("its saved moves or chat are damaged") from None
            return Saved(sheet, batches, lines)

        return await self._run(work)

    async def kept(self, table_id: str) -> Kept:
        def work(db: Connection) -> tuple[Sheet, bytes | None, list[tuple[bytes]]]:
            key, sheet = (table_id,), _get_sheet(db, table_id)
            (packed,) = db.execute("SELECT record FROM tables WHERE id = ?", key).fetchone()
            pages = db.execute("SELECT page FROM journal WHERE table_id = ? ORDER BY rowid", key)
            return sheet, packed, pages.fetchall()

        # A long match takes a while to decode, and other tables' moves must not wait for that.
        return await asyncio.to_thread(_read_kept, *await self._run(work))

    async def without_journal(self) -> list[str]:
        """The tables in play that schema 1 left with only their moves."""
        query = """
            SELECT id FROM tables WHERE sheet LIKE '%"stage":"playing"%'
            AND id NOT IN (SELECT table_id FROM journal) ORDER BY at DESC
        """
        rows = await self._run(lambda db: db.execute(query).fetchall())
        return [table_id.decode() for (table_id,) in rows]

    async def tables_of(self, player: str) -> list[tuple[str, float, Sheet | None]]:
        """A player's tables, the last played first. A damaged one has no sheet."""
        query = """
            SELECT id, max(at, coalesce((
                SELECT at FROM moves WHERE table_id = id ORDER BY number DESC LIMIT 1
            ), 0)), sheet
            FROM tables WHERE id IN (SELECT table_id FROM members WHERE player = ?) ORDER BY 2 DESC
        """
        rows = await self._run(lambda db: db.execute(query, (player,)).fetchall())
        return [(table_id.decode(), at, _read_sheet(text)) for table_id, at, text in rows]

    async def forget(self, player: str, table_id: str) -> bool:
        """Take a table off a player's list. Says if it was then on nobody's, and so deleted."""

        def work(db: Connection) -> bool:
            key = (table_id,)
            mine = db.execute(
                "DELETE FROM members WHERE player = ? AND table_id = ?", (player, *key)
            )
            if not mine.rowcount:
                raise Refused("That table is not among yours.", 404)
            if db.execute("SELECT 1 FROM members WHERE table_id = ?", key).fetchone():
                return False
            db.execute("DELETE FROM moves WHERE table_id = ?", key)
            db.execute("DELETE FROM journal WHERE table_id = ?", key)
            db.execute("DELETE FROM chat WHERE table_id = ?", key)
            db.execute("DELETE FROM tables WHERE id = ?", key)
            return True

        return await self._run(work)


def _read_kept(sheet: Sheet, packed: bytes | None, rows: list[tuple[bytes]]) -> Kept:
    try:
        record = None if packed is None else Record.from_json(zlib.decompress(packed))
        pages = [msgspec.json.decode(text, type=Page) for (text,) in rows]
        if pages and pages[0].outline is None:
            raise ValueError
    except (zlib.error, BadRecord, ValueError, TypeError):
        raise Damaged("its saved record is damaged") from None
    return Kept(sheet, record, pages)


def _read_sheet(text: bytes) -> Sheet | None:
    try:
        return msgspec.json.decode(text, type=Sheet)
    except (ValueError, TypeError):
        return None


def _get_sheet(db: Connection, table_id: str) -> Sheet:
    row = db.execute("SELECT sheet FROM tables WHERE id = ?", (table_id,)).fetchone()
    if row is None:
        raise Refused(NO_TABLE, 404)
    sheet = _read_sheet(row[0])
    if sheet is None or sheet.id != table_id:
        raise Damaged("its saved seats and rules are damaged")
    return sheet


def _put_sheet(db: Connection, sheet: Sheet) -> None:
    row = time.time(), _json(sheet), sheet.id
    db.execute("UPDATE tables SET at = ?, sheet = ? WHERE id = ?", row)
    if sheet.stage == "waiting":  # After that, nobody comes or goes.
        db.execute("DELETE FROM members WHERE table_id = ?", (sheet.id,))
        db.executemany("INSERT INTO members VALUES (?, ?)", [(p, sheet.id) for p in sheet.members])
