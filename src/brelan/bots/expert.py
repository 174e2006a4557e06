"""The level `expert`: each game's subclass of the search, or else the search itself."""

from typing import Any

from brelan.bots.registry import registry_for
from brelan.bots.search import Expert
from brelan.games.registry import Registry
from brelan.kernel import Game

_experts: Registry[type[Expert[Any]]] = registry_for("expert")
register_expert = _experts.register


def expert_for(game: Game[Any]) -> type[Expert[Any]]:
    return _experts.find(game) or Expert
