"""Who may change a sheet, and how. Each function gives a new sheet, or refuses."""

from collections.abc import Collection, Sequence
from itertools import count
from typing import Any

from msgspec.structs import asdict, replace

from brelan.bots import bot
from brelan.coach.lessons import GENTLE_BOTS
from brelan.games import catalogue
from brelan.kernel import Game, listing
from brelan.kernel.errors import quote
from brelan.room import messages as m
from brelan.room.names import name_key
from brelan.room.refusals import Refused
from brelan.room.sheet import Seat, Sheet

TREES = (
    "Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Ginkgo", "Hornbeam", "Ironwood", "Juniper",
    "Kapok", "Larch", "Maple", "Nutmeg", "Oak", "Pine", "Quince", "Redwood", "Spruce", "Teak",
    "Walnut", "Yew", "Acacia", "Beech", "Chestnut", "Cypress", "Poplar", "Sycamore",
)  # fmt: skip


def new_sheet(asked: m.NewTable, host: str) -> Sheet:
    game = catalogue.set_up(asked.game, asked.players, asked.options)
    if asked.shared and (asked.learn or asked.winnable):
        raise Refused("Lessons and winnable deals are only for a table of your own.", 403)
    if asked.winnable and (asked.seed is not None or asked.deck is not None):
        raise Refused("A winnable deal is chosen for you, so it takes no seed and no stacked deck.")
    if asked.learn and game.untimed:  # Nobody can read a lesson against the clock.
        game = catalogue.set_up(asked.game, asked.players, {**asked.options, **game.untimed})
    if asked.seed is not None or asked.deck is not None:
        if asked.shared:
            raise Refused("A table that others can join takes no seed and no stacked deck.", 403)
        game.new_state(asked.seed, asked.deck)  # To refuse a bad one now.
    seats = [Seat()] * game.players
    seats[_check_seat(seats, asked.seat)] = Seat(m.plain(asked.name, "A name", m.MOST_NAME), host)
    return Sheet(
        **_rules(game, GENTLE_BOTS if asked.learn else asked.level),
        learn=asked.learn,
        host=host,
        shared=asked.shared,
        seats=tuple(seats) if asked.shared else _with_bots(seats),
        seed=None if asked.seed is None else str(asked.seed),
        deck=asked.deck,
    )


def rematch(sheet: Sheet) -> Sheet:
    """The same players in the same seats, with a new secret and the score carried on."""
    return Sheet(
        **_rules(sheet.set_up(), sheet.level),
        host=sheet.host,
        shared=sheet.shared,
        seats=tuple(replace(seat, bot=seat.player is None) for seat in sheet.seats),
        clock=sheet.clock,
        coach=sheet.coach,
        earlier=sheet.standings(),
    )


def change(sheet: Sheet, asked: m.SheetChange, player: str, present: Collection[str]) -> Sheet:
    """The sheet after a player's request. `present` are the players now connected."""
    match asked:
        case m.Mind():
            return _mind(sheet, asked, player, present)
        case m.Clock():
            _host_only(sheet, player, "set the turn clock")
            return replace(sheet, clock=asked.seconds)
    if sheet.stage != "waiting":
        raise Refused("The match has begun, so its seats and house rules are settled.", 409)
    match asked:
        case m.Sit():
            return _sit(sheet, asked, player)
        case m.Contribute():
            if player not in sheet.members:
                raise Refused("Only the players add to the shuffle.", 403)
            if player in sheet.contributions:  # From another tab, say. The first stands.
                return sheet
            return replace(sheet, contributions={**sheet.contributions, player: asked.randomness})
        case m.Arrange():
            seats = list(sheet.seats)
            if asked.bot or seats[_check_seat(seats, asked.seat)].player != player:
                _host_only(sheet, player, "seat a bot or clear another's seat")
            seats[_check_seat(seats, asked.seat)] = Seat()
            return _reseat(sheet, _with_bots(seats, [asked.seat]) if asked.bot else seats)
        case m.Swap():
            _host_only(sheet, player, "move the players")
            seats = list(sheet.seats)
            one, other = _check_seat(seats, asked.seat), _check_seat(seats, asked.other)
            seats[one], seats[other] = seats[other], seats[one]
            return _reseat(sheet, seats)
        case m.Rules():
            _host_only(sheet, player, "set the house rules")
            game = catalogue.set_up(sheet.game, asked.players, asked.options)
            seats = _resize(sheet.seats, game.players)
            return replace(_reseat(sheet, seats), **_rules(game, asked.level))
        case m.Coach():
            _host_only(sheet, player, "switch the coach on or off")
            return replace(sheet, coach=asked.on)
        case m.Start():
            _host_only(sheet, player, "start the match")
            silent = sheet.members.intersection(present).difference(sheet.contributions)
            if silent:
                names = [seat.name for seat in sheet.seats if seat.player in silent] or ["the host"]
                raise Refused(f"Still waiting for {listing(names)} to add to the shuffle.", 409)
            return replace(sheet, seats=_with_bots(sheet.seats), stage="playing")


