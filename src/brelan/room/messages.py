"""What browsers and the room say to each other: JSON, with a `type` on a socket."""

import hashlib
import re
import unicodedata
from typing import Annotated, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct

from brelan.bots.patience import help as patience_help
from brelan.coach import hints, review
from brelan.coach.calls import Auction
from brelan.coach.lessons import Lesson
from brelan.kernel.errors import quote
from brelan.records.proof import Hex256
from brelan.room.names import is_visible
from brelan.room.refusals import Refused
from brelan.scene.drawing import Scene
from brelan.scene.wire_events import WireEvent

T = TypeVar("T")

MOST_NAME = 20
MOST_CHAT = 300
MOST_BATCH = 128

Short: TypeAlias = Annotated[str, Meta(max_length=200)]
SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, le=99)]
OptionValues: TypeAlias = dict[str, str | bool | int | float | list[int | float] | None]


class NewTable(Struct, frozen=True, forbid_unknown_fields=True):
    """A table against bots, or with `shared` one that others can join."""

    game: Short
    name: str
    players: int | None = None
    options: OptionValues = {}
    level: Short = "steady"
    shared: bool = False
    seat: SeatNumber = 0
    seed: int | None = None
    deck: str | None = None
    learn: bool = False
    winnable: bool = False


class _Asked(Struct, frozen=True, forbid_unknown_fields=True, tag=str.lower):
    pass


class Hello(_Asked, frozen=True):
    token: str


class Ping(_Asked, frozen=True):
    pass


class Play(_Asked, frozen=True):
    moves: Annotated[list[Short], Meta(min_length=1, max_length=MOST_BATCH)]
    number: int


class Explain(_Asked, frozen=True):
    cards: Annotated[str, Meta(max_length=1000)]
    source: Short
    target: Short | None = None


class Undo(_Asked, frozen=True):
    number: int


class Recall(_Asked, frozen=True):
    """A page of the events before number `before`; with `scores`, only the score sheet's lines."""

    before: Annotated[int, Meta(ge=0)]
    scores: bool = False


class Chat(_Asked, frozen=True):
    text: str
    name: str = ""  # A spectator's.


class Again(_Asked, frozen=True):
    pass


class Sit(_Asked, frozen=True):
    """Take a free seat, or a bot's; or move to it."""

    seat: SeatNumber
    name: str


class Contribute(_Asked, frozen=True):
    randomness: Hex256


class Arrange(_Asked, frozen=True):
    """Before the start, put a bot in a seat, or clear it."""

    seat: SeatNumber
    bot: bool


class Swap(_Asked, frozen=True):
    seat: SeatNumber
    other: SeatNumber


class Rules(_Asked, frozen=True):
    players: int
    options: OptionValues
    level: Short


class Clock(_Asked, frozen=True):
    seconds: Annotated[int, Meta(ge=5, le=3600)] | None


class Coach(_Asked, frozen=True):
    """Before the start, allow or forbid hints."""

    on: bool


class Hint(_Asked, frozen=True):
    number: int


class Outlook(_Asked, frozen=True):
    """Can this patience still be won?"""

    number: int


class Review(_Asked, frozen=True):
    pass


class Start(_Asked, frozen=True):
    """Bots take the seats that are still free."""


class Mind(_Asked, frozen=True):
    """Hand a player's seat to a bot, or take it back."""

    seat: SeatNumber
    bot: bool


class Ready(_Asked, frozen=True):
    """Ask for the cue of a race, having shown every move before `number`. None takes that back."""

    number: int | None


class Answer(_Asked, frozen=True):
    """A call, or with no verb a pass, `ms` after showing the cue that led to move `number`."""

    number: int
    verb: Short | None
    ms: Annotated[int, Meta(ge=0, le=10**9)]


class Echo(_Asked, frozen=True):
    """Sent at once for each `Probe`."""


Racing: TypeAlias = Ready | Answer | Echo
SheetChange: TypeAlias = Sit | Contribute | Arrange | Swap | Rules | Clock | Coach | Start | Mind
Question: TypeAlias = Hint | Outlook | Review
Request: TypeAlias = (
    Hello | Ping | Play | Explain | Undo | Recall | Chat | Again | SheetChange | Racing | Question
)


class Said(Struct, frozen=True, tag=str.lower):
    """What the room says."""


class Recalled(Said, frozen=True):
    first_event: int  # Pass it as `before` for the page before; 0 if there is none.
    events: list[WireEvent]


class Excerpt(Scene, frozen=True, kw_only=True):
    """A scene whose events are the match's latest, from number `first_event` on."""

    first_event: int
    earlier_scores: Recalled  # The two lines of the score sheet that come before those.


class Reset(Said, frozen=True):
    scene: Excerpt


class Advance(Said, frozen=True):
    """It also acknowledges a move, which is stored by now."""

    scene: Scene


class Refusal(Said, frozen=True):
    text: str
    about: str  # The type of the request.


class Closed(Said, frozen=True):
    """The last message on a connection. With `retry`, another may do better."""

    text: str
    retry: bool
    kept: bool = False  # The table will not open, but its record may still be had.


class Pong(Said, frozen=True):
    pass


class Probe(Said, frozen=True):
    """It measures a racer's round trip."""


class Awaited(Said, frozen=True):
    """The seats that are not yet ready for a race."""

    seats: list[int]


class Countdown(Said, frozen=True):
    seat: int
    seconds: float | None


class Hinted(Said, frozen=True):
    number: int
    hint: hints.Hint


class Foreseen(Said, frozen=True):
    number: int
    outlook: patience_help.Outlook


class Reviewing(Said, frozen=True):
    done: int
    total: int


class Reviewed(Said, frozen=True):
    review: review.Review


class Notes(Said, frozen=True):
    """What the coach adds to the scene that follows. A lesson's `rules` are HTML here."""

    lessons: list[Lesson]
    calls: Auction
    meanings: dict[str, str]  # Of the calls on offer, by move.


class Line(Struct, frozen=True):
    name: str
    text: str
    watching: bool = False


class Lines(Said, frozen=True):
    lines: list[Line]


def encode(message: Said) -> str:
    return msgspec.json.encode(message).decode()


def decode(decoder: msgspec.json.Decoder[T], data: str | bytes) -> T:
    try:
        return decoder.decode(data)
    except RecursionError:
        raise Refused("The message is nested too deeply: the limit is three levels.") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refused(f"The message is not understood: {quote(str(error), 200)}.") from None


def player_of(token: str) -> str:
    """Who holds a token. The room keeps only this hash, so nothing it stores can take a seat."""
    if not re.fullmatch(r"[0-9a-f]{64}", token):
        raise Refused("This needs the browser's token: 64 random hexadecimal digits.", 401)
    return hashlib.sha256(token.encode()).hexdigest()


def plain(text: str, what: str, most: int) -> str:
    """A user's words on one line, without characters that steer a terminal or reverse a line."""
    joiners = "\u200c\u200d"  # Emoji and some scripts need them.
    kept = (
        letter
        for letter in unicodedata.normalize("NFC", " ".join(text.split()))
        if letter in joiners or unicodedata.category(letter) not in ("Cc", "Cf")
    )
    text = "".join(kept).strip(f" {joiners}")
    if not 1 <= len(text) <= most:
        raise Refused(f"{what} takes 1 to {most} characters, not {len(text):,}.")
    if not is_visible(text):
        raise Refused(f"{what} needs at least one character that can be seen.")
    return text
