"""Hints, outlooks and reviews, computed on one worker thread under rate and concurrency limits."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from msgspec.structs import replace

from brelan.bots.patience import help as patience_help
from brelan.coach.hints import hint
from brelan.coach.review import Progress, Review, review
from brelan.kernel import View
from brelan.kernel.errors import BrelanError
from brelan.kernel.state import State
from brelan.room import messages as m
from brelan.room.connection import QUESTIONS, Connection
from brelan.room.limiters import AddressLimiter, ConcurrencyLimit
from brelan.room.match import Match
from brelan.room.refusals import FAULT, Refused
from brelan.room.settings import Settings
from brelan.room.table import LiveTable

log = logging.getLogger(__name__)
T = TypeVar("T")

_BUSY = "The coach is busy: it takes {} "


class Coach:
    """Each answer is a background task, so it neither holds a table's lock nor blocks a socket."""

    def __init__(self, settings: Settings) -> None:
        limits, self._effort = settings.limits, settings.effort
        self._limiter = AddressLimiter(limits.coaching, QUESTIONS)
        self._questions = ConcurrencyLimit(limits.questions_at_once, _BUSY + "questions")
        self._reviews = ConcurrencyLimit(limits.reviews_at_once, _BUSY + "reviews")
        self._worker = ThreadPoolExecutor(1, "coach")
        self._answering: dict[tuple[Connection, m.Question], asyncio.Task[None]] = {}

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    async def _in_worker(self, work: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, work, *arguments)

    async def winnable(self, match: Match, address: str | None) -> Match:
        """The match, reseeded with a deal that can be won."""
        self._limiter.take(address)
        with self._questions:
            seed = await self._in_worker(patience_help.winnable_deal, match.set_up())
        return replace(match, seed=str(seed), winnable=True)

    def handle(self, table: LiveTable, connection: Connection, request: m.Question) -> None:
        """Refuse a question at once, or start a task that sends its answer."""
        connection.questions.take()
        self._limiter.take(connection.address)
        if isinstance(request, m.Review):
            state, seat = table.playing(connection)
            if not state.is_over:
                raise Refused("A review must wait for the end of the match.", 409)
        else:
            state, seat = table.playing(connection, request.number)
            if not table.match.coach:
                raise Refused("The host has switched the coach off at this table.", 403)
            if isinstance(request, m.Hint) and state.turn != seat:
                raise Refused("The coach gives a hint only when it is your turn.", 409)
            if state.race:
                raise Refused("The coach gives no hints in a race.", 409)
        job = connection, request
        if job in self._answering:
            raise Refused("The coach is still thinking about that.", 429)
        if isinstance(request, m.Review):
            work = self._review(table, connection, state, seat)
        else:
            work = self._advise(table, connection, request, state, state.view(seat))
        self._answering[job] = asyncio.create_task(_answer(work, connection, request.type))
        self._answering[job].add_done_callback(lambda _: self._answering.pop(job))

    async def _advise(
        self,
        table: LiveTable,
        connection: Connection,
        request: m.Hint | m.Outlook,
        state: State,
        view: View[Any],
    ) -> None:
        def think() -> m.ServerMessage | None:
            if not still_wanted():
                return None
            if isinstance(request, m.Hint):
                return m.Hinted(request.number, hint(view, self._effort))
            return m.Foreseen(request.number, patience_help.can_be_won(view))

        def still_wanted() -> bool:
            """Compares states, since after an undo a move number can recur."""
            return not connection.closing.is_set() and table.state is state

        with self._questions:
            answer = await self._in_worker(think)
        if answer and still_wanted():
            connection.send(answer)

    async def _review(
        self, table: LiveTable, connection: Connection, state: State, seat: int
    ) -> None:
        def steps() -> Iterator[Progress | Review]:
            yield from review(table.match.deal(), state.record().moves, seat, self._effort)

        if table.reviews.get(seat, (None,))[0] is not state:
            with self._reviews:
                work = steps()
                # One job per decision, so that other tables' hints can run in between.
                while isinstance(step := await self._in_worker(next, work), Progress):
                    if connection.closing.is_set() or table.state is not state:
                        return
                    connection.send(m.Reviewing(step.done, step.total))
            table.reviews[seat] = state, step
        connection.send(m.Reviewed(table.reviews[seat][1]))


async def _answer(work: Coroutine[None, None, None], connection: Connection, about: str) -> None:
    try:
        await work
    except BrelanError as error:
        connection.send(m.Refusal(str(error), about))
    except Exception:
        log.exception("The coach failed to answer.")
        connection.send(m.Refusal(FAULT, about))
