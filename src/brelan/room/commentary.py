"""The coach's unprompted notes at one table: a learner's lessons, and what the calls mean."""

from itertools import accumulate
from typing import Any

import msgspec
from msgspec.structs import replace

from brelan.coach import calls
from brelan.coach.lessons import Lesson, Tutor
from brelan.kernel import View
from brelan.room.lobby import html_of
from brelan.room.match import Match
from brelan.room.messages import Notes, encode
from brelan.room.paging import PAGE_BYTES


class Commentary:
    def __init__(self, auction: calls.Auction) -> None:
        self.auction = auction
        self._tutor: Tutor | None = None
        self._given: list[Lesson] = []

    def notes(self, match: Match, view: View[Any], since: int | None) -> list[str]:
        """The encoded `Notes` to send before a view's scene, if there are any."""
        lessons = self._lessons(view, since) if match.learn and view.seat is not None else []
        # With the coach off, the bots must still disclose their system.
        made = self.auction if view.ask else ()
        made = tuple(c for c in made if c.meaning and (match.coach or match.seats[c.seat].bot))
        meanings = calls.on_offer(view) if match.coach else {}
        if not (lessons or made or meanings):
            return []
        shown = [replace(lesson, rules=html_of(lesson.rules)) for lesson in lessons]
        sizes = accumulate(len(msgspec.json.encode(lesson)) for lesson in reversed(shown))
        too_many = sum(size > PAGE_BYTES for size in sizes)
        return [encode(Notes(shown[too_many:], made, meanings))]

    def _lessons(self, view: View[Any], since: int | None) -> list[Lesson]:
        if self._tutor is None:
            self._tutor = Tutor(view.game)
            self._given = self._tutor.opening() + self._tutor.lessons(view, 0)
            return self._given
        fresh = self._tutor.lessons(view, len(view.events) if since is None else since)
        self._given += fresh
        # A reset resends every lesson, since the browser may have just loaded.
        return self._given if since is None else fresh
