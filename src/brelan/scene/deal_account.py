"""A deal's account: what each side won and lost in it, totalled by reason.

Chips left on the table are not yet lost. Their payment is charged to the deal that settles them.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeAlias

from brelan.kernel.events import DealEnded, Event, Paid, Scored
from brelan.kernel.game import Game

Lines: TypeAlias = Counter[tuple[int, str]]  # Amounts, by side and reason.


def _start(events: Sequence[Event], end: int) -> int:
    return next((n for n in range(end, 0, -1) if isinstance(events[n - 1], DealEnded)), 0)


def account(events: Sequence[Event], end: int) -> Lines:
    """The account of the deal that ends with event number `end`."""
    start = _start(events, end)
    lines: Lines = Counter()
    if start:
        lines.subtract(unsettled(events, start - 1))
    for event in events[start:end]:
        if isinstance(event, Scored):
            lines[event.side, event.why] += event.points
        elif isinstance(event, Paid):
            for place, sign in ((event.source, -1), (event.target, 1)):
                if place.role == "stack" and place.owner is not None:
                    lines[place.owner, event.why] += sign * event.amount
    lines.update(unsettled(events, end))
    return lines


def gainers(game: Game[Any], events: Sequence[Event]) -> list[int]:
    """Who won the deal that has just ended: all who gained chips, or the side that scored best."""
    changes = [0] * game.players
    for (side, _), amount in account(events, len(events) - 1).items():
        changes[side] += -amount if game.counts == "penalties" else amount
    if game.counts == "chips":
        return [seat for seat, change in enumerate(changes) if change > 0]
    changes = [changes[game.side(seat)] for seat in range(game.players)]
    best = max(changes)
    return [seat for seat, change in enumerate(changes) if change == best > min(changes)]


def repeats(events: Sequence[Event], end: int) -> dict[tuple[int, str], int]:
    """The lines of a deal's account that total several equal scores, and how many.

    Single points are left out: they are a tally, which the line's amount already counts.
    """
    scores: dict[tuple[int, str], list[int]] = {}
    for event in events[_start(events, end) : end]:
        if isinstance(event, Scored):
            scores.setdefault((event.side, event.why), []).append(event.points)
    return {
        line: len(each)
        for line, each in scores.items()
        if len(each) > 1 and len(set(each)) == 1 and abs(each[0]) > 1
    }


def unsettled(events: Sequence[Event], end: int) -> Lines:
    """The payments whose chips still lie on the table at the end of a deal.

    The chips in a stake or a pot are taken to be the last that were put there.
    """
    ended = events[end]
    assert isinstance(ended, DealEnded)
    untraced = Counter(dict(ended.on_table))
    lines: Lines = Counter()
    for number in reversed(range(end)):
        if not untraced:
            break
        paid = events[number]
        if not isinstance(paid, Paid) or paid.target not in untraced:
            continue
        amount = min(paid.amount, untraced[paid.target])
        untraced -= Counter({paid.target: amount})
        if paid.source.on_table:
            untraced[paid.source] += amount
        elif paid.source.owner is not None and not paid.penalty:
            lines[paid.source.owner, paid.why] += amount
    return lines
