"""Brazilian Canasta."""

from collections.abc import Mapping
from typing import ClassVar

from brelan.games.rummy.bolivia import Bolivia


class BrazilianCanasta(Bolivia):
    id = "brazilian-canasta"
    name = "Brazilian Canasta"
    summary = "Bolivia stepped up: steeper openings, and a heavy cost for a short sequence."
    other_names = ("Stepped-up Bolivia",)
    defaults: ClassVar[Mapping[str, object]] = {
        **Bolivia.defaults,
        "target": 10000,
        "bolivia_bonus": 2000,
        "openings": "stepped",
        "red_threes": "stepped",
        "short_sequence_penalty": 1000,
        "extend_escalera": True,
    }
