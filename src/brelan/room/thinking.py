"""Bots at work: off the event loop, and never able to stop a table."""

import asyncio
import logging
import random
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from typing import Any

from brelan import bots
from brelan.kernel import Move, Pick, View, typed_moves
from brelan.kernel.state import State
from brelan.room.messages import MOST_BATCH
from brelan.room.settings import Settings

log = logging.getLogger(__name__)

AT_ONCE = 2  # More threads would only take turns with the event loop more often.
_PLACE_SECONDS = 1  # A longer thought gives up its place, so that a stuck bot blocks no other.
_MOST_FAILURES = 3


def places() -> dict[str, asyncio.Semaphore]:
    """Each level queues by itself, so that no quick bot waits for an expert.

    Experts go one at a time: two would finish no sooner, and would slow the event loop more.
    """
    return {level: asyncio.Semaphore(1 if level == "expert" else AT_ONCE) for level in bots.LEVELS}


class Thinkers:
    """The bots of one table. Their chance comes from the system, never from the table's seed."""

    def __init__(self, places: Mapping[str, asyncio.Semaphore], settings: Settings) -> None:
        self._places, self._seconds = places, settings.bot_seconds
        self._rng = random.Random(settings.bot_seed)
        self._bots: dict[int, bots.Bot] = {}
        self._failures = 0

    async def turn(self, state: State, level: str) -> tuple[State, list[Move]]:
        """A move for the seat on turn, or a batch of picks; and the match after it."""
        seat, twin = state.turn, state.copy()
        moves: list[Move] = []
        while seat is not None and twin.turn == seat and len(moves) < MOST_BATCH:
            view = twin.view(seat)
            batched = {o.verb for o in view.offers if isinstance(o, Pick) and o.batch}
            moves.append(await self._choose(seat, view, level))
            twin.apply(moves[-1])
            if moves[-1].verb not in batched:
                break
        return twin, moves

    async def _choose(self, seat: int, view: View[Any], level: str) -> Move:
        legal = view.legal_moves()
        if len(legal) > 1 and self._failures < _MOST_FAILURES:
            try:
                if seat not in self._bots:
                    self._bots[seat] = bots.bot(level, view.game, self._rng.getrandbits(128))
                move = await self._think(self._bots[seat], view, level)
                if not _on_offer(move, view):
                    raise ValueError("The bot chose a move that is not on offer.")
            except Exception as error:
                # A thread cannot be stopped, so a bot that hangs is not asked again.
                self._failures += _MOST_FAILURES if isinstance(error, TimeoutError) else 1
                log.exception("A bot failed at %s, so its move was random.", view.game.name)
            else:
                self._failures = 0
                return move
        return self._rng.choice(legal)

    async def _think(self, bot: bots.Bot, view: View[Any], level: str) -> Move:
        thought: Future[Move] = Future()

        def think() -> None:
            if thought.set_running_or_notify_cancel():
                try:
                    thought.set_result(bot.choose(view))
                except Exception as error:
                    thought.set_exception(error)

        async with self._places[level]:
            threading.Thread(target=think, name="bot", daemon=True).start()
            answer = asyncio.wrap_future(thought)
            await asyncio.wait([answer], timeout=_PLACE_SECONDS)
        return await asyncio.wait_for(answer, self._seconds)


def _on_offer(move: Move, view: View[Any]) -> bool:
    if not isinstance(move, Move):
        return False
    return move in view.legal_moves() or bool(typed_moves.read(move, view.offers, view.game.pack))
