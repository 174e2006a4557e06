"""Comparing a record with what the rules give for its moves.

Wording may improve from release to release, so sentences are not compared.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict, replace

from brelan.kernel import events as ev
from brelan.kernel.errors import BadRecord, quote
from brelan.kernel.state import State
from brelan.records.format import Contents
from brelan.scene import wire_events as wire
from brelan.scene.drawing import Outcome

Note: TypeAlias = tuple[int, wire.Say]  # With the number of the rules' event that it goes before.


class Difference(Struct, frozen=True):
    move: int | None  # 0 is the first deal, and None the end.
    recorded: str
    replayed: str


def compare(record: Contents, replayed: Contents, state: State, refusal: str) -> None:
    """Raise `BadRecord`, naming what differs first. A `refusal` is why the replay stopped short."""
    found = first_difference(record.events, replayed.events)
    if refusal and (found is None or (found.move or 0) > state.move_number):
        raise _mismatch(record, replayed, state.move_number + 1, refusal)
    found = (
        found
        or _account_difference(record, replayed, state)
        or outcome_difference(record.outcome, replayed.outcome)
        or _layout_difference(record, replayed)
    )
    if found:
        what = f"The record has {found.recorded}, where the rules give {found.replayed}."
        raise _mismatch(record, replayed, found.move, what)


def first_difference(
    recorded: Iterable[wire.WireEvent], replayed: Iterable[wire.WireEvent]
) -> Difference | None:
    """Where two runs of events first differ in a move, a card, a payment or a score."""
    moves = 0
    for then, now in zip_longest(_substance(recorded), _substance(replayed)):
        moves += isinstance(then, wire.Act) or isinstance(now, wire.Act)
        if then != now:
            return Difference(moves, _describe(then), _describe(now))
    return None


def outcome_difference(then: Outcome | None, now: Outcome | None) -> Difference | None:
    if then is None or now is None:
        stages = ("a result" if outcome else "no result" for outcome in (then, now))
        return None if then is now else Difference(None, *stages)
    for name in ("results", "winners"):
        if (stated := getattr(then, name)) != (true := getattr(now, name)):
            return Difference(None, f"the {name} {_brief(list(stated))}", _brief(list(true)))
    seats, figures = re.compile(r"@\d+"), re.compile(r"(?<![@\d])\d+(?:,\d{3})*")
    same_seats = seats.findall(then.verdict) == seats.findall(now.verdict)
    if same_seats and {*figures.findall(then.verdict)} <= {*figures.findall(now.verdict)}:
        return None
    return Difference(None, f"the verdict {_brief(then.verdict)}", _brief(now.verdict))


def _account_difference(record: Contents, replayed: Contents, state: State) -> Difference | None:
    if _ends(record.events) == _ends(replayed.events):
        return None
    # An account is totalled by reason, so it must be added up again under the record's wording.
    reasons = (event.why for event in record.events if isinstance(event, wire.Pay | wire.Score))
    events = [
        replace(event, why=next(reasons)) if isinstance(event, ev.Paid | ev.Scored) else event
        for event in state.events()
    ]
    if record.version == 1:  # It charged chips left on the table to the deal that put them there.
        events = [replace(e, on_table=()) if isinstance(e, ev.DealEnded) else e for e in events]
    due = _ends(wire.to_wire(state.game, events))
    for (move, then), (_, now) in zip(_ends(record.events), due, strict=True):
        if then.left != now.left:
            stated = f"{_brief(dict(then.left))} left on the table after deal {then.deal}"
            return Difference(move, stated, _brief(dict(now.left)))
        if sorted(then.account) != sorted(now.account):
            stated, true = (
                _brief([line for line in one.account if line not in other.account])
                for one, other in ((then, now), (now, then))
            )
            return Difference(move, f"{stated} in the account of deal {then.deal}", true)
    return None


def _layout_difference(record: Contents, replayed: Contents) -> Difference | None:
    """Playback starts from these, and takes from them whose cards and chips are whose."""

    def facts(source: Contents) -> dict[str, object]:
        found = {name: getattr(source.setting, name) for name in ("counts", "sides", "stack")}
        for zone in source.zones:
            found |= {f"{zone.id} owner": zone.owner, f"{zone.id} cards": zone.cards}
        for held in source.accounts:
            found |= {f"{held.id} holder": held.owner, f"{held.id} amount": held.amount}
        return found

    true = facts(replayed)
    for name, stated in facts(record).items():
        if true.get(name, stated) != stated:
            return Difference(0, f"{_brief(stated)} as its {quote(name)}", _brief(true[name]))
    return None


def compare_wording(
    recorded: Sequence[wire.WireEvent], replayed: Sequence[wire.WireEvent]
) -> tuple[tuple[Note, ...], int]:
    """The sentences that the record adds, and a count of those that it words otherwise."""
    notes: list[Note] = []
    reworded = at = 0
    for (said, then), (due, now) in zip(_by_event(recorded), _by_event(replayed), strict=True):
        reworded += sum(say not in said for say in due)
        reworded += then != now and not isinstance(now, wire.End)
        if len(said) > len(due):
            before = 0
            for say in said:
                if say in due[before:]:
                    before = due.index(say, before) + 1
                else:
                    notes.append((at + before, say))
        at += len(due) + 1
    return tuple(notes), reworded


def _by_event(
    events: Iterable[wire.WireEvent],
) -> Iterator[tuple[list[wire.Say], wire.WireEvent | None]]:
    """Each event with the sentences before it; and last, any that close the run."""
    said: list[wire.Say] = []
    for event in events:
        if isinstance(event, wire.Say):
            said.append(event)
        else:
            yield said, event
            said = []
    yield said, None


def _ends(events: Iterable[wire.WireEvent]) -> list[tuple[int, wire.End]]:
    """Each line of the score sheet, with the number of the move that led to it."""
    ends, moves = [], 0
    for event in events:
        moves += isinstance(event, wire.Act)
        if isinstance(event, wire.End):
            ends.append((moves, event))
    return ends


def _substance(events: Iterable[wire.WireEvent]) -> Iterator[wire.WireEvent]:
    """Events without their wording."""
    for event in events:
        match event:
            case wire.Move():
                yield replace(event, text="")
            case wire.Pay() | wire.Score():
                yield replace(event, why="")
            case wire.End():
                yield replace(event, account=(), left=())
            case wire.Say():
                pass
            case _:
                yield event


def _describe(event: wire.WireEvent | None) -> str:
    if event is None:
        return "nothing more"
    fields: dict[str, Any] = asdict(event)
    shown = (
        f"{name} {_brief(' '.join(card or '??' for card in value) if name == 'cards' else value)}"
        for name, value in fields.items()
        if value not in ("", (), None) and value is not False
    )
    return f"the event {type(event).__name__.lower()} ({', '.join(shown)})"


def _brief(value: object) -> str:
    return quote(value, 160)


def _mismatch(record: Contents, replayed: Contents, move: int | None, what: str) -> BadRecord:
    where = {0: "the first deal", None: "the end"}.get(move, f"move {move}")
    if move and move <= len(record.moves):
        where += f" ({quote(record.moves[move - 1])})"
    cause = "The record has been damaged or changed."
    if record.revision != replayed.revision:
        cause = (
            "Either the record has been damaged or changed, or the rules have: it was played under "
            f"revision {record.revision}, and these are revision {replayed.revision}. "
            "It can still be played back."
        )
    return BadRecord(f"The record and the rules part at {where}. {what} {cause}")
