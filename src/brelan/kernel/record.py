"""Records: a match as versioned JSON. Its events play back without rules; its moves restore it."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from brelan.kernel import told
from brelan.kernel.chance import Chance
from brelan.kernel.errors import BadRecord, BrelanError, quote
from brelan.kernel.events import Event
from brelan.kernel.files import decode_text, write_atomically
from brelan.kernel.layout import (
    AccountPicture,
    Setting,
    ZonePicture,
    picture_account,
    picture_zone,
    setting,
)
from brelan.kernel.notes import Notes, ZoneNote
from brelan.kernel.places import Account, Place, Zone
from brelan.kernel.proof import Proof
from brelan.kernel.scene import Outcome, in_drawing_order
from brelan.kernel.table import Table
from brelan.kernel.verifying import Note, verify

if TYPE_CHECKING:
    from brelan.kernel.game import Game
    from brelan.kernel.state import State

FORMAT = "brelan-record"
VERSION = 2
MOST_BYTES = 64 * 2**20

GameFinder = Callable[[str, int, int, Mapping[str, object]], "Game[Any]"]
_find_game: GameFinder


def find_games_with(finder: GameFinder) -> None:
    """The kernel names no game, so the package tells it how to find one."""
    global _find_game
    _find_game = finder


class _Heading(Struct):
    format: str = ""
    version: int = 0


class Record(Struct, frozen=True, kw_only=True):
    """A match, finished or not. Without a seed it is for playback only."""

    format: str = FORMAT
    version: int = VERSION
    game: str
    revision: int
    players: Annotated[int, Meta(ge=1, le=28)]
    options: dict[str, Any]
    seed: Annotated[str, Meta(pattern=r"^-?[0-9]{1,78}$")] | None  # Text: too long for a double.
    deck: str | None
    proof: Proof | None = None  # Only a match finished in the card room has one.
    names: tuple[str, ...] = ()
    you: int | None = None  # The seat of whoever saved it.
    bots: str | None = None  # The level that the bots played at.
    tags: dict[str, str] = {}  # Where and when it was played, and the like, by PBN's tag names.
    outcome: Outcome | None
    moves: tuple[str, ...]
    setting: Setting
    zones: tuple[ZonePicture, ...]
    accounts: tuple[AccountPicture, ...]
    events: tuple[told.Told, ...]

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record. A failure leaves any earlier file as it was."""
        data = msgspec.json.encode(self) + b"\n"
        try:
            if len(data) > MOST_BYTES:
                raise OSError(0, f"a record holds at most {MOST_BYTES // 2**20} MB")
            write_atomically(Path(path), data)
        except (OSError, ValueError) as error:
            raise BadRecord(f"Cannot save {quote(str(path), 200)}: {_cause(error)}.") from None

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Record":
        name = quote(str(path), 200)
        try:
            with Path(path).open("rb") as file:
                data = file.read(MOST_BYTES + 1)
        except (OSError, ValueError) as error:
            raise BadRecord(f"Cannot read {name}: {_cause(error)}.") from None
        return _decode(data, name)

    @classmethod
    def from_json(cls, data: str | bytes) -> "Record":
        return _decode(data.encode(errors="replace") if isinstance(data, str) else data, "The text")

    def restore(self) -> "State":
        """Run the moves through the rules again, checking all that playback would show."""
        return verify(self).state

    def set_up(self) -> "Game[Any]":
        """The game, under the rules that this match began with."""
        try:
            return _find_game(self.game, self.revision, self.players, self.options)
        except BrelanError as error:
            raise BadRecord(f"This record's game cannot be set up. {error}") from None

    def start(self) -> "State":
        """The match before its first move. A proof of fair dealing, if any, is checked first."""
        if self.seed is None:
            raise BadRecord("This record holds no seed, so it can be played back but not restored.")
        if fault := self._unfair(int(self.seed)):
            raise BadRecord(f"This record fails its proof of fair dealing: {fault}.")
        game = self.set_up()
        try:
            return game.new_state(int(self.seed), self.deck)
        except BrelanError as error:
            raise BadRecord(f"This record's cards cannot be dealt. {error}") from None

    def with_details_of(self, other: "Record", notes: Sequence[Note] = ()) -> "Record":
        """This record, with what the rules cannot know taken from another of the same match."""
        events = list(self.events)
        for at, note in reversed(notes):
            events.insert(at, note)
        details = {name: getattr(other, name) for name in ("names", "you", "bots", "tags")}
        return replace(self, events=tuple(events), **details)

    def _unfair(self, seed: int) -> str | None:
        if self.proof is None:
            return None
        if self.deck is not None:
            return "its deck was stacked"
        if self.outcome is None:
            return "its match does not reach the end"
        return self.proof.fault(seed)


