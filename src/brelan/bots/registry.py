"""Where each family's bots are registered."""

from typing import Any

from brelan.games.registry import Registry

# A family's bots are in the folder of its name, but for these.
_FOLDERS = {"whist": ("bridge", "tricks"), "vying": ("poker",)}


def registry_for(level: str) -> Registry[Any]:
    def modules(family: str) -> list[str]:
        return [f"{__package__}.{folder}.{level}" for folder in _FOLDERS.get(family, (family,))]

    return Registry(modules)
