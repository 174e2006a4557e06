"""The one search: try each move in the same sampled deals, and play each deal out.

It sees only `view.sample`. Moves are compared deal by deal, so the luck of the cards cancels, and
one that is clearly behind is dropped so that the effort goes to the close ones.
"""

import random
from collections.abc import Callable, Sequence
from math import sqrt
from typing import Any, ClassVar, Generic

from brelan.bots.advice import Advice, Rated
from brelan.bots.steady import choose, policy_for
from brelan.bots.trials import Trials
from brelan.kernel import Ask, Move, Table, View
from brelan.kernel.sampling import SampleBias
from brelan.kernel.state import State
from brelan.kernel.table import G

EFFORT = 60_000
"""The work for one decision, counted in quick moves. Dearer work counts as several."""

_DROP = 1.6  # Standard errors behind the leader at which a move is given up, in the long run.
_CLEAR = 2.5  # Standard errors by which a move that looks wasteful must beat the plain one.
_TRIFLE = 0.1  # Standard deviations of the outcome, likewise.
_FEWEST = 3  # Deals. So few may all agree by chance.
_MOST_MOVES = 3000  # In one playout, since aimless play may never end a deal.


class Expert(Generic[G]):
    """One decision, and what the search is told of its game. These defaults suit any game.

    A family replaces `advise` where the answer is known, and the other methods to make the search
    faster or better informed. Nothing here may read a state that is not one of the view's samples.
    """

    steady_cost: ClassVar[int] = 60  # In quick moves, which take about five microseconds.
    sample_cost: ClassVar[int] = 30
    max_samples: ClassVar[int] = 400  # More would change little, however cheap they are.
    batch: ClassVar[int] = 8  # Deals between looks at the totals.
    max_tries: ClassVar[int] = 8  # To find a deal that fits.
    min_z: float = 0.5  # Standard errors by which a move must beat steady's, at least.
    extra_z: ClassVar[float] = 5.0  # How many more, over the root of the number of deals.

    def __init__(
        self, view: View[G], rng: random.Random, effort: int, also: Move | None = None
    ) -> None:
        """`also` is a move that must be rated too, if moves are rated at all."""
        assert view.seat is not None
        self.view, self.game, self.seat = view, view.game, view.seat
        self.rng, self.effort, self.also = rng, effort, also
        self.spent = 0
        self.rollout_rng = random.Random(0)
        """For playouts. Every move in one deal gets the same luck."""
        self._policy = policy_for(view.game)

    def advise(self) -> Advice:
        return self.search()

    @staticmethod
    def meaning(view: View[Any], move: Move) -> str:
        """What a call tells the table, under the system that the bots play. It reads no hand."""
        return ""

    def steady(self) -> Move:
        return choose(self._policy, self.view, self.rng)

    def candidates(self, steady: Move) -> Sequence[Move]:
        """The moves worth trying beside steady's."""
        return self.view.legal_moves()

    def plainer(self, move: Move, moves: Sequence[Move]) -> Sequence[Move]:
        """Those of `moves` that make this one look wasteful, the plainest first."""
        return ()

    def sample_bias(self) -> SampleBias | None:
        """How the next sample should favour some cards for some hands, where few would `fit`."""
        return None

    def fit(self, world: Table[G]) -> float:
        """From 0 to 1, how well a sampled deal accords with the bids and bets that were made."""
        return 1.0

    def rollout_move(self, t: Table[G], ask: Ask, legal: tuple[Move, ...]) -> Move | None:
        """Steady's judgement in a cheaper form, for playouts. None asks steady itself."""
        return None

    def play_out(self, world: State[G]) -> float:
        """Play a sample to the end of its deal, and say what that is worth."""
        self.play_until(world, lambda ask: False)
        return self.worth(world.table)

    def play_until(self, world: State[G], reached: Callable[[Ask], object]) -> bool:
        """Play on to a question of some kind, and say whether one came before the deal's end."""
        t, quick = world.table, self.rollout_move
        for _ in range(_MOST_MOVES):
            if (ask := world.ask) is None:
                break
            if reached(ask):
                return True
            legal = world.legal_moves()
            self.spent += 1
            world.apply(
                legal[0] if len(legal) == 1 else quick(t, ask, legal) or self.steady_move(world)
            )
        return False

    def steady_move(self, world: State[G]) -> Move:
        """Steady's move in a playout, from what that seat could see."""
        if self._policy is None:
            return self.rollout_rng.choice(world.legal_moves())
        self.spent += self.steady_cost
        return choose(self._policy, world.view(world.turn), self.rollout_rng)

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

    def sample_world(self) -> State[G]:
        """A sample that fits, in which the match ends with this deal."""
        best: tuple[float, State[G]] | None = None
        for _ in range(self.max_tries):
            self.spent += self.sample_cost
            seed = self.rng.getrandbits(64)
            world = self.view.sample(seed, events=False, bias=self.sample_bias())
            fit = self.fit(world.table)
            if best is None or fit > best[0]:
                best = fit, world
            if fit >= 1 or self.rng.random() < fit:
                best = fit, world
                break
        assert best is not None
        best[1].table.last_deal = True
        return best[1]

    def weight(self, world: State[G]) -> float:
        """What a sample counts for, above zero: like `fit`, for evidence too fine to redeal by."""
        return 1.0

    def try_each(self, world: State[G], moves: Sequence[Move]) -> list[float]:
        """What each move comes to in one sample."""
        luck, outcomes = self.rng.getrandbits(32), []
        for move in moves:
            trial = world.copy()
            self.rollout_rng.seed(luck)
            self.spent += 4
            trial.apply(move)
            outcomes.append(self.play_out(trial))
        return outcomes

    def search(self) -> Advice:
        steady = self.steady()
        extra = () if self.also is None else (self.also,)
        moves = list(dict.fromkeys([steady, *self.candidates(steady), *extra]))
        if len(moves) == 1:
            return Advice((Rated(steady),), self.reason(steady) or "No other move does better.")
        trials = self._try(moves)
        deals, leader = len(trials.weights), trials.leader()
        best = self._choose(trials, moves)
        # A move that was dropped met fewer deals, so it is rated by its gap in those.
        level = trials.mean(leader)[0] - self.worth(self.view.table)
        values = {move: level - trials.lead(leader, move)[0] for move in moves}
        # A lead that was too slight to act on is shown as none.
        rated = (
            Rated(
                move,
                min(values[move], values[best]),
                1.96 * trials.mean(move)[1],
                1.96 * trials.lead(best, move)[1],
            )
            for move in sorted(moves, key=lambda move: (move != best, -values[move]))
        )
        reason = self.reason(best) or f"It did as well as any in {deals} deals that fit the play."
        return Advice(tuple(rated), reason, self.unit)

    def _choose(self, trials: Trials, moves: list[Move]) -> Move:
        steady, best = moves[0], trials.leader()
        if best != steady:
            plainer = self.plainer(best, moves)
            best = next((m for m in plainer if not trials.beats(best, m, _CLEAR, _TRIFLE)), best)
        # Steady is usually right, so the fewer the deals, the more it takes to overrule it.
        doubt = self.min_z + self.extra_z / sqrt(trials.deals(steady))
        enough = trials.deals(trials.leader()) > _FEWEST
        return best if enough and trials.beats(best, steady, doubt) else steady

    def _try(self, moves: list[Move]) -> Trials:
        trials, steady = Trials(moves), moves[0]
        for deals in range(1, self.max_samples + 1):
            world = self.sample_world()
            trials.add(moves, self.try_each(world, moves), self.weight(world))
            if self.spent >= self.effort and deals > 1:
                break
            if deals % self.batch == 0:
                leader = trials.leader()
                # To stop at the first lead over a plainer move would often be to stop at a fluke.
                plainer = self.plainer(leader, moves)
                close = (m for m in plainer if not trials.beats(leader, m, 2 * _CLEAR))
                kept = {leader, self.also, *close}
                moves = [
                    m for m in moves if m in kept or not self._is_out(trials, leader, m, steady)
                ]
                if len(moves) == 1:
                    break
        return trials

    def _is_out(self, trials: Trials, leader: Move, move: Move, steady: Move) -> bool:
        (lead, error), deals = trials.lead(leader, move), trials.deals(move)
        if not lead and not error:
            return deals >= 4 * self.batch  # It seems to make no difference.
        # The standard errors by which the leader was expected to be ahead.
        favour = ((leader == steady) - (move == steady)) * self.extra_z / sqrt(deals)
        return lead > error * (_DROP * (1 + self.batch / deals) - favour)
