"""Black Jack, the game of Hearts."""

from typing import Annotated, Literal

from brelan.games.tricks.black_lady import BlackLady, BlackLadyOptions
from brelan.kernel import About
from brelan.kernel.cards import card


class BlackJackOptions(BlackLadyOptions, frozen=True, kw_only=True):
    penalty: Annotated[Literal[13, 10], About("What the jack of spades costs.")] = 13


class BlackJack(BlackLady):
    id = "black-jack"
    name = "Black Jack"
    summary = "Hearts with the jack of spades, not the queen, as the card to dodge."
    other_names = ("Black Jack Hearts",)
    option_type = BlackJackOptions
    options: BlackJackOptions

    lady = card("JS")

    @property
    def lady_costs(self) -> int:
        return self.options.penalty