def outline(t: Table, used: Iterable[Place]) -> Record:
    """A record of how a table is laid out, with none of its play."""
    game, notes = t.game, Notes()
    game.describe(t.seen_by(None), notes)
    places = in_drawing_order([*notes.zones, *notes.accounts], used)
    cells = {z: ZoneNote(cell=n.cell, outline=n.outline) for z, n in notes.zones.items() if n.cell}
    return Record(
        game=game.id,
        revision=game.revision,
        players=game.players,
        options=msgspec.json.decode(msgspec.json.encode(asdict(game.options))),
        seed=None,
        deck=None,
        outcome=None,
        moves=(),
        setting=setting(game),
        zones=tuple(picture_zone(z, cells.get(z)) for z in places if isinstance(z, Zone)),
        accounts=tuple(picture_account(a, None) for a in places if isinstance(a, Account)),
        events=(),
    )


def write_up(t: Table, events: Sequence[Event], origin: Chance | None) -> Record:
    """The record of a table and its events. Without the `origin` of its chance, it has no seed."""
    happened = tuple(told.tell(t.game, events))
    return replace(
        outline(t, told.places_in(events)),
        seed=str(origin.seed) if origin else None,
        deck=t.game.pack.text(origin.stacks[0]) if origin and origin.stacks else None,
        outcome=Outcome.of(t) if t.over else None,
        moves=tuple(e.move or "" for e in happened if isinstance(e, told.Act)) if origin else (),
        events=happened,
    )


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def _decode(data: bytes, name: str) -> Record:
    if len(data) > MOST_BYTES:
        raise BadRecord(f"{name} is too large: a record holds at most {MOST_BYTES // 2**20} MB.")
    try:
        text = decode_text(data).strip()
        if not text:
            raise BadRecord(f"{name} is empty, so it holds no record.")
        heading = msgspec.json.decode(text, type=_Heading) if text[0] == "{" else _Heading()
        if heading.format != FORMAT:
            raise BadRecord(f'{name} is not a Brelan record: JSON with "format": "{FORMAT}".')
        if heading.version > VERSION:
            raise BadRecord(
                f"{name} is a newer record, of format version {heading.version}; this Brelan reads "
                f"up to version {VERSION}. Upgrade Brelan to open it."
            )
        if heading.version < 1:
            raise BadRecord(f'{name} is damaged: its "version" must be from 1 to {VERSION}.')
        record = msgspec.json.decode(text, type=Record)
    except UnicodeDecodeError as error:
        if "end of data" in error.reason or "truncated" in error.reason:
            raise BadRecord(f"{name} is cut off: it ends before the record does.") from None
        raise BadRecord(f"{name} is not a Brelan record: it is not UTF-8 text.") from None
    except (msgspec.DecodeError, RecursionError) as error:
        if "truncated" in str(error):
            raise BadRecord(f"{name} is cut off: it ends before the record does.") from None
        raise BadRecord(f"{name} is damaged: {quote(str(error), 200)}.") from None
    if fault := _fault(record):
        raise BadRecord(f"{name} is damaged: {fault}.")
    return record


def _fault(record: Record) -> str | None:
    """What would trip playback, which has no rules to check against."""
    seats = range(record.players)
    per_seat: list[Sequence[object]] = [record.setting.sides, record.names or seats]
    named = [*record.setting.sides, record.you or 0]
    named += [zone.owner or 0 for zone in record.zones] + [a.owner or 0 for a in record.accounts]
    if record.outcome:
        per_seat.append(record.outcome.results)
        named += record.outcome.winners
    places = {place.id for place in record.zones} | {place.id for place in record.accounts}
    for number, event in enumerate(record.events):
        fields = asdict(event)
        named += [fields[key] for key in ("seat", "side", "dealer") if key in fields]
        if any(fields[key] not in places for key in ("source", "target", "zone") if key in fields):
            return f"event {number} names a place that is not on its table"
        if isinstance(event, told.End):
            per_seat.append(event.totals)
            named += [side for side, _, _ in event.account] + [side for side, _ in event.left]
    if any(len(row) != record.players for row in per_seat) or any(s not in seats for s in named):
        return f"its seats do not agree with its {record.players} players"
    return None
