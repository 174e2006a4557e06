"""Permissions and changes to a match's seats and rules. Each gives a new `Match`, or refuses."""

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
from brelan.room.match import Match, Seat
from brelan.room.names import clean_name, name_key
from brelan.room.refusals import Refused

TREES = (
    "Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Ginkgo", "Hornbeam", "Ironwood", "Juniper",
    "Kapok", "Larch", "Maple", "Nutmeg", "Oak", "Pine", "Quince", "Redwood", "Spruce", "Teak",
    "Walnut", "Yew", "Acacia", "Beech", "Chestnut", "Cypress", "Poplar", "Sycamore",
)  # fmt: skip


def new_match(request: m.NewTable, host: str) -> Match:
    game = catalogue.set_up(request.game, request.players, request.options)
    if request.shared and (request.learn or request.winnable):
        raise Refused("Lessons and winnable deals are only for a table of your own.", 403)
    if request.winnable and (request.seed is not None or request.deck is not None):
        raise Refused("A winnable deal is chosen for you, so it takes no seed and no stacked deck.")
    if request.learn and game.untimed:  # Nobody can read a lesson against the clock.
        game = catalogue.set_up(request.game, request.players, {**request.options, **game.untimed})
    if request.seed is not None or request.deck is not None:
        if request.shared:
            raise Refused("A table that others can join takes no seed and no stacked deck.", 403)
        game.new_state(request.seed, request.deck)  # To refuse a bad one now.
    seats = [Seat()] * game.players
    seats[_check_seat(seats, request.seat)] = Seat(clean_name(request.name), host)
    return Match(
        **_rules(game, GENTLE_BOTS if request.learn else request.level),
        learn=request.learn,
        host=host,
        shared=request.shared,
        seats=tuple(seats) if request.shared else _with_bots(seats),
        seed=None if request.seed is None else str(request.seed),
        deck=request.deck,
    )


def rematch(match: Match) -> Match:
    """The same players in the same seats, with a new secret and the score carried on."""
    return Match(
        **_rules(match.set_up(), match.level),
        host=match.host,
        shared=match.shared,
        seats=tuple(replace(seat, bot=seat.player is None) for seat in match.seats),
        clock=match.clock,
        coach=match.coach,
        earlier=match.standings(),
    )


def change(match: Match, request: m.MatchChange, player: str, present: Collection[str]) -> Match:
    """The match after a player's request. `present` are the players now connected."""
    match request:
        case m.Mind():
            return _hand_over(match, request, player, present)
        case m.Clock():
            _host_only(match, player, "set the turn clock")
            return replace(match, clock=request.seconds)
    if match.stage != "waiting":
        raise Refused("The match has begun, so its seats and house rules are settled.", 409)
    match request:
        case m.Sit():
            return _sit(match, request, player)
        case m.Contribute():
            if player not in match.members:
                raise Refused("Only the players add to the shuffle.", 403)
            if player in match.contributions:  # From another tab, say. The first stands.
                return match
            return replace(match, contributions={**match.contributions, player: request.randomness})
        case m.Arrange():
            seats = list(match.seats)
            if request.bot or seats[_check_seat(seats, request.seat)].player != player:
                _host_only(match, player, "seat a bot or clear another's seat")
            seats[_check_seat(seats, request.seat)] = Seat()
            return _reseat(match, _with_bots(seats, [request.seat]) if request.bot else seats)
        case m.Swap():
            _host_only(match, player, "move the players")
            seats = list(match.seats)
            one, other = _check_seat(seats, request.seat), _check_seat(seats, request.other)
            seats[one], seats[other] = seats[other], seats[one]
            return _reseat(match, seats)
        case m.Rules():
            _host_only(match, player, "set the house rules")
            game = catalogue.set_up(match.game, request.players, request.options)
            seats = _resize(match.seats, game.players)
            return replace(_reseat(match, seats), **_rules(game, request.level))
        case m.Coach():
            _host_only(match, player, "switch the coach on or off")
            return replace(match, coach=request.on)
        case m.Start():
            _host_only(match, player, "start the match")
            silent = match.members.intersection(present).difference(match.contributions)
            if silent:
                names = [seat.name for seat in match.seats if seat.player in silent] or ["the host"]
                raise Refused(f"Still waiting for {listing(names)} to add to the shuffle.", 409)
            return replace(match, seats=_with_bots(match.seats), stage="playing")


def set_autoplay(match: Match, seat: int, on: bool) -> Match:
    seats = list(match.seats)
    seats[seat] = replace(seats[seat], bot=on)
    return replace(match, seats=tuple(seats))


def _rules(game: Game[Any], level: str) -> dict[str, Any]:
    bot(level, game)  # To refuse an unknown level now.
    return {
        "game": game.id,
        "title": game.name,
        "revision": game.revision,
        "options": asdict(game.options),
        "level": level,
    }


def _host_only(match: Match, player: str, action: str) -> None:
    if player != match.host:
        raise Refused(f"Only the host may {action}.", 403)


def _check_seat(seats: Sequence[Seat], number: int) -> int:
    if number >= len(seats):
        raise Refused(f"There is no seat {number}: seats run from 0 to {len(seats) - 1}.")
    return number


def _reseat(match: Match, seats: Sequence[Seat]) -> Match:
    match = replace(match, seats=tuple(seats))
    members = match.members
    kept = {player: number for player, number in match.contributions.items() if player in members}
    return replace(match, contributions=kept)


def _sit(match: Match, request: m.Sit, player: str) -> Match:
    name = clean_name(request.name)
    seats = [Seat() if seat.player == player else seat for seat in match.seats]
    if seats[_check_seat(seats, request.seat)].player:
        raise Refused(f"{seats[request.seat].name} has that seat.", 409)
    seats[request.seat] = Seat()
    if any(name_key(seat.name) == name_key(name) for seat in seats if seat.name):
        raise Refused(f"Someone here is already called {quote(name)}. Choose another name.", 409)
    seats[request.seat] = Seat(name, player)
    return _reseat(match, seats)


def _hand_over(match: Match, request: m.Mind, player: str, present: Collection[str]) -> Match:
    seat = match.seats[_check_seat(match.seats, request.seat)]
    if match.stage != "playing" or seat.player is None:
        raise Refused("A bot minds only a player's seat, and only during the match.", 409)
    if seat.player != player:
        _host_only(match, player, "hand over another's seat")
        if request.bot and seat.player in present:
            raise Refused(f"{seat.name} is here, so keeps the seat. A turn clock may help.", 409)
    return set_autoplay(match, request.seat, request.bot)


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
