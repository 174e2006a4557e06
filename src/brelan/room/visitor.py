"""One connection to a table, and the messages waiting to go out on it."""

import asyncio
from collections import deque

from brelan.room.messages import Closed, Said, encode
from brelan.room.refusals import Meter
from brelan.room.settings import Limits


class Visitor:
    """Sending never waits, so a slow browser holds up nobody; too far behind, it is dropped."""

    def __init__(self, address: str | None, limits: Limits) -> None:
        self.address = address
        self.player = ""  # Until it says hello.
        self.next_event = 0
        self.messages, self.chat = Meter(limits.messages), Meter(limits.chat)
        self.questions, self.recalls = Meter(limits.coaching), Meter(limits.recalls)
        self.closing = asyncio.Event()
        self._outbox: deque[str] = deque()
        self._waiting = asyncio.Event()
        self._backlog, self._most = 0, limits.backlog_bytes

    def send(self, message: Said | str) -> None:
        if self.closing.is_set():
            return
        if self._backlog > self._most:
            self._outbox.clear()
            self.close("This connection fell too far behind.", retry=True)
            return
        self._put(message if isinstance(message, str) else encode(message))

    def close(self, why: str, *, retry: bool = False, kept: bool = False) -> None:
        if not self.closing.is_set():
            self._put(encode(Closed(why, retry, kept)))
            self.closing.set()

    async def next_message(self) -> str | None:
        """None once the last has gone."""
        while not self._outbox:
            if self.closing.is_set():
                return None
            self._waiting.clear()
            await self._waiting.wait()
        text = self._outbox.popleft()
        self._backlog -= len(text)
        return text

    def _put(self, text: str) -> None:
        self._outbox.append(text)
        self._backlog += len(text)
        self._waiting.set()
