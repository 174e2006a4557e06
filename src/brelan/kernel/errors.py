"""The errors that bad input causes, and the wording they share."""

import unicodedata
from collections.abc import Iterable


class BrelanError(Exception):
    """Base of every error that bad input causes."""


class IllegalMove(BrelanError):
    """A move was refused; the state is as it was."""


class UnknownMove(IllegalMove):
    """The text is nothing like a move on offer, so it may have been meant as something else."""


class BadOption(BrelanError):
    """An unknown game, option or bot level, or a value or player count it does not allow."""


class BadCard(BrelanError):
    """Text that names no card, or cards that the pack cannot supply."""


class BadRecord(BrelanError):
    """A record that cannot be read, written or played again."""


def quote(value: object, most: int = 40) -> str:
    """Show a user's value in a message: cut short, and with control characters escaped."""
    try:
        text = repr(value[: most + 1] if isinstance(value, str) else value)
    except (ValueError, RecursionError):  # Too many digits, or nested too deep.
        return "a value that large"
    return text if len(text) <= most else f"{text[:most]}…"


def fold(text: str) -> str:
    """Reduce a name to what matters in matching it: no case, accents, hyphens or underscores."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join("".join(letters).casefold().replace("-", " ").replace("_", " ").split())


def nearest(word: str, known: Iterable[str]) -> str:
    """A sentence suggesting the closest spelling, with a leading space; or nothing."""
    import difflib  # Only errors need it, and start-up should not.

    spellings = {fold(name): name for name in known}
    close = difflib.get_close_matches(fold(word[:80]), spellings, n=1)
    return f" Did you mean {spellings[close[0]]!r}?" if close else ""
