"""Quicker playouts for games in which aces are high and the only rule is to follow suit."""

from typing import Any

from brelan.bots.tricks.expert.card_play import TrickPlay, trick_of
from brelan.kernel import HAND, Cards, Table
from brelan.kernel.cards import SUITS
from brelan.kernel.state import State
from brelan.kernel.table import G
from brelan.mechanics.following import ranking
from brelan.mechanics.tricks import TRICK, WON

ONLY = [ranking().follow[suit].others for suit in SUITS]
"""For each suit, what to strip from a sorted hand to leave its cards, the lowest first."""


class PlainTricks(TrickPlay[G]):
    """The tricks are played in one loop, and the cards then handed to the rules to score."""

    def is_plain(self, t: Table[G]) -> bool:
        """Whether the loop knows every rule that is still to apply."""
        return True

    def run(self, t: Table[G], hands: list[Cards], won: list[Cards], leader: int) -> None:
        """Play every card of `hands` into `won`, going on from the trick on the table."""
        raise NotImplementedError

    def play_out(self, world: State[G]) -> float:
        t: Table[Any] = world.table
        self._sides = None
        while (ask := world.ask) and not ((trick := trick_of(ask)) and self.is_plain(t)):
            legal = world.legal_moves()
            self.spent += 1
            world.apply(self.rollout_move(t, ask, legal) or self.steady_move(world))
        if ask and trick:
            seats = range(self.game.players)
            hands, won = [t[HAND[seat]] for seat in seats], [t[WON[seat]] for seat in seats]
            self.spent += 4 + 2 * sum(map(len, hands)) // 3
            self.run(t, hands, won, trick.hands[0].seat)
            t.values[TRICK] = b""
            for seat in seats:
                t.values[HAND[seat]], t.values[WON[seat]] = b"", won[seat]
            State(t, None, None, 0)  # Runs the rest of the deal's script.
        return self.worth(t)
