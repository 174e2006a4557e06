"""Straight Poker."""

from typing import Annotated

from brelan.kernel import About, Script, Table
from brelan.mechanics.betting import WINNER, OneRoundOptions, Vying


class StraightPokerOptions(OneRoundOptions, frozen=True, kw_only=True):
    winner_deals: Annotated[bool, About("Whoever wins the main pot deals next.")] = False


class StraightPoker(Vying[StraightPokerOptions]):
    id = "straight-poker"
    name = "Straight Poker"
    summary = "Five cards, one round of betting and no draw: poker at its barest."
    seats = range(2, 11)
    usual_seats = 5
    option_type = StraightPokerOptions

    def deal(self, t: Table) -> Script:
        return self.ante_up, self.deal_hands, self.opening_round, self.pass_out, self.showdown

    def next_dealer(self, t: Table) -> int:
        winner = t[WINNER]
        if self.options.winner_deals and winner is not None:
            return winner
        return super().next_dealer(t)
