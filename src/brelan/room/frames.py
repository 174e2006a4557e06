"""Frames: the encoded messages that bring one seat's screen up to date."""

from collections.abc import Callable
from typing import Any

from brelan.kernel import View
from brelan.kernel.events import DealEnded
from brelan.kernel.state import State
from brelan.room import paging
from brelan.room.messages import Advance, Reset, encode
from brelan.scene.drawing import draw_scene


def frames(
    state: State,
    seat: int | None,
    since: int | None,
    annotate: Callable[[View[Any], int | None], list[str]] = lambda view, since: [],
) -> tuple[list[str], int]:
    """The messages for a seat from event `since`, or a reset if None; and the next `since`.

    More than a page of events is too many to animate, so that also gives a reset. `annotate` gives
    any messages that go before a view's scene.
    """
    view = state.view(seat)
    if since is not None and not paging.fits_a_page(view, since):
        annotate(view, since)  # Records their lessons, which the reset below resends.
        since = None
    if since is None:
        return [*annotate(view, None), encode(Reset(paging.latest_excerpt(view)))], len(view.events)
    texts = []
    if any(type(event) is DealEnded for event in view.events[since:]):
        closing = state.closing_view(seat)
        if closing and len(closing.events) > since:
            texts += [*annotate(closing, since), encode(Advance(draw_scene(closing, since)))]
            since = len(closing.events)
    texts += [*annotate(view, since), encode(Advance(draw_scene(view, since)))]
    return texts, len(view.events)
