"""The coach in the room: it thinks on a thread of its own, one step at a time, within limits."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from brelan.bots.patience import help as patience_help
from brelan.coach.hints import hint
from brelan.coach.review import Progress, Review, review
from brelan.kernel import View
from brelan.kernel.errors import BrelanError
from brelan.kernel.state import State
from brelan.room import messages as m
from brelan.room.refusals import FAULT, AddressMeters, Refused
from brelan.room.settings import Settings
from brelan.room.sheet import Sheet
from brelan.room.visitor import Visitor

if TYPE_CHECKING:
    from brelan.room.table import LiveTable

log = logging.getLogger(__name__)
T = TypeVar("T")

QUESTIONS = "questions to the coach"


class _Places:
    """So many jobs at once. One more is refused, not kept waiting."""

    def __init__(self, most: int, what: str) -> None:
        self._most, self._what, self._taken = most, what, 0

    @contextmanager
    def take(self) -> Iterator[None]:
        if self._taken >= self._most:
            raise Refused(
                f"The coach is busy: it takes {self._most} {self._what} at once. Try again.", 429
            )
        self._taken += 1
        try:
            yield
        finally:
            self._taken -= 1


class Coach:
    """It never holds a table's lock while it answers, nor keeps a connection from being heard."""

    def __init__(self, settings: Settings) -> None:
        limits, self._effort = settings.limits, settings.effort
        self._meters = AddressMeters(limits.coaching, QUESTIONS)
        self._questions = _Places(limits.questions_at_once, "questions")
        self._reviews = _Places(limits.reviews_at_once, "reviews")
        self._worker = ThreadPoolExecutor(1, "coach")
        self._answering: dict[tuple[Visitor, str], asyncio.Task[None]] = {}

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    async def _think(self, work: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, work, *arguments)

    async def winnable(self, sheet: Sheet, address: str | None) -> Sheet:
        """The sheet with a seed whose deal can be won."""
        self._meters.count(address)
        with self._questions.take():
            seed = await self._think(patience_help.winnable_deal, sheet.set_up())
        return replace(sheet, seed=str(seed), winnable=True)

    def hear(self, table: "LiveTable", visitor: Visitor, asked: m.Question) -> None:
        """Refuse a question now, or answer it later."""
        about = type(asked).__name__.lower()
        visitor.questions.count(QUESTIONS)
        self._meters.count(visitor.address)
        if isinstance(asked, m.Review):
            state, seat = table.playing(visitor)
            if not state.is_over:
                raise Refused("A review must wait for the end of the match.", 409)
        else:
            state, seat = table.playing(visitor, asked.number)
            if not table.sheet.coach:
                raise Refused("The host has switched the coach off at this table.", 403)
            if isinstance(asked, m.Hint) and state.turn != seat:
                raise Refused("The coach gives a hint only when it is your turn.", 409)
            if state.race:
                raise Refused("The coach gives no hints in a race.", 409)
        job = visitor, about if isinstance(asked, m.Review) else f"{about} {asked.number}"
        if job in self._answering:
            raise Refused("The coach is still thinking about that.", 429)
        if isinstance(asked, m.Review):
            work = self._review(table, visitor, state, seat)
        else:
            work = self._advise(table, visitor, asked, state, state.view(seat))
        self._answering[job] = asyncio.create_task(_answer(work, visitor, about))
        self._answering[job].add_done_callback(lambda _: self._answering.pop(job))

    async def _advise(
        self,
        table: "LiveTable",
        visitor: Visitor,
        asked: m.Hint | m.Outlook,
        state: State,
        view: View[Any],
    ) -> None:
        def think() -> m.Said | None:
            if not still_wanted():
                return None
            if isinstance(asked, m.Hint):
                return m.Hinted(asked.number, hint(view, self._effort))
            return m.Foreseen(asked.number, patience_help.can_be_won(view))

        def still_wanted() -> bool:
            """A move's number is not enough, since an undo can bring it round again."""
            return not visitor.closing.is_set() and table.state is state

        with self._questions.take():
            answer = await self._think(think)
        if answer and still_wanted():
            visitor.send(answer)

    async def _review(self, table: "LiveTable", visitor: Visitor, state: State, seat: int) -> None:
        def steps() -> Iterator[Progress | Review]:
            yield from review(table.sheet.deal(), state.record().moves, seat, self._effort)

        if table.reviews.get(seat, (None,))[0] is not state:
            with self._reviews.take():
                work = steps()
                # A step at a time, so that another table's hint never waits for a whole review.
                while isinstance(step := await self._think(next, work), Progress):
                    if visitor.closing.is_set() or table.state is not state:
                        return
                    visitor.send(m.Reviewing(step.done, step.total))
            table.reviews[seat] = state, step
        visitor.send(m.Reviewed(table.reviews[seat][1]))


async def _answer(work: Coroutine[None, None, None], visitor: Visitor, about: str) -> None:
    try:
        await work
    except BrelanError as error:
        visitor.send(m.Refusal(str(error), about))
    except Exception:
        log.exception("The coach failed to answer.")
        visitor.send(m.Refusal(FAULT, about))
