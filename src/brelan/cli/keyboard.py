"""Lines from the player, and the signals that end a sitting."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from brelan.cli.output import clean

PROMPT = "> "
MOST_LINE = 1000  # Characters.
_ENDINGS = [signal.Signals[n] for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]


class Interrupted(BaseException):
    def __init__(self, number: int) -> None:
        self.status = 128 + number


def read_line() -> str:
    """The next line, cut at `MOST_LINE`. Raises `EOFError` at the end of input."""
    if sys.stdin.isatty() and sys.stdout.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  It gives `input` editing and a history.
        return input(PROMPT)[:MOST_LINE].strip()
    print(PROMPT, end="", flush=True)
    line = rest = sys.stdin.readline(MOST_LINE)
    if not line:
        raise EOFError
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(MOST_LINE)
    line = line.removeprefix("\ufeff").strip()
    print(clean(line))  # No terminal echoes it, and a transcript should show it.
    return line


def ignore_signals() -> None:
    """Ignore further signals, so that none interrupts the last save."""
    for number in _ENDINGS:
        signal.signal(number, signal.SIG_IGN)


@contextmanager
def signals_interrupting() -> Iterator[None]:
    """Raise `Interrupted` on the first ending signal, unless it is ignored, as by nohup."""

    def interrupt(number: int, frame: object) -> None:
        ignore_signals()
        raise Interrupted(number)

    before = {number: signal.getsignal(number) for number in _ENDINGS}
    try:
        for number, handler in before.items():
            if handler != signal.SIG_IGN:
                signal.signal(number, interrupt)
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
