"""The names in which another package writes a game. docs/adding-a-game.md explains them."""

from brelan.kernel import (
    CHIPS,
    EVERYONE,
    HAND,
    OWNER,
    POT,
    STOCK,
    About,
    Amount,
    Ask,
    ChipOptions,
    Choice,
    Game,
    Move,
    Options,
    Pack,
    Pick,
    Script,
    Table,
    Var,
    Zone,
    do,
    end_deal,
)
from brelan.kernel.cards import rank, standard, suit
from brelan.mechanics.dealing import deal_each
from brelan.scene import Notes

__all__ = [
    "CHIPS", "EVERYONE", "HAND", "OWNER", "POT", "STOCK",
    "About", "Amount", "Ask", "ChipOptions", "Choice", "Game", "Move", "Notes", "Options", "Pack",
    "Pick", "Script", "Table", "Var", "Zone", "deal_each", "do", "end_deal", "rank", "standard",
    "suit",
]  # fmt: skip
