"""Cards, zones, chips, steps, states, views and records. It names no game.

The names here are the vocabulary in which rules are written.
"""

from brelan.kernel.cards import Cards, Pack
from brelan.kernel.errors import BadOption
from brelan.kernel.game import Game
from brelan.kernel.match import end_deal
from brelan.kernel.offers import Amount, Attempt, Batch, Choice, Move, Offer, Pick
from brelan.kernel.options import About, CappedOptions, ChipOptions, Options
from brelan.kernel.places import (
    CHIPS,
    EVERYONE,
    HAND,
    HOUSE,
    OWNER,
    POT,
    SCORE,
    STOCK,
    Account,
    Var,
    Zone,
)
from brelan.kernel.steps import Ask, Script, Step, do
from brelan.kernel.table import Table
from brelan.kernel.view import View
from brelan.kernel.words import count, listing, who

__all__ = [
    "CHIPS", "EVERYONE", "HAND", "HOUSE", "OWNER", "POT", "SCORE", "STOCK",
    "About", "Account", "Amount", "Ask", "Attempt", "BadOption", "Batch", "CappedOptions", "Cards",
    "ChipOptions", "Choice", "Game", "Move", "Offer", "Options", "Pack", "Pick", "Script",
    "Step", "Table", "Var", "View", "Zone", "count", "do", "end_deal", "listing", "who",
]  # fmt: skip
