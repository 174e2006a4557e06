"""The roster message: everything about a table except its cards."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from brelan.bots.patience.help import can_help
from brelan.kernel import Game
from brelan.kernel.options import spell
from brelan.records.proof import commitment_to
from brelan.room.match import Match, Stage, Standing
from brelan.room.messages import ServerMessage


class RosterSeat(Struct, frozen=True):
    name: str  # Empty if the seat is free.
    human: bool
    bot: bool  # With `human`, a bot is playing for that person.
    absent: bool
    host: bool
    side: int


class Fairness(Struct, frozen=True):
    commitment: str
    contributions: list[str]
    yours: str | None
    secret: str | None  # When the match is over, and not before.


class Roster(ServerMessage, frozen=True, kw_only=True, tag="company"):
    """Who is at a table, and its settings, as one player sees them."""

    game: str
    title: str
    stage: Stage
    shared: bool
    you: int | None
    host: bool
    seats: list[RosterSeat]
    spectators: int
    options: dict[str, str]
    level: str
    clock: int | None
    undo: bool
    redo: bool  # Whether there are moves to put back.
    coach: bool
    learn: bool
    solvable: bool  # Whether the coach can say if this may still be won.
    winnable: bool
    fairness: Fairness | None  # None where the deal was chosen.
    standings: list[Standing]
    rematch: str | None
    trouble: str | None


def roster(
    match: Match,
    game: Game[Any],
    player: str,
    present: Collection[str],
    trouble: str | None,
    redo: bool,
) -> Roster:
    fairness = Fairness(
        commitment_to(match.secret),
        list(match.contributions.values()),
        match.contributions.get(player),
        match.secret if match.stage == "over" else None,
    )
    seats = [
        RosterSeat(
            seat.name,
            human=seat.player is not None,
            bot=seat.bot,
            absent=seat.player is not None and seat.player not in present,
            host=seat.player == match.host,
            side=game.side(number),
        )
        for number, seat in enumerate(match.seats)
    ]
    return Roster(
        game=match.game,
        title=match.title,
        stage=match.stage,
        shared=match.shared,
        you=match.seat_of(player),
        host=player == match.host,
        seats=seats,
        spectators=sum(match.seat_of(other) is None for other in present),
        options={name: spell(value) for name, value in asdict(game.options).items()},
        level=match.level,
        clock=match.clock,
        undo=game.can_undo,
        redo=redo,
        coach=match.coach,
        learn=match.learn,
        solvable=can_help(game),
        winnable=match.winnable,
        fairness=fairness if match.proof else None,
        standings=sorted(match.standings().values(), key=lambda s: (-s.wins, -s.total)),
        rematch=match.rematch,
        trouble=trouble,
    )
