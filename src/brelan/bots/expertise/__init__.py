"""What `expert` knows beyond the search: a module, or a package of them, for each family."""

from typing import Any

from brelan.bots.registry import Registry
from brelan.bots.search import Expertise
from brelan.kernel import Game

_experts = Registry[type[Expertise[Any]]](__name__)
expert_in = _experts.enter


def expertise_of(game: Game[Any]) -> type[Expertise[Any]]:
    return _experts.find(game) or Expertise
