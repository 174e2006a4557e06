"""Monte Carlo search of the estimate's best few moves, in the last tricks of the stock.

Earlier, the variance of the draws swamps the gap between two moves in the samples that time allows.
"""

from collections.abc import Mapping, Sequence
from math import log
from typing import Any

from brelan.bots.bezique.expert.endgame import Endgame
from brelan.bots.bezique.expert.stock_play import StockPlay
from brelan.bots.bezique.rollout import Rollout
from brelan.bots.search import Expert
from brelan.games.bezique.parts.play import TABLE, BeziqueGame
from brelan.kernel import HAND, SCORE, STOCK, Move, Table
from brelan.kernel.state import State
from brelan.mechanics.dealing import TURN_UP
from brelan.mechanics.tricks import TRICK, TRUMPS, WON

_MOST_DRAWS = 4  # Left in the stock, for the search to begin.
_MOST_MOVES, _MOST_LAST_MOVES = 5, 8  # Candidates; and at the stock's last trick.
_CLOSE = 1.5  # How far a candidate may be estimated behind the best, in units of `last_meld`.
_DEPTH = 3  # The last tricks that every rollout searches exactly.
_MOVE_COST = 35  # Effort for making the candidate move in the engine.


def is_short(play: StockPlay) -> bool:
    return play.draws <= _MOST_DRAWS and play.t[TRUMPS] is not None


class ShortStockSearch(Expert[BeziqueGame[Any]]):
    sample_cost = 18
    max_samples = 200
    max_tries = 4
    min_z = 1.0  # The rollouts are biased, which no number of samples evens out.

    def __init__(
        self, expert: Expert[BeziqueGame[Any]], play: StockPlay, values: Mapping[Move, float]
    ) -> None:
        """`values` are the heuristic estimates."""
        also = expert.also if expert.also in values and expert.also != "pass" else None
        super().__init__(expert.view, expert.rng, expert.effort, also)
        t, self._play, self._values = play.t, play, values
        seen = t[HAND[self.seat]] + t[TABLE[0]] + t[TABLE[1]] + t[TRICK] + t[TURN_UP]
        self._endgame = Endgame(t, seen + bytes(self.view.out_of_sight().elements()))
        # At the stock's last trick there are few deals, so each ending can be searched further.
        spare = 0 if play.draws else self.effort / len(self.view.hand) ** 3
        self._rollout = Rollout(play, self._endgame, _DEPTH + int(log(max(1, spare), 2.4)))

    def steady(self) -> Move:
        return max(self._values, key=self._values.__getitem__)

    def candidates(self, steady: Move) -> Sequence[Move]:
        values, moves = self._values, dict[object, Move]()
        for move in sorted(values, key=lambda move: -values[move]):
            close = values[move] >= values[steady] - _CLOSE * self._play.weights.last_meld
            if close and move.verb != "pass":
                moves.setdefault(self._kind(move), move)
        return list(moves.values())[: _MOST_MOVES if self._play.draws else _MOST_LAST_MOVES]

    @staticmethod
    def _kind(move: Move) -> object:
        """The key that groups ways to make one meld or play one face. Only the best is tried."""
        if move.verb == "play":
            return move.value.card if move.value else move.card
        return move.value.meld if move.value else move

    def fit(self, world: Table[BeziqueGame[Any]]) -> float:
        return self._play.inference.fit(world[STOCK])

    def play_out(self, world: State[BeziqueGame[Any]]) -> float:
        assert world.ask is not None
        gain, work = self._rollout.run(world.table, world.ask, self.rollout_rng)
        self.spent += work + _MOVE_COST
        return self.worth(world.table) + (-gain if self.seat else gain)

    def worth(self, t: Table[BeziqueGame[Any]]) -> float:
        """Our lead, with the cards that have been won since the decision."""
        lead = t[SCORE[self.seat]] - t[SCORE[1 - self.seat]]
        for seat in t.seats() if self._endgame.counted else ():
            if won := t[WON[seat]][len(self.view.table[WON[seat]]) :]:
                lead += self.game.card_points(won) * (1 if seat == self.seat else -1)
        return lead

    @property
    def unit(self) -> str:
        return "points gained in the rest of the deal"