def minded(sheet: Sheet, seat: int, by_bot: bool) -> Sheet:
    seats = list(sheet.seats)
    seats[seat] = replace(seats[seat], bot=by_bot)
    return replace(sheet, seats=tuple(seats))


def _rules(game: Game[Any], level: str) -> dict[str, Any]:
    bot(level, game)  # To refuse an unknown level now.
    return {
        "game": game.id,
        "title": game.name,
        "revision": game.revision,
        "options": asdict(game.options),
        "level": level,
    }


def _host_only(sheet: Sheet, player: str, deed: str) -> None:
    if player != sheet.host:
        raise Refused(f"Only the host may {deed}.", 403)


def _check_seat(seats: Sequence[Seat], number: int) -> int:
    if number >= len(seats):
        raise Refused(f"There is no seat {number}: seats run from 0 to {len(seats) - 1}.")
    return number


def _reseat(sheet: Sheet, seats: Sequence[Seat]) -> Sheet:
    sheet = replace(sheet, seats=tuple(seats))
    members = sheet.members
    kept = {player: number for player, number in sheet.contributions.items() if player in members}
    return replace(sheet, contributions=kept)


def _sit(sheet: Sheet, asked: m.Sit, player: str) -> Sheet:
    name = m.plain(asked.name, "A name", m.MOST_NAME)
    seats = [Seat() if seat.player == player else seat for seat in sheet.seats]
    if seats[_check_seat(seats, asked.seat)].player:
        raise Refused(f"{seats[asked.seat].name} has that seat.", 409)
    seats[asked.seat] = Seat()
    if any(name_key(seat.name) == name_key(name) for seat in seats if seat.name):
        raise Refused(f"Someone here is already called {quote(name)}. Choose another name.", 409)
    seats[asked.seat] = Seat(name, player)
    return _reseat(sheet, seats)


def _mind(sheet: Sheet, asked: m.Mind, player: str, present: Collection[str]) -> Sheet:
    seat = sheet.seats[_check_seat(sheet.seats, asked.seat)]
    if sheet.stage != "playing" or seat.player is None:
        raise Refused("A bot minds only a player's seat, and only during the match.", 409)
    if seat.player != player:
        _host_only(sheet, player, "hand over another's seat")
        if asked.bot and seat.player in present:
            raise Refused(f"{seat.name} is here, so keeps the seat. A turn clock may help.", 409)
    return minded(sheet, asked.seat, asked.bot)


def _with_bots(seats: Sequence[Seat], where: Collection[int] | None = None) -> tuple[Seat, ...]:
    """Put bots in some free seats, or in all."""
    taken = {name_key(seat.name) for seat in seats}
    trees = (f"{tree} {n}" if n > 1 else tree for n in count(1) for tree in TREES)
    names = (name for name in trees if name_key(name) not in taken)
    return tuple(
        Seat(next(names), bot=True) if not seat.name and (where is None or n in where) else seat
        for n, seat in enumerate(seats)
    )


def _resize(seats: Sequence[Seat], size: int) -> list[Seat]:
    """Add seats, or take away free ones and then bots'."""
    seated = sum(seat.player is not None for seat in seats)
    if seated > size:
        raise Refused(f"{seated} players are seated, so the table cannot shrink to {size}.", 409)
    spare = sorted(range(len(seats)), key=lambda n: (bool(seats[n].player), seats[n].bot, -n))
    gone = spare[: max(0, len(seats) - size)]
    kept = [seat for n, seat in enumerate(seats) if n not in gone]
    return kept + [Seat()] * (size - len(kept))
