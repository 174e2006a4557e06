"""Verifying a record: making its moves again, and comparing all that playback would show.

Wording may improve from release to release, so sentences are not compared. A verified record is
shown as the rules word it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict, replace

from brelan.kernel import events as ev
from brelan.kernel import told
from brelan.kernel.errors import BadRecord, IllegalMove, quote
from brelan.kernel.scene import Outcome
from brelan.kernel.words import count

if TYPE_CHECKING:
    from brelan.kernel.record import Record
    from brelan.kernel.state import State

UNPROVED = "(Not proved) "
Note: TypeAlias = tuple[int, told.Say]  # With the number of the rules' event that it goes before.


class Difference(Struct, frozen=True):
    move: int | None  # 0 is the first deal, and None the end.
    recorded: str
    replayed: str


class Verified(Struct, frozen=True):
    """A record that agrees with the rules."""

    recorded: "Record"
    replayed: "Record"
    state: "State"
    notes: tuple[Note, ...]  # Sentences that only the record has.
    reworded: int  # How many of the rules' sentences the record lacks, or words otherwise.

    def shown(self) -> "Record":
        """The match for playback: in the rules' words, with the record's own notes marked."""
        marked = [(at, told.Say(UNPROVED + note.text)) for at, note in self.notes]
        was = self.recorded
        return replace(self.replayed.with_details_of(was, marked), proof=was.proof)

    def summary(self) -> str:
        """What has been proved, and what has not."""
        record = self.recorded
        shuffles = sum(isinstance(event, told.Shuffle) for event in record.events)
        stacked = " and its stacked deck" * bool(record.deck)
        text = (
            f"Verified {count(len(record.moves), 'move')} and {count(shuffles, 'shuffle')}. The "
            f"cards follow from the record's seed{stacked}, every move was legal, and every card, "
            "amount, account and winner is as the rules give it. Names are not proved."
        )
        if self.reworded:
            text += (
                f" The record words {count(self.reworded, 'sentence')} otherwise than the rules;"
                " the rules' wording is shown."
            )
        if self.notes:
            text += f" It adds {count(len(self.notes), 'note')}, marked as not proved."
        if record.proof is None:
            return f"{text}\nIt has no proof of fair dealing, so its seed may have been chosen."
        numbers = count(len(record.proof.contributions), "browser's number", "browsers' numbers")
        return (
            f"{text}\nThe seed comes from {numbers} and a secret whose hash is "
            f"{record.proof.commitment}. That should be the hash that the table showed before play."
        )


def verify(record: "Record") -> Verified:
    """Raises `BadRecord`, naming the first thing that differs."""
    state, refusal = record.start(), ""
    for move in record.moves:
        try:
            state.apply(move)
        except IllegalMove as error:
            refusal = str(error)
            break
    replayed = state.record()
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
    notes, reworded = _compare_wording(record.events, replayed.events)
    return Verified(record, replayed, state, notes, reworded + (record.outcome != replayed.outcome))


def first_difference(
    recorded: Iterable[told.Told], replayed: Iterable[told.Told]
) -> Difference | None:
    """Where two runs of events first differ in a move, a card, a payment or a score."""
    moves = 0
    for then, now in zip_longest(_substance(recorded), _substance(replayed)):
        moves += isinstance(then, told.Act) or isinstance(now, told.Act)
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


def _account_difference(record: "Record", replayed: "Record", state: "State") -> Difference | None:
    if _ends(record.events) == _ends(replayed.events):
        return None
    # An account is totalled by reason, so it must be added up again under the record's wording.
    reasons = (event.why for event in record.events if isinstance(event, told.Pay | told.Score))
    events = [
        replace(event, why=next(reasons)) if isinstance(event, ev.Paid | ev.Scored) else event
        for event in state.events()
    ]
    if record.version == 1:  # It charged chips left on the table to the deal that put them there.
        events = [replace(e, on_table=()) if isinstance(e, ev.DealEnded) else e for e in events]
    due = _ends(told.tell(state.game, events))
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


def _layout_difference(record: "Record", replayed: "Record") -> Difference | None:
    """Playback starts from these, and takes from them whose cards and chips are whose."""

    def facts(source: "Record") -> dict[str, object]:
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


def _compare_wording(
    recorded: Sequence[told.Told], replayed: Sequence[told.Told]
) -> tuple[tuple[Note, ...], int]:
    """The sentences that the record adds, and a count of those that it words otherwise."""
    notes: list[Note] = []
    reworded = at = 0
    for (said, then), (due, now) in zip(_by_event(recorded), _by_event(replayed), strict=True):
        reworded += sum(say not in said for say in due)
        reworded += then != now and not isinstance(now, told.End)
        if len(said) > len(due):
            before = 0
            for say in said:
                if say in due[before:]:
                    before = due.index(say, before) + 1
                else:
                    notes.append((at + before, say))
        at += len(due) + 1
    return tuple(notes), reworded


def _by_event(events: Iterable[told.Told]) -> Iterator[tuple[list[told.Say], told.Told | None]]:
    """Each event with the sentences before it; and last, any that close the run."""
    said: list[told.Say] = []
    for event in events:
        if isinstance(event, told.Say):
            said.append(event)
        else:
            yield said, event
            said = []
    yield said, None


def _ends(events: Iterable[told.Told]) -> list[tuple[int, told.End]]:
    """Each line of the score sheet, with the number of the move that led to it."""
    ends, moves = [], 0
    for event in events:
        moves += isinstance(event, told.Act)
        if isinstance(event, told.End):
            ends.append((moves, event))
    return ends


def _substance(events: Iterable[told.Told]) -> Iterator[told.Told]:
    """Events without their wording."""
    for event in events:
        match event:
            case told.Move():
                yield replace(event, text="")
            case told.Pay() | told.Score():
                yield replace(event, why="")
            case told.End():
                yield replace(event, account=(), left=())
            case told.Say():
                pass
            case _:
                yield event


def _describe(event: told.Told | None) -> str:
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


def _mismatch(record: "Record", replayed: "Record", move: int | None, what: str) -> BadRecord:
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
