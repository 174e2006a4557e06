"""Games from other packages, found through entry points and checked before they are let in."""

import logging
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from importlib.metadata import EntryPoint, distributions
from typing import Any, NamedTuple, get_args

from brelan.games.names import names_of, plain
from brelan.kernel import Game
from brelan.kernel.errors import quote
from brelan.kernel.game import Confidence

GROUP = "brelan.games"
_MOST_SEATS = 28  # As many as a record holds.
_ID = re.compile(r"(?=.{1,60}$)[a-z][a-z0-9]*(-[a-z0-9]+)*")

log = logging.getLogger(__name__)


class PlugIn(NamedTuple):
    kind: type[Game[Any]]
    package: str


class Found(NamedTuple):
    games: dict[str, PlugIn]  # By id.
    faults: dict[str, str]  # Why each of the others was left out, by its entry point's name.


class _Unfit(Exception):
    pass


def find(built_in: Callable[[], Iterable[str]]) -> Found:
    """Load every plug-in. One that fails, or takes a name in use, is named in the log."""
    found, offered = Found({}, {}), _offered()
    taken = dict.fromkeys(map(plain, built_in()), "Brelan") if offered else {}
    for package, point in offered:
        try:
            with redirect_stdout(sys.stderr):  # What it prints must not spoil `--json`.
                kind = _checked(point)
            for name in names_of(kind):
                if plain(name) in taken:
                    raise _Unfit(f"{taken[plain(name)]} already has a game called {quote(name)}")
        except (Exception, SystemExit) as error:
            cause = str(error) if isinstance(error, _Unfit) else f"{type(error).__name__}: {error}"
            fault = f"The game {quote(point.name)} from {package} is left out: {cause}"
            found.faults[point.name] = " ".join(fault.split()).rstrip(".") + "."
            log.warning("%s", found.faults[point.name])
        else:
            taken |= dict.fromkeys(map(plain, names_of(kind)), package)
            found.games[kind.id] = PlugIn(kind, package)
    return found


def _offered() -> list[tuple[str, EntryPoint]]:
    """In order of package, so that the same one wins a clash on every machine."""
    offered: dict[tuple[str, str], EntryPoint] = {}
    # `entry_points()` would fail altogether on one package's damaged list.
    for package in distributions():
        try:
            if GROUP in (package.read_text("entry_points.txt") or ""):
                for point in package.entry_points.select(group=GROUP):
                    offered.setdefault((str(package.name), point.name), point)
        except (OSError, TypeError, ValueError) as error:
            log.warning("The entry points of %s cannot be read: %s.", package.name, error)
    return [(package, offered[package, name]) for package, name in sorted(offered)]


def _checked(point: EntryPoint) -> type[Game[Any]]:
    kind = point.load()
    if not (isinstance(kind, type) and issubclass(kind, Game)):
        raise _Unfit(f"{point.value} is not a subclass of brelan.rules.Game")
    for field in ("id", "name", "summary", "seats", "usual_seats"):
        if not getattr(kind, field, None):
            raise _Unfit(f"its class has no `{field}`")
    if kind.id != point.name or not _ID.fullmatch(kind.id):
        raise _Unfit(
            f"its id, {quote(kind.id)}, must be its entry point's name, in small letters, digits "
            "and hyphens"
        )
    words = (*names_of(kind), kind.summary)
    if not isinstance(kind.other_names, tuple) or not all(isinstance(w, str) for w in words):
        raise _Unfit("`name` and `summary` must be text, and `other_names` a tuple of text")
    if not all(type(seats) is int and 1 <= seats <= _MOST_SEATS for seats in kind.seats):
        raise _Unfit(f"its `seats` must be numbers from 1 to {_MOST_SEATS}")
    if kind.confidence not in get_args(Confidence):
        raise _Unfit(f"its `confidence` must be one of {get_args(Confidence)}")
    if kind.deal is Game.deal:
        raise _Unfit("its class has no `deal`")
    kind.option_specs()
    for options in kind.named_options.values():
        kind(None, options)
    kind().new_state(seed=0)
    return kind
