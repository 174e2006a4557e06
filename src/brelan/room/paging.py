"""Cursor pagination of a match's events, backwards, in pages of bounded size."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import asdict

from brelan.kernel import View
from brelan.kernel.events import DealEnded
from brelan.room import messages as m
from brelan.room.refusals import Refused
from brelan.scene import wire_events as wire
from brelan.scene.drawing import draw_scene

PAGE_BYTES = 150_000  # A page ends with the run of events that takes it past this.
_RUN = 32


def _to_wire(view: View[Any], start: int, stop: int) -> list[wire.WireEvent]:
    return list(wire.to_wire(view.game, view.events.until(stop), start, counted=True))


def _runs(view: View[Any], before: int) -> Iterator[tuple[int, list[wire.WireEvent]]]:
    """Runs of events, the latest first, each with the number of its first."""
    for stop in range(before, 0, -_RUN):
        yield (start := max(0, stop - _RUN)), _to_wire(view, start, stop)


def _score_lines(view: View[Any], before: int) -> Iterator[tuple[int, list[wire.WireEvent]]]:
    """As `_runs`, but only the events that are lines of the score sheet."""
    for back, event in enumerate(reversed(view.events.until(before))):
        if isinstance(event, DealEnded):
            yield before - back - 1, _to_wire(view, before - back - 1, before - back)


def _page(runs: Iterator[tuple[int, list[wire.WireEvent]]]) -> m.Recalled:
    page: list[list[wire.WireEvent]] = []
    size = first = 0
    for start, run in runs:
        if size >= PAGE_BYTES:
            break
        page.append(run)
        size, first = size + len(msgspec.json.encode(run)), start
    else:
        first = 0
    return m.Recalled(first, [event for run in reversed(page) for event in run])


def fits_a_page(view: View[Any], since: int) -> bool:
    """Whether the events from number `since` on may be sent at once."""
    size, end = 0, len(view.events)
    for start in range(since, end - _RUN, _RUN):
        size += len(msgspec.json.encode(_to_wire(view, start, start + _RUN)))
        if size >= PAGE_BYTES:
            return False
    return True


def latest_excerpt(view: View[Any]) -> m.Excerpt:
    first = _page(_runs(view, len(view.events))).first_event
    # A deal's account needs the line before it, and the last deal's may lie outside the page too.
    lines = list(islice(_score_lines(view, first), 3))
    last_two = [line for _, run in reversed(lines[:2]) for line in run]
    scores = m.Recalled(lines[1][0] if len(lines) > 2 else 0, last_two)
    return m.Excerpt(**asdict(draw_scene(view, first)), first_event=first, earlier_scores=scores)


def recall(view: View[Any], request: m.Recall) -> m.Recalled:
    if request.before > len(view.events):
        raise Refused(
            f"There is no event {request.before:,}: you have seen {len(view.events):,}.", 409
        )
    return _page((_score_lines if request.scores else _runs)(view, request.before))
