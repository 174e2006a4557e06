"""Undo, restart and redo, in a game that lets moves be taken back."""

import asyncio

from brelan.kernel.state import State
from brelan.room import messages as m
from brelan.room.connection import Connection
from brelan.room.refusals import Refused
from brelan.room.reopening import replay
from brelan.room.store import NO_TABLE, Store
from brelan.room.table import LiveTable


async def handle(
    table: LiveTable, store: Store, connection: Connection, request: m.Undoing
) -> None:
    async with table.lock:
        if table.removed:
            raise Refused(NO_TABLE, 404)
        state, _ = table.playing(connection, request.number)
        if not table.game.can_undo:
            raise Refused("Moves can be taken back only in patience.", 403)
        if table.match.rematch:
            raise Refused("The next game has begun, so this one stands.", 409)
        if isinstance(request, m.Redo):
            await _redo(table, state)
        else:
            await _take_back(table, store, everything=isinstance(request, m.Restart))


async def _take_back(table: LiveTable, store: Store, *, everything: bool) -> None:
    batches = (await store.load(table.match.id)).batches
    if not batches:
        raise Refused("There is no move to take back.", 409)
    kept = 0 if everything else len(batches) - 1
    await table.go_back(await asyncio.to_thread(replay, table.match, batches[:kept]))
    table.redo.steps.append(batches[kept:])
    table.send_roster()
    table.send_frames(reset=True)


async def _redo(table: LiveTable, state: State) -> None:
    if not table.redo.steps:
        raise Refused("There is no move to put back.", 409)
    batches = table.redo.steps[-1]
    moves = [move for _, batch in batches for move in batch]
    await table.save(await asyncio.to_thread(_after, state, moves), moves, batches=batches)
    table.redo.steps.pop()
    table.send_roster()
    table.send_frames(reset=len(batches) > 1)  # A whole game is too long to watch again.


def _after(state: State, moves: list[str]) -> State:
    after = state.copy()
    for move in moves:
        after.apply(move)
    return after
