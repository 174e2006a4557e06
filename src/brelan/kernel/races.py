"""Races: decisions that several seats take at once, against the clock.

The rules have no clock. One move shows the cue; then each racer is asked in turn for a sealed
answer, with its reaction time. `Ask.race` marks those decisions, so that a table can time them.
"""

from msgspec import Struct


class Call(Struct, frozen=True):
    """A timed answer. The move is `<verb> <milliseconds>`."""

    verb: str
    label: str
    key: str  # The letter that makes it.
    hint: str = ""


class Race(Struct, frozen=True):
    """All of it is public. Until it is `open`, the only move is the one that shows the cue."""

    open: bool
    window_ms: int
    calls: dict[int, tuple[Call, ...]]  # Of each seat that races.
    advice: str
    silence: str = "pass"  # The move of a seat that makes no call.
