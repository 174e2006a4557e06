"""A watchdog timer, for a game whose code loops for ever without asking anyone."""

import ctypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

SECONDS = 5.0  # Of processor time, so that a busy machine does not trip it.


class Stuck(BaseException):
    """It is not an `Exception`, so that no rule can catch it by mistake."""

    def __str__(self) -> str:
        return (
            "The game ran on without asking anyone or ending. Look for a loop, or a step that "
            "always returns itself."
        )


class Watchdog:
    """Raises `Stuck` in the watched thread unless it is `reset` in time."""

    def __init__(self) -> None:
        self.reset()

    def reset(self, patience: float = 1) -> None:
        self._patience: float | None = patience  # The watcher reads the clock, which is slow.

    @contextmanager
    def watching(self) -> Iterator[None]:
        done = threading.Event()
        thread = threading.Thread(target=self._watch, args=(threading.get_ident(), done))
        self.reset()
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def _watch(self, watched: int, done: threading.Event) -> None:
        deadline = inf
        while not done.wait(0.2):
            if patience := self._patience:
                self._patience, deadline = None, time.process_time() + SECONDS * patience
            elif time.process_time() > deadline:
                self.reset()
                # Unlike a signal, this works on Windows and outside the main thread.
                interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                interrupt(ctypes.c_ulong(watched), ctypes.py_object(Stuck))
