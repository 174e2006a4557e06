"""What bots know of each game, imported a family at a time."""

import importlib
import importlib.util
import pkgutil
from collections.abc import Callable
from functools import cache
from typing import Any, Generic, TypeVar

from brelan.kernel import Game

T = TypeVar("T")
U = TypeVar("U")


class Registry(Generic[T]):
    """Entries by game, made in `package` by a module, or a package of them, for each family."""

    def __init__(self, package: str) -> None:
        self._package = package
        self._entries: dict[type, Any] = {}

    def enter(self, *games: type[Game[Any]]) -> Callable[[U], U]:
        """A decorator: its subject serves these games, and their variants."""

        def register(entry: U) -> U:
            self._entries.update(dict.fromkeys(games, entry))
            return entry

        return register

    def find(self, game: Game[Any]) -> T | None:
        for kind in type(game).__mro__:
            if kind.__module__.startswith("brelan.games."):
                _import_family(f"{self._package}.{kind.__module__.split('.')[2]}")
            if kind in self._entries:
                entry: T = self._entries[kind]
                return entry
        return None


@cache
def _import_family(name: str) -> None:
    if importlib.util.find_spec(name):
        module = importlib.import_module(name)
        for part in pkgutil.iter_modules(getattr(module, "__path__", ())):
            importlib.import_module(f"{name}.{part.name}")
