"""The room's SQL queries."""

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
from brelan.room.match import Match
from brelan.room.messages import ChatLine
from brelan.room.refusals import Refused
from brelan.room.settings import Limits

CHAT_KEPT = 100
NO_TABLE = "There is no table at this link. It may have been removed."


class Damaged(Refused):
    def __init__(self, cause: str) -> None:
        super().__init__(f"This table cannot be opened: {cause}. It is kept as it was.", 500)


class History(Struct, frozen=True):
    """A match's stored events, readable without its rules: a record if over, else a journal."""

    match: Match
    record: Record | None
    pages: list[Page]  # Empty until the match begins, and in a table from schema 1 until it opens.


class Saved(Struct, frozen=True):
    match: Match
    batches: list[tuple[int, list[str]]]  # Each with the number of moves made before it.
    chat: list[ChatLine]


class Change(Struct, frozen=True, kw_only=True):
    """One atomic update to a stored table."""

    match: Match | None = None
    number: int = 0
    moves: Sequence[str] = ()
    batches: Sequence[tuple[int, Sequence[str]]] = ()  # In place of any from the first one on.
    undo_from: int | None = None  # This also empties the journal, to be written afresh.
    page: Page | None = None
    record: bytes | None = None  # Of a finished match. It takes the journal's place.


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Store:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._run, self._limits = database.run, limits

    async def add(self, match: Match, before: Match | None = None) -> None:
        """Save a new table, atomically with the one `before` that it is a rematch of."""
        limits = self._limits

        def work(db: Connection) -> None:
            if db.execute("SELECT count(*) FROM tables").fetchone()[0] >= limits.stored_tables:
                raise Refused(f"This server keeps at most {limits.stored_tables:,} tables.", 507)
            listed = db.execute("SELECT count(*) FROM members WHERE player = ?", (match.host,))
            if listed.fetchone()[0] >= limits.tables_by_player:
                raise Refused(
                    f"A host keeps at most {limits.tables_by_player:,} tables. "
                    "Remove some under My tables.",
                    429,
                )
            db.execute("INSERT INTO tables VALUES (?, 0, '', NULL)", (match.id,))
            _put_match(db, match)
            if before:
                _put_match(db, before)

        await self._run(work)

    async def save(self, table_id: str, change: Change) -> None:
        def work(db: Connection) -> None:
            if change.batches:
                _drop_moves(db, table_id, change.batches[0][0])
            for number, moves in change.batches or [(change.number, change.moves)]:
                if moves:
                    row = table_id, number, time.time(), _json([*map(str, moves)])
                    db.execute("INSERT INTO moves VALUES (?, ?, ?, ?)", row)
            if change.undo_from is not None:
                _drop_moves(db, table_id, change.undo_from)
                db.execute("UPDATE tables SET record = NULL WHERE id = ?", (table_id,))
            if change.undo_from is not None or change.record:
                db.execute("DELETE FROM journal WHERE table_id = ?", (table_id,))
            if change.page:
                db.execute("INSERT INTO journal VALUES (?, ?)", (table_id, _json(change.page)))
            if change.match:
                _put_match(db, change.match)
            if change.record:
                packed = zlib.compress(change.record)
                db.execute("UPDATE tables SET record = ? WHERE id = ?", (packed, table_id))

        await self._run(work)

    async def add_line(self, table_id: str, line: ChatLine) -> None:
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
            match = _get_match(db, table_id)
            moves = db.execute("SELECT number, moves FROM moves WHERE table_id = ? ORDER BY 1", key)
            chat = db.execute("SELECT line FROM chat WHERE table_id = ? ORDER BY number", key)
            try:
                batches = [(n, msgspec.json.decode(batch, type=list[str])) for n, batch in moves]
                lines = [msgspec.json.decode(line, type=ChatLine) for (line,) in chat]
            except (ValueError, TypeError):
                raise Damaged("its saved moves or chat are damaged") from None
            return Saved(match, batches, lines)

        return await self._run(work)

    async def history(self, table_id: str) -> History:
        def work(db: Connection) -> tuple[Match, bytes | None, list[tuple[bytes]]]:
            key, match = (table_id,), _get_match(db, table_id)
            (packed,) = db.execute("SELECT record FROM tables WHERE id = ?", key).fetchone()
            pages = db.execute("SELECT page FROM journal WHERE table_id = ? ORDER BY rowid", key)
            return match, packed, pages.fetchall()

        # A long match takes a while to decode, and other tables' moves must not wait for that.
        return await asyncio.to_thread(_read_history, *await self._run(work))

    async def without_journal(self) -> list[str]:
        """The tables in play that schema 1 left with only their moves."""
        query = """
            SELECT id FROM tables WHERE sheet LIKE '%"stage":"playing"%'
            AND id NOT IN (SELECT table_id FROM journal) ORDER BY at DESC
        """
        rows = await self._run(lambda db: db.execute(query).fetchall())
        return [table_id.decode() for (table_id,) in rows]

    async def tables_of(self, player: str) -> list[tuple[str, float, Match | None]]:
        """A player's tables, the last played first. A damaged one has no `Match`."""
        query = """
            SELECT id, max(at, coalesce((
                SELECT at FROM moves WHERE table_id = id ORDER BY number DESC LIMIT 1
            ), 0)), sheet
            FROM tables WHERE id IN (SELECT table_id FROM members WHERE player = ?) ORDER BY 2 DESC
        """
        rows = await self._run(lambda db: db.execute(query, (player,)).fetchall())
        return [(table_id.decode(), at, _read_match(text)) for table_id, at, text in rows]

    async def forget(self, player: str, table_id: str) -> bool:
        """Take a table off a player's list. Says if it was then on nobody's, and so deleted."""

        def work(db: Connection) -> bool:
            key, leave = (table_id,), "DELETE FROM members WHERE player = ? AND table_id = ?"
            if not db.execute(leave, (player, table_id)).rowcount:
                raise Refused("That table is not among yours.", 404)
            if db.execute("SELECT 1 FROM members WHERE table_id = ?", key).fetchone():
                return False
            for part in ("moves", "journal", "chat"):
                db.execute(f"DELETE FROM {part} WHERE table_id = ?", key)
            db.execute("DELETE FROM tables WHERE id = ?", key)
            return True

        return await self._run(work)


