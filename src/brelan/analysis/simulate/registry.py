"""Which games have a compiled simulator. Bot matches need none, and suit any game."""

from collections.abc import Callable

from brelan.analysis.simulate.jobs import Report
from brelan.games.registry import Registry

COUP_SIMULATORS: Registry[Callable[..., Report]] = Registry(lambda _: [f"{__package__}.coups"])
DEAL_SEARCHES: Registry[Callable[..., Report]] = Registry(lambda _: [f"{__package__}.search"])
