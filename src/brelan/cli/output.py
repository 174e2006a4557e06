"""The standard streams: safe text, any locale, and a reader that may go away."""

import codecs
import io
import os
import re
import sys
import unicodedata
from typing import TYPE_CHECKING, TextIO

import msgspec

if TYPE_CHECKING:
    from rich.console import Console

BAD_INPUT = 2  # The exit status.
_MOST_COMPLAINT = 1000  # Characters in a line.
_WIDEST = 100  # Columns. Longer lines are hard to read.
# Controls, line and paragraph separators, the marks that reorder text, and lone surrogates.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)
# One character for one, so that columns stay in line.
_PLAIN = dict(zip("♣♦♥♠▒█●○·•–—−‘’“”…×→▸─━│▌", "CDHS##*o-*---''\"\".x>>-=||", strict=True))


def clean(text: str) -> str:
    """Untrusted text, with the characters that a terminal would obey replaced."""
    return _UNSAFE.sub("?", text)


def _plain(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    bare = unicodedata.normalize("NFKD", letter)[0]
    return _PLAIN.get(letter, bare if bare.isascii() else "?"), error.start + 1


def prepare_streams() -> None:
    """Write `QS` where the locale has no `Q♠`, and take any bytes that are typed."""
    codecs.register_error("brelan-plain", _plain)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # It was closed before we started.
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if mode == "r" else "brelan-plain")


def console() -> "Console":
    """Prints strings as they are. In a pipe it is 80 columns wide, unless COLUMNS is set."""
    from rich.console import Console

    sized = sys.stdout.isatty() or "COLUMNS" in os.environ
    return Console(markup=False, emoji=False, highlight=False, width=None if sized else 80)


def width(console: "Console") -> int:
    return min(console.width, _WIDEST)


def print_json(value: object) -> None:
    """One JSON value, in ASCII so that it is the same in every locale. Fractions become text."""
    import json

    print(json.dumps(msgspec.to_builtins(value, enc_hook=str), indent=2))


def complain(*lines: str) -> None:
    for line in lines:
        cut = line[:_MOST_COMPLAINT] + "…" * (len(line) > _MOST_COMPLAINT)
        try:
            print(clean(cut), file=sys.stderr, flush=True)
        except OSError:  # Nobody is reading, but the exit status must still tell.
            abandon(sys.stderr)


def abandon(stream: TextIO | None = None) -> None:
    """Redirect a broken stream to the null device, or the flush at exit would fail too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), (stream or sys.stdout).fileno())
