"""Small pieces of English for sentences in the log.

A sentence names seat 2 as `@2`, so that each reader can be told "you" or a player's name.
Sentences are in the past tense, where "you" and a name take the same verb.
"""

import re
from collections.abc import Iterable, Sequence

_SEAT = re.compile(r"@(\d{1,2})('s)?")


def count(number: int, noun: str, plural: str = "") -> str:
    """`1 trick`, `3 tricks`."""
    return f"{number:,} {noun if abs(number) == 1 else plural or noun + 's'}"


def listing(items: Iterable[object], joint: str = "and") -> str:
    """`a, b and c`."""
    *rest, last = [str(item) for item in items] or [""]
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def who(seats: Iterable[int]) -> str:
    """Several seats as the subject of a sentence."""
    return listing(f"@{seat}" for seat in seats)


def sentence_case(text: str) -> str:
    """Capitalise the first letter and leave the rest alone."""
    return text[:1].upper() + text[1:]


def with_names(text: str, names: Sequence[str], you: int | None = None) -> str:
    """Put the players' names into a sentence, as read by the seat `you`."""

    def name(match: re.Match[str]) -> str:
        seat, owns = int(match[1]), match[2] or ""
        if seat != you:
            return names[seat] + owns if seat < len(names) else match[0]
        word = "your" if owns else "you"
        opens = match.start() == 0 or text[: match.start()].endswith((". ", "! ", "? "))
        return word.capitalize() if opens else word

    return _SEAT.sub(name, text)
