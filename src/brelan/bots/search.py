"""The one search: try each move in the same sampled deals, and play each deal out.

It sees only `view.sample`. Moves are compared deal by deal, so the luck of the cards cancels, and
one that is clearly behind is dropped so that the effort goes to the close ones.
"""

import random
from collections.abc import Sequence
from math import sqrt
from typing import Any, ClassVar, Generic

from brelan.bots.advice import Advice, Rated
from brelan.bots.judgement import judge_of, ruling
from brelan.kernel import Ask, Move, Table, View
from brelan.kernel.state import State
from brelan.kernel.table import G

EFFORT = 60_000
"""The work for one decision, counted in quick moves. Dearer work counts as several."""

_BATCH = 8  # Deals between looks at the totals.
_DROP = 1.6  # Standard errors behind the leader at which a move is given up, in the long run.
_FEWEST = 3  # Deals. So few may all agree by chance.
_MOST_MOVES = 3000  # In one playout, since aimless play may never end a deal.


class Expertise(Generic[G]):
    """One decision, and what the search is told of its game. These defaults suit any game.

    A family replaces `advise` where the answer is known, and the other methods to make the search
    faster or better informed. Nothing here may read a state that is not one of the view's samples.
    """

    judgement_costs: ClassVar[int] = 60  # In quick moves, which take about five microseconds.
    sample_costs: ClassVar[int] = 30
    most_deals: ClassVar[int] = 400  # More would change little, however cheap they are.
    most_tries: ClassVar[int] = 8  # To find a deal that fits.
    doubt: ClassVar[float] = 0.5  # Standard errors by which a move must beat steady's, at least.
    prior: ClassVar[float] = 5.0  # How many more, over the root of the number of deals.

    def __init__(
        self, view: View[G], rng: random.Random, effort: int, also: Move | None = None
    ) -> None:
        """`also` is a move that must be rated too, if moves are rated at all."""
        assert view.seat is not None
        self.view, self.game, self.seat = view, view.game, view.seat
        self.rng, self.effort, self.also = rng, effort, also
        self.spent = 0
        self.luck = random.Random(0)
        """For playouts. Every move in one deal gets the same luck."""
        self._judge = judge_of(view.game)

    def advise(self) -> Advice:
        return self.search()

    @staticmethod
    def meaning(view: View[Any], move: Move) -> str:
        """What a call tells the table, under the system that the bots play. It reads no hand."""
        return ""

    def steady(self) -> Move:
        return ruling(self._judge, self.view, self.rng)

    def candidates(self, steady: Move) -> Sequence[Move]:
        """The moves worth trying beside steady's."""
        return self.view.legal_moves()

    def fit(self, world: Table[G]) -> float:
        """From 0 to 1, how well a sampled deal accords with the bids and bets that were made."""
        return 1.0

    def quick(self, t: Table[G], ask: Ask, legal: tuple[Move, ...]) -> Move | None:
        """Steady's judgement in a cheaper form, for playouts. None asks steady itself."""
        return None

    def play_out(self, world: State) -> float:
        """Play a sample to the end of its deal, and say what that is worth."""
        t, quick = world._table, self.quick
        for _ in range(_MOST_MOVES):
            if (ask := world._ask) is None:
                break
            legal = world._legal
            self.spent += 1
            world.apply(legal[0] if len(legal) == 1 else quick(t, ask, legal) or self.ponder(world))
        return self.worth(t)

    def ponder(self, world: State) -> Move:
        """Steady's move in a playout, from what that seat could see."""
        if self._judge is None:
            return self.luck.choice(world._legal)
        self.spent += self.judgement_costs
        return ruling(self._judge, world.view(world.turn), self.luck)

    def worth(self, t: Table[G]) -> float:
        """How things stand: our chips, or our side's lead over the others' average."""
        game, results = self.game, self.game.results(t)
        if game.counts == "chips" or game.sides == 1:
            return results[self.seat]
        ours = results[self.seat] * (game.players // game.sides)
        return results[self.seat] - (sum(results) - ours) / (
            game.players - game.players // game.sides
        )

    @property
    def unit(self) -> str:
        if self.game.counts == "chips":
            return "chips from here"
        return "points from here" if self.game.sides == 1 else "points gained on the others"

    def reason(self, move: Move) -> str:
        """Why a move is good, in a sentence; or nothing, to leave it to the figures."""
        return ""

    def deal(self) -> State:
        """A sample that fits, in which the match ends with this deal."""
        best: tuple[float, State] | None = None
        for _ in range(self.most_tries):
            self.spent += self.sample_costs
            world = self.view.sample(self.rng.getrandbits(64), events=False)
            fit = self.fit(world._table)
            if best is None or fit > best[0]:
                best = fit, world
            if fit >= 1 or self.rng.random() < fit:
                best = fit, world
                break
        assert best is not None
        best[1]._table.last_deal = True
        return best[1]

    def search(self) -> Advice:
        steady = self.steady()
        extra = () if self.also is None else (self.also,)
        moves = list(dict.fromkeys([steady, *self.candidates(steady), *extra]))
        outcomes = self._try(moves) if len(moves) > 1 else {}
        if not outcomes:
            return Advice((Rated(steady),), self.reason(steady) or "No other move does better.")
        deals = max(map(len, outcomes.values()))
        leader = max(
            (m for m in moves if len(outcomes[m]) == deals), key=lambda m: sum(outcomes[m])
        )
        lead, error = _lead(outcomes[leader], outcomes[steady])
        # Steady is usually right, so the fewer the deals, the more it takes to overrule it.
        doubt = self.doubt + self.prior / sqrt(len(outcomes[steady]))
        best = leader if lead > doubt * error + 1e-9 and deals > _FEWEST else steady
        # A move that was dropped met fewer deals, so it is rated by its gap in those.
        level = sum(outcomes[leader]) / deals - self.worth(self.view.table)
        values = {move: level - _lead(outcomes[leader], outcomes[move])[0] for move in moves}
        # A lead that was too slight to act on is shown as none.
        rated = (
            Rated(move, min(values[move], values[best]), 1.96 * _mean(outcomes[move])[1])
            for move in sorted(moves, key=lambda move: (move != best, -values[move]))
        )
        reason = self.reason(best) or f"It did as well as any in {deals} deals that fit the play."
        return Advice(tuple(rated), reason, self.unit)

    def _try(self, moves: list[Move]) -> dict[Move, list[float]]:
        """What each move came to, deal by deal."""
        outcomes: dict[Move, list[float]] = {move: [] for move in moves}
        steady = moves[0]
        for deals in range(1, self.most_deals + 1):
            world, luck = self.deal(), self.rng.getrandbits(32)
            for move in moves:
                trial = world.copy()
                self.luck.seed(luck)
                self.spent += 4
                trial.apply(move)
                outcomes[move].append(self.play_out(trial))
            if self.spent >= self.effort and deals > 1:
                break
            if deals % _BATCH == 0:
                leader = max(moves, key=lambda move: sum(outcomes[move]))
                favour = {steady: self.prior / sqrt(deals)}
                moves = [
                    move
                    for move in moves
                    if move in (leader, self.also)
                    or not _is_out(
                        outcomes[leader],
                        outcomes[move],
                        favour.get(leader, 0) - favour.get(move, 0),
                    )
                ]
                if len(moves) == 1:
                    break
        return outcomes


def _mean(values: Sequence[float]) -> tuple[float, float]:
    """With its standard error."""
    mean = sum(values) / len(values)
    spread = sum((value - mean) ** 2 for value in values) / (len(values) - 1)
    return mean, sqrt(spread / len(values))


def _lead(one: Sequence[float], other: Sequence[float]) -> tuple[float, float]:
    """One move's mean lead over another in the deals that both met, and its standard error."""
    return _mean([a - b for a, b in zip(one, other, strict=False)])


def _is_out(leader: list[float], other: list[float], favour: float) -> bool:
    """`favour` is the standard errors by which the leader was expected to be ahead."""
    lead, error = _lead(leader, other)
    if not lead and not error:
        return len(other) >= 4 * _BATCH  # It seems to make no difference.
    return lead > error * (_DROP * (1 + _BATCH / len(other)) - favour)
