"""Saying no: the room's errors, and the meters that count towards a limit on rate."""

import time

from brelan.kernel.errors import BrelanError
from brelan.room.settings import Rate

FAULT = "A fault in Brelan stopped that. The server's log has the details."


class Refused(BrelanError):
    """A request that the room turns down, with the HTTP status that fits."""

    def __init__(self, text: str, status: int = 400) -> None:
        super().__init__(text)
        self.status = status


class CannotServe(BrelanError):
    """The room cannot open."""


class Meter:
    """A token bucket."""

    __slots__ = ("_at", "_left", "_rate")

    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._at = rate, rate.burst, time.monotonic()

    def count(self, what: str) -> None:
        """Count one more of `what`, or refuse it."""
        rate, now = self._rate, time.monotonic()
        self._left = min(rate.burst, self._left + (now - self._at) * rate.per_second)
        self._at = now
        if self._left < 1:
            raise Refused(
                f"Too many {what}: the limit is {rate.burst:g} at once, then "
                f"{rate.per_second * 60:,g} a minute. Wait a moment.",
                429,
            )
        self._left -= 1


class AddressMeters:
    """A meter for each address lately heard from."""

    _MOST = 10_000

    def __init__(self, rate: Rate, what: str) -> None:
        self._rate, self._what = rate, what
        self._meters: dict[str, Meter] = {}

    def count(self, address: str | None) -> None:
        """None is the room's own machine, which is not metered."""
        if address is None:
            return
        meter = self._meters.pop(address, Meter(self._rate))
        self._meters[address] = meter
        if len(self._meters) > self._MOST:
            del self._meters[next(iter(self._meters))]
        meter.count(self._what)
