"""Bots at work: off the event loop, and never able to stop a table."""

import asyncio
import logging
import random
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from functools import partial
from typing import Any, NamedTuple, TypeVar

from brelan import bots
from brelan.bots.pace import Pace, new_thoughts, warm_up
from brelan.kernel import Game, Move, Pick, View, typed_moves
from brelan.kernel.state import State
from brelan.room.messages import MOST_BATCH
from brelan.room.settings import Settings

log = logging.getLogger(__name__)

T = TypeVar("T")

AT_ONCE = 2  # More threads would only take turns with the event loop more often.
_PLACE_SECONDS = 1  # A longer thought gives up its place, so that a stuck bot blocks no other.
_MOST_OVERDUE = 2  # Threads of one level at one table. A thread cannot be stopped.
_QUIET_SECONDS = 3  # Of warming up, before the players are told why they wait.
_WARM_UP_SECONDS = 300
_MOST_WARMED = 1000

WARMING = "The bots are getting ready. The first time, this can take a minute."


class Workshop:
    """What the bots of all tables share."""

    def __init__(self) -> None:
        # Each level queues by itself, so that no quick bot waits for an expert. Experts go one at
        # a time: two would finish no sooner, and would slow the event loop more.
        self._places = {
            level: asyncio.Semaphore(1 if level == "expert" else AT_ONCE) for level in bots.LEVELS
        }
        self._warmed: dict[tuple[str, str, int, str], asyncio.Task[None]] = {}
        self.thoughts: defaultdict[tuple[str, str], deque[float]] = defaultdict(new_thoughts)

    async def queue(self, level: str, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        async with self._places[level]:
            task = asyncio.create_task(work())
            await asyncio.wait([task], timeout=_PLACE_SECONDS)
        return await task

    def warmed(self, level: str, game: Game[Any]) -> "asyncio.Task[None]":
        key = level, game.id, game.players, repr(game.options)
        if key not in self._warmed:
            if len(self._warmed) >= _MOST_WARMED:
                del self._warmed[next(iter(self._warmed))]
            self._warmed[key] = asyncio.create_task(self.queue(level, partial(_warm, level, game)))
        return self._warmed[key]


class Turn(NamedTuple):
    after: State
    moves: list[Move]
    rest: float  # Seconds to wait before showing them.
    trouble: str | None  # For the players, if another bot had to step in.


class Thinkers:
    """The bots of one table. Their chance comes from the system, never from the table's seed."""

    def __init__(self, workshop: Workshop, settings: Settings) -> None:
        self._workshop, self._settings = workshop, settings
        self._rng = random.Random(settings.bot_seed)
        self._idle: dict[tuple[int | None, str], bots.Bot] = {}  # By seat and level.
        self._overdue: defaultdict[str, list[Future[Any]]] = defaultdict(list)
        self._pace: Pace | None = None

    async def get_ready(
        self, level: str, game: Game[Any], tell: Callable[[str | None], None]
    ) -> None:
        """Wait for first-use work, such as compiling, which no move's deadline should bear."""
        warmed = self._workshop.warmed(level, game)
        if not warmed.done():
            await asyncio.wait([warmed], timeout=_QUIET_SECONDS)
        if not warmed.done():
            tell(WARMING)
            await asyncio.wait([warmed])
            tell(None)

    async def turn(self, state: State, level: str) -> Turn:
        """A move for the seat on turn, or a batch of picks.

        A forced move queues too, and a batch only once, so the wait tells nothing of the hand.
        """
        return await self._workshop.queue(level, partial(self._turn, state, level))

    async def _turn(self, state: State, level: str) -> Turn:
        clock = asyncio.get_running_loop().time
        seat, twin, began = state.turn, state.copy(), clock()
        moves: list[Move] = []
        mover = level
        while seat is not None and twin.turn == seat and len(moves) < MOST_BATCH:
            view = twin.view(seat)
            batched = {o.verb for o in view.offers if isinstance(o, Pick) and o.batch}
            move, mover = await self._choose(view, mover)
            moves.append(move)
            twin.apply(move)
            if move.verb not in batched:
                break
        if mover != level:
            stand_in = "a steady bot made that move" if mover == "steady" else "its move was random"
            return Turn(twin, moves, 0, f"A bot failed or took too long, so {stand_in}.")
        if not self._settings.bot_pause:
            return Turn(twin, moves, 0, None)
        self._pace = self._pace or Pace(level, self._workshop.thoughts[level, state.game.id])
        return Turn(twin, moves, self._pace.rest(state, len(moves), clock() - began), None)

    async def _choose(self, view: View[Any], level: str) -> tuple[Move, str]:
        """A move, and the level that made it; for one made by lot, no level."""
        legal = view.legal_moves()
        if len(legal) == 1:
            return legal[0], level
        for mover in dict.fromkeys([level, "steady"] if level else []):
            self._overdue[mover] = [late for late in self._overdue[mover] if not late.done()]
            if len(self._overdue[mover]) < _MOST_OVERDUE:
                try:
                    return await self._ask(view, mover), mover
                except Exception:
                    log.exception("A bot of level %s failed at %s.", mover, view.game.name)
        return self._rng.choice(legal), ""

    async def _ask(self, view: View[Any], level: str) -> Move:
        # A bot is put back only once it has answered well, so no two threads ever share one.
        idle = self._idle.pop((view.seat, level), None)
        seed = 0 if idle else self._rng.getrandbits(128)

        def think() -> tuple[bots.Bot, Move]:
            bot = idle or bots.bot(level, view.game, seed)
            return bot, bot.choose(view)

        thought = _in_thread(think)
        try:
            bot, move = await asyncio.wait_for(
                asyncio.wrap_future(thought), self._settings.bot_seconds
            )
        except TimeoutError:
            self._overdue[level].append(thought)
            raise
        if not _on_offer(move, view):
            raise ValueError("The bot chose a move that is not on offer.")
        self._idle[view.seat, level] = bot
        return move


async def _warm(level: str, game: Game[Any]) -> None:
    try:
        rehearsal = _in_thread(partial(warm_up, level, game))
        await asyncio.wait_for(asyncio.wrap_future(rehearsal), _WARM_UP_SECONDS)
    except Exception:  # Its moves may yet go well, and have their own fallback.
        log.exception("A bot of level %s could not get ready for %s.", level, game.name)


def _in_thread(work: Callable[[], T]) -> Future[T]:
    """Not in a pool: stuck threads would fill it, and hold up the room's closing."""
    future: Future[T] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    threading.Thread(target=run, name="bot", daemon=True).start()
    return future


def _on_offer(move: Move, view: View[Any]) -> bool:
    if not isinstance(move, Move):
        return False
    return move in view.legal_moves() or bool(typed_moves.read(move, view.offers, view.game.pack))
