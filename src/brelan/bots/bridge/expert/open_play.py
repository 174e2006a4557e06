"""The play at Build-Up. With both dummies up every card is known, so there is nothing to sample.

Each card is met by the best replies, as far ahead as the effort allows, and then played out.
"""

from itertools import pairwise
from math import inf

from brelan.bots.advice import Advice, Rated
from brelan.bots.tricks.expert.card_play import TrickPlay
from brelan.games.whist.build_up import DUMMY, BuildUp
from brelan.kernel import HAND, Move
from brelan.kernel.cards import suit
from brelan.kernel.state import State
from brelan.mechanics.tricks import TRICK

_LIVE = (HAND[0], HAND[1], DUMMY[0], DUMMY[1], TRICK)


class _OutOfEffortError(Exception):
    pass


def _distinct(world: State[BuildUp]) -> list[Move]:
    """The lowest of each run of cards that are as good as each other."""
    values = world.table.values
    live = sorted(b"".join([values.get(zone, b"") for zone in _LIVE]))
    below = {high: low for low, high in pairwise(live) if suit(low) == suit(high)}
    held = {move.card for move in world.legal_moves()}
    return [move for move in world.legal_moves() if below.get(move.card) not in held]


class OpenPlay(TrickPlay[BuildUp]):
    def look_ahead(self) -> Advice:
        world = self.view.sample(self.rng.getrandbits(64), events=False)
        world.table.last_deal = True
        steady = self.steady()
        extra = () if self.also is None else (self.also,)
        moves = list(dict.fromkeys([steady, *self.candidates(steady), *extra]))
        if len(moves) == 1:
            return Advice((Rated(steady),), self.reason(steady) or "No other card does better.")
        worths, self._guessed, depth = {steady: 0.0}, True, 0
        while self._guessed:
            self._guessed = False
            try:
                worths = {move: self._after(world, move, depth, -inf, inf) for move in moves}
            except _OutOfEffortError:
                self._guessed = True
                break
            depth += 1
        now = self.worth(self.view.table)
        rated = tuple(Rated(m, worths[m] - now) for m in sorted(moves, key=lambda m: -worths[m]))
        reason = self.reason(rated[0].move) or "With every card in view, none does better."
        return Advice(rated, reason, self.unit, exact=not self._guessed)

    def _after(
        self, before: State[BuildUp], move: Move, depth: int, floor: float, ceiling: float
    ) -> float:
        """What a card comes to, if the next `depth` choices are the best; alpha-beta."""
        world = before.copy()
        world.apply(move)
        self.spent += 4
        while len(moves := _distinct(world)) == 1:
            world.apply(moves[0])
            self.spent += 3
        if not moves:
            return self.worth(world.table)
        if not depth:
            self._guessed = True
            return self.play_out(world)
        ours = world.turn == self.seat
        for reply in moves:
            if self.spent > self.effort // 2:  # Looking further has added little.
                raise _OutOfEffortError
            worth = self._after(world, reply, depth - 1, floor, ceiling)
            floor, ceiling = (max(floor, worth), ceiling) if ours else (floor, min(ceiling, worth))
            if floor >= ceiling:
                break
        return floor if ours else ceiling
