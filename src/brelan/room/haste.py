"""Who at a table has asked not to wait for its bots."""

from msgspec.structs import replace

from brelan.kernel.state import State
from brelan.room.connection import Connection
from brelan.room.match import Match
from brelan.room.messages import Pace


class Haste:
    """A wish belongs to a connection, so that it ends when its player stops watching."""

    def __init__(self) -> None:
        self._wishes: dict[Connection, Pace] = {}

    def ask(self, connection: Connection, pace: Pace) -> None:
        self._wishes[connection] = pace

    def forget(self, connection: Connection) -> None:
        self._wishes.pop(connection, None)

    def stop_skipping(self, player: str | None) -> None:
        for connection, pace in self._wishes.items():
            if pace.skip and connection.player == player:
                self._wishes[connection] = replace(pace, skip=None)

    def hurries(self, match: Match, state: State) -> bool:
        """Whether bots may move without their pause, which is what hides their thinking time."""
        willing = {
            connection.player
            for connection, pace in self._wishes.items()
            if (pace.instant and not match.shared)
            or pace.skip == "match"
            or (pace.skip == "deal" and pace.deal == state.table.deal_number)
        }
        return bool(willing) and all(seat.player in willing for seat in match.seats if seat.player)
