"""How `steady` plays: a module, or a package of them, for each family of games."""

import importlib
import importlib.util
import pkgutil
import random
from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias, TypeVar

from brelan.kernel import Game, View

Judge: TypeAlias = Callable[[View[Any], random.Random], str]
"""Gives a legal move: a `Move`, or the exact text of one in `legal_moves()`."""
JudgeT = TypeVar("JudgeT", bound=Judge)

_judges: dict[type, Judge] = {}


def judges(*games: type[Game[Any]]) -> Callable[[JudgeT], JudgeT]:
    """Make a function the judgement for some games, and for their variants."""

    def register(judge: JudgeT) -> JudgeT:
        _judges.update(dict.fromkeys(games, judge))
        return judge

    return register


def judge_of(game: Game[Any]) -> Judge | None:
    for kind in type(game).__mro__:
        if kind.__module__.startswith("brelan.games."):
            _import_family(kind.__module__.split(".")[2])
        if kind in _judges:
            return _judges[kind]
    return None


@cache
def _import_family(family: str) -> None:
    name = f"{__name__}.{family}"
    if importlib.util.find_spec(name):
        module = importlib.import_module(name)
        for part in pkgutil.iter_modules(getattr(module, "__path__", ())):
            importlib.import_module(f"{name}.{part.name}")