def _drop_moves(db: Connection, table_id: str, first: int) -> None:
    db.execute("DELETE FROM moves WHERE table_id = ? AND number >= ?", (table_id, first))


def _read_history(match: Match, packed: bytes | None, rows: list[tuple[bytes]]) -> History:
    try:
        record = None if packed is None else Record.from_json(zlib.decompress(packed))
        pages = [msgspec.json.decode(text, type=Page) for (text,) in rows]
        if pages and pages[0].outline is None:
            raise ValueError
    except (zlib.error, BadRecord, ValueError, TypeError):
        raise Damaged("its saved record is damaged") from None
    return History(match, record, pages)


def _read_match(text: bytes) -> Match | None:
    try:
        return msgspec.json.decode(text, type=Match)
    except (ValueError, TypeError):
        return None


def _get_match(db: Connection, table_id: str) -> Match:
    row = db.execute("SELECT sheet FROM tables WHERE id = ?", (table_id,)).fetchone()
    if row is None:
        raise Refused(NO_TABLE, 404)
    match = _read_match(row[0])
    if match is None or match.id != table_id:
        raise Damaged("its saved seats and rules are damaged")
    return match


def _put_match(db: Connection, match: Match) -> None:
    row = time.time(), _json(match), match.id
    db.execute("UPDATE tables SET at = ?, sheet = ? WHERE id = ?", row)
    if match.stage == "waiting":  # Membership is fixed once the match begins.
        db.execute("DELETE FROM members WHERE table_id = ?", (match.id,))
        db.executemany("INSERT INTO members VALUES (?, ?)", [(p, match.id) for p in match.members])
