"""The score sheet with its line, and the games of a rubber."""

from itertools import zip_longest
from typing import Any

from msgspec import Struct

from brelan.kernel import EVERYONE, Table, Var, listing, who
from brelan.scene import Notes
from brelan.scene.widgets import Listing

_MAX_ROWS_ABOVE = 6  # Older entries above the line are shown as one sum.


class Entry(Struct, frozen=True):
    side: int
    points: int
    game: int | None  # Which game it counts towards; None is above the line.


SHEET = Var[tuple[Entry, ...]]("sheet", (), seen=EVERYONE, keep=True)
GAMES = Var[tuple[int, ...]]("games", (), seen=EVERYONE, keep=True)  # The side that won each.


def above(t: Table, side: int, points: int, why: str) -> None:
    """Score a premium, which does not count towards game."""
    if points:
        t[SHEET] += (Entry(side, points, None),)
        t.score(side, points, why)


def below(t: Table[Any], side: int, points: int, why: str) -> None:
    """Score towards game."""
    t[SHEET] += (Entry(side, points, len(t[GAMES])),)
    t.score(side, points, f"{why} (below the line)")
    if part_score(t, side) >= t.game.game_points:
        t[GAMES] += (side,)
        t.say(
            f"{who(t.game.partners(side))} reached {t.game.game_points} below the line.",
            moment="Game and rubber!" if is_won(t) else "Game!",
        )


def score_slam(t: Table, side: int, tricks: int, small: int) -> None:
    """Where slams need not be bid: either side scores for twelve tricks, and double for all."""
    for each, taken in ((side, tricks), (1 - side, 13 - tricks)):
        if taken >= 12:
            above(t, each, small * (taken - 11), "Small slam" if taken == 12 else "Grand slam")


def part_score(t: Table, side: int) -> int:
    """A side's points towards the game in progress."""
    game = len(t[GAMES])
    return sum([entry.points for entry in t[SHEET] if entry.game == game and entry.side == side])


def is_won(t: Table) -> bool:
    games = t[GAMES]
    return bool(games) and games.count(games[-1]) == 2


def show_sheet(t: Table, notes: Notes) -> None:
    """Premiums build up from the line; each game is ruled off beneath it."""

    def rows(game: int | None, most: int = 99) -> list[tuple[str, ...]]:
        columns = [[e.points for e in t[SHEET] if (e.side, e.game) == (s, game)] for s in (0, 1)]
        columns = [[sum(c[: 1 - most]), *c[1 - most :]] if len(c) > most else c for c in columns]
        texts = ([str(points) for points in column] for column in columns)
        return list(zip_longest(*texts, fillvalue="")) or [("", "")]

    sheet = rows(None, _MAX_ROWS_ABOVE)[::-1]
    rules = []
    for game in range(len(t[GAMES]) + (not is_won(t))):
        rules.append(len(sheet) - 1)
        sheet += rows(game)
    head = tuple(listing((f"@{s}" for s in t.game.partners(side)), "&") for side in (0, 1))
    notes.widget(Listing("Rubber", head, tuple(sheet), tuple(rules)))
