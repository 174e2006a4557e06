"""Long matches, committed as one batch at a real table."""

import asyncio

from tests.room.harness import PATIENCE

TWENTY_ONE = {"players": 1, "seed": 1, "options": {"deals": 5000, "chips": 100_000}}


def play_on(server, table_id, enough):
    """Make the first legal move until `enough(state, lines)`; give the score sheet's lines.

    Each line is a deal's number and the first seat's total, as the engine had them.
    """
    table = server.room.tables[table_id]
    state, moves, lines = table.state.copy(), [], []
    while not enough(state, lines):
        deal = state.table.deal_number
        moves.append(state.legal_moves()[0])
        state.apply(moves[-1])
        if state.table.deal_number != deal:
            lines.append((deal, state.game.totals(state.closing_view(0).table)[0]))

    async def commit():
        async with table.lock:
            await table.commit(state, moves)

    loop = server.room._loops[table_id].get_loop()
    asyncio.run_coroutine_threadsafe(commit(), loop).result(PATIENCE)
    return lines


def play_deals(server, table_id, deals):
    return play_on(server, table_id, lambda state, lines: len(lines) >= deals)
