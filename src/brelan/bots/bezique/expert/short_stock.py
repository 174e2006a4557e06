"""The search, for the last tricks of the stock: the reckoning's best few moves are played out.

Earlier, the luck of the draws swamps the gap between two moves in as many deals as time allows.
"""

from collections.abc import Mapping, Sequence
from math import log
from typing import Any

from brelan.bots.bezique.expert.ending import Ending
from brelan.bots.bezique.expert.stock_play import StockPlay
from brelan.bots.bezique.rollout.deal import Playout
from brelan.bots.search import Expert
from brelan.games.bezique.parts.play import TABLE, BeziqueGame
from brelan.kernel import HAND, SCORE, STOCK, Move, Table
from brelan.kernel.state import State
from brelan.mechanics.dealing import TURN_UP
from brelan.mechanics.tricks import TRICK, TRUMPS, WON

_MOST_DRAWS = 4
_MOST_MOVES, _MOST_LAST_MOVES = 5, 8
_CLOSE = 1.5  # How far behind a move may be reckoned, in last melds.
_DEPTH = 3  # The tricks at the very end that every playout searches exactly.
_TRIAL_COSTS = 35  # Making the move itself, by the full rules.


def is_short(play: StockPlay) -> bool:
    return play.draws <= _MOST_DRAWS and play.t[TRUMPS] is not None


class ShortStock(Expert[BeziqueGame[Any]]):
    sample_cost = 18
    max_samples = 200
    max_tries = 4
    min_z = 1.0  # The playouts have faults of their own, which no number of deals evens out.

    def __init__(
        self, expert: Expert[BeziqueGame[Any]], play: StockPlay, values: Mapping[Move, float]
    ) -> None:
        """`values` are the reckoning's."""
        also = expert.also if expert.also in values and expert.also != "pass" else None
        super().__init__(expert.view, expert.rng, expert.effort, also)
        t, self._play, self._values = play.t, play, values
        seen = t[HAND[self.seat]] + t[TABLE[0]] + t[TABLE[1]] + t[TRICK] + t[TURN_UP]
        self._ending = Ending(t, seen + bytes(self.view.out_of_sight().elements()))
        # At the stock's last trick there are few deals, so each ending can be searched further.
        spare = 0 if play.draws else self.effort / len(self.view.hand) ** 3
        self._playout = Playout(play, self._ending, _DEPTH + int(log(max(1, spare), 2.4)))

    def steady(self) -> Move:
        return max(self._values, key=self._values.__getitem__)

    def candidates(self, steady: Move) -> Sequence[Move]:
        values, moves = self._values, dict[object, Move]()
        for move in sorted(values, key=lambda move: -values[move]):
            close = values[move] >= values[steady] - _CLOSE * self._play.scale.last_meld
            if close and move.verb != "pass":
                moves.setdefault(self._kind(move), move)
        return list(moves.values())[: _MOST_MOVES if self._play.draws else _MOST_LAST_MOVES]

    @staticmethod
    def _kind(move: Move) -> object:
        """Of the ways to make a meld or to play a face, the reckoning knows the best."""
        if move.verb == "play":
            return move.value.card if move.value else move.card
        return move.value.meld if move.value else move

    def fit(self, world: Table[BeziqueGame[Any]]) -> float:
        return self._play.reading.fit(world[STOCK])

    def play_out(self, world: State[BeziqueGame[Any]]) -> float:
        assert world.ask is not None
        gain, work = self._playout.run(world.table, world.ask, self.rollout_rng)
        self.spent += work + _TRIAL_COSTS
        return self.worth(world.table) + (-gain if self.seat else gain)

    def worth(self, t: Table[BeziqueGame[Any]]) -> float:
        """Our lead, with the cards that have been won since the decision."""
        lead = t[SCORE[self.seat]] - t[SCORE[1 - self.seat]]
        for seat in t.seats() if self._ending.counted else ():
            if won := t[WON[seat]][len(self.view.table[WON[seat]]) :]:
                lead += self.game.card_points(won) * (1 if seat == self.seat else -1)
        return lead

    @property
    def unit(self) -> str:
        return "points gained in the rest of the deal"
