"""A registry of what serves each game, such as its bots or its odds."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, Generic, TypeVar

from brelan.games import catalogue
from brelan.kernel import Game

T = TypeVar("T")
U = TypeVar("U")


class Registry(Generic[T]):
    """A variant does not inherit its parent's entry, whose model may not fit its rules."""

    def __init__(self, modules: Callable[[str], Iterable[str]]) -> None:
        """`modules` names those that register a family's games, to be imported when needed."""
        self._modules = modules
        self._entries: dict[type, Any] = {}

    def register(self, *games: type[Game[Any]]) -> Callable[[U], U]:
        """A decorator: its subject serves these games."""

        def enter(entry: U) -> U:
            self._entries.update(dict.fromkeys(games, entry))
            return entry

        return enter

    def find(self, game: Game[Any]) -> T | None:
        if type(game) not in self._entries and game.id in catalogue.files():
            for name in self._modules(catalogue.files()[game.id].parent.name):
                if type(game) not in self._entries:
                    _import_all(name)
        return self._entries.get(type(game))


@cache
def _import_all(name: str) -> None:
    """A module; or a package, and each module in it."""
    module = importlib.import_module(name)
    for part in pkgutil.iter_modules(getattr(module, "__path__", ())):
        importlib.import_module(f"{name}.{part.name}")
