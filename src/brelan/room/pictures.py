"""What a visitor is shown: the company at a table, and the frames of its match."""

from collections.abc import Callable, Collection
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from brelan.bots.patience.help import can_help
from brelan.kernel import Game, View
from brelan.kernel.events import DealEnded
from brelan.kernel.options import spell
from brelan.kernel.state import State
from brelan.records.proof import commitment_to
from brelan.room import paging
from brelan.room.messages import Advance, Reset, Said, encode
from brelan.room.sheet import Sheet, Stage, Standing
from brelan.scene.drawing import draw_scene


class SeatPicture(Struct, frozen=True):
    name: str  # Empty if the seat is free.
    human: bool
    bot: bool  # With `human`, a bot is minding it.
    absent: bool
    host: bool
    side: int


class Fairness(Struct, frozen=True):
    commitment: str
    contributions: list[str]
    yours: str | None
    secret: str | None  # When the match is over, and not before.


class Company(Said, frozen=True, kw_only=True):
    """Who is at a table, and on what terms."""

    game: str
    title: str
    stage: Stage
    shared: bool
    you: int | None
    host: bool
    seats: list[SeatPicture]
    spectators: int
    options: dict[str, str]
    level: str
    clock: int | None
    undo: bool
    coach: bool
    learn: bool
    solvable: bool  # Whether the coach can say if this may still be won.
    winnable: bool
    fairness: Fairness | None  # None where the deal was chosen.
    standings: list[Standing]
    rematch: str | None
    trouble: str | None


def can_undo(game: Game[Any]) -> bool:
    return game.template == "patience" and game.players == 1


def company(
    sheet: Sheet, game: Game[Any], player: str, present: Collection[str], trouble: str | None
) -> Company:
    fairness = Fairness(
        commitment_to(sheet.secret),
        list(sheet.contributions.values()),
        sheet.contributions.get(player),
        sheet.secret if sheet.stage == "over" else None,
    )
    seats = [
        SeatPicture(
            seat.name,
            human=seat.player is not None,
            bot=seat.bot,
            absent=seat.player is not None and seat.player not in present,
            host=seat.player == sheet.host,
            side=game.side(number),
        )
        for number, seat in enumerate(sheet.seats)
    ]
    return Company(
        game=sheet.game,
        title=sheet.title,
        stage=sheet.stage,
        shared=sheet.shared,
        you=sheet.seat_of(player),
        host=player == sheet.host,
        seats=seats,
        spectators=sum(sheet.seat_of(other) is None for other in present),
        options={name: spell(value) for name, value in asdict(game.options).items()},
        level=sheet.level,
        clock=sheet.clock,
        undo=can_undo(game),
        coach=sheet.coach,
        learn=sheet.learn,
        solvable=game.template == "patience" and can_help(game),
        winnable=sheet.winnable,
        fairness=fairness if sheet.proof else None,
        standings=sorted(sheet.standings().values(), key=lambda s: (-s.wins, -s.total)),
        rematch=sheet.rematch,
        trouble=trouble,
    )


def frames(
    state: State,
    seat: int | None,
    since: int | None,
    annotate: Callable[[View[Any], int | None], list[str]] = lambda view, since: [],
) -> tuple[list[str], int]:
    """The messages that bring a seat on from event `since`, or from nothing; and its next event.

    More than a page of events is too many to animate, and brings the present scene instead.
    `annotate` gives any messages that go before a view's scene.
    """
    view = state.view(seat)
    if since is not None and not paging.fits_a_page(view, since):
        annotate(view, since)  # What it learns from these events comes with all the rest, below.
        since = None
    if since is None:
        return [*annotate(view, None), encode(Reset(paging.present(view)))], len(view.events)
    texts = []
    if any(type(event) is DealEnded for event in view.events[since:]):
        closing = state.closing_view(seat)
        if closing and len(closing.events) > since:
            texts += [*annotate(closing, since), encode(Advance(draw_scene(closing, since)))]
            since = len(closing.events)
    return [*texts, *annotate(view, since), encode(Advance(draw_scene(view, since)))], len(
        view.events
    )
