"""Pictures that a game may add beside its cards: a listing, a scoreboard, a race."""

from typing import Literal, TypeAlias

from msgspec import Struct

Tone: TypeAlias = Literal["", "red", "blue", "green", "gold", "grey"]


class Listing(Struct, frozen=True, tag="listing"):
    """A small table of text: an auction, a bookie's book. `rules` are the rows to underline."""

    title: str
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    rules: tuple[int, ...] = ()


class Bead(Struct, frozen=True):
    row: int
    column: int
    tone: Tone
    text: str = ""


class Road(Struct, frozen=True, tag="road"):
    """A baccarat scoreboard of six rows: solid beads, or hollow rings."""

    title: str
    beads: tuple[Bead, ...]
    hollow: bool = False


class Runner(Struct, frozen=True):
    name: str
    progress: float  # 0 at the start, 1 past the post.
    note: str = ""
    tone: Tone = ""


class Track(Struct, frozen=True, tag="track"):
    """A race, one lane to a runner."""

    title: str
    runners: tuple[Runner, ...]


Widget: TypeAlias = Listing | Road | Track
