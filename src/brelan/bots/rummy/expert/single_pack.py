"""What the experts at the single-pack games share: the reading, the playouts and some reasons."""

import random
from collections.abc import Sequence
from functools import cached_property
from itertools import permutations
from operator import le
from typing import Any, ClassVar, TypeVar

from brelan.bots.rummy.expert.base import RummyExpert
from brelan.bots.rummy.expert.reading import Reading
from brelan.bots.rummy.rollout.bits import (
    BIT,
    CARD,
    PACK,
    across_the_corner,
    each,
    kin,
    loose,
    wanted,
)
from brelan.bots.rummy.rollout.single_pack import Playout
from brelan.games.rummy.parts.single_pack import SinglePack
from brelan.kernel import Move, Table, View, count
from brelan.kernel.state import State

_SAMPLE_COSTS = 20  # Effort for each of the reckoning's futures.
_FEWEST_SAMPLES, _MOST_SAMPLES = 24, 800
_SHUFFLES = 3  # Of each sample's stock, since a sample costs more than a playout.

GameT = TypeVar("GameT", bound=SinglePack[Any])


class SinglePackExpert(RummyExpert[GameT]):
    playout_type: ClassVar[type[Playout]]

    def __init__(
        self, view: View[GameT], rng: random.Random, effort: int, also: Move | None = None
    ) -> None:
        super().__init__(view, rng, effort, also)
        self.reading = Reading(view, self.seat)
        self.hand = self.reading.hand
        self.samples = min(_MOST_SAMPLES, max(_FEWEST_SAMPLES, effort // _SAMPLE_COSTS))

    @cached_property
    def playout(self) -> Playout:
        return self.playout_type(self.view, self.reading, self.rollout_rng)

    def try_each(self, world: State, moves: Sequence[Move]) -> list[float]:
        playout, totals = self.playout, [0.0] * len(moves)
        self.rollout_rng.seed(self.rng.getrandbits(32))
        playout.turns = 0
        hands, stock = playout.settle(world.table)
        for _ in range(_SHUFFLES):
            self.rollout_rng.shuffle(stock)
            for n, move in enumerate(moves):
                totals[n] += playout.lead(hands, stock, move) / _SHUFFLES
        self.spent += round(playout.turn_costs * (playout.turns + _SHUFFLES * (2 + 2 * len(moves))))
        return totals

    def worth(self, t: Table[GameT]) -> float:
        return 0  # A playout counts this deal's points alone.

    def second_thought(self, move: Move) -> str:
        first = self.steady()
        if move.verb == "take":
            return f"{self.signs(BIT[move.value])} does more for you than an unknown card would."
        if move.verb == "draw":
            return f"A card from the stock promises more than {self.signs(BIT[first.value])} does."
        if first.verb != "discard":
            return "It does best against the hands that the others are likely to hold."
        card, other = BIT[move.card], BIT[first.card]
        after = self.view.table.left_of(self.seat)
        if self.reading.danger(card, after) + 0.1 < self.reading.danger(other, after):
            return f"It is less likely than {self.signs(other)} to give @{after} a meld."
        return f"Against the hands that the others may hold, {self.signs(other)} is better kept."

    def discards(self, spare: int) -> list[Move]:
        """The discards from among some cards, if there are any."""
        moves = self.moves("discard")
        return [move for move in moves if BIT[move.card] & spare] or moves

    def put_in_order(self, values: dict[Move, float], runs: int = 0, corner: bool = False) -> None:
        """Of two lone cards, one that is dearer, safer and no more hopeful is the better discard.

        The futures are too few to show so slight a gap.
        """
        reading, after, lone = self.reading, self.view.table.left_of(self.seat), {}
        for move in values:
            near = kin(bit := BIT[move.card]) | corner * across_the_corner(bit)
            if not near & (self.hand ^ bit | runs):
                points, hopes = self.game.matcher.count([move.card]), near & reading.to_come
                lone[move] = -points, hopes.bit_count(), round(5 * reading.danger(bit, after))
        for one, other in permutations(sorted(lone, key=lone.__getitem__, reverse=True), 2):
            if lone[one] != lone[other] and all(map(le, lone[one], lone[other])):
                values[one] = max(values[one], values[other] + 0.01)

    def signs(self, bits: int) -> str:
        return self.view.table.signs(CARD[bit] for bit in each(bits))

    def why_throw(self, move: Move, spare: int, corner: bool = False) -> str:
        """`spare` are the cards in no meld."""
        bit, live = BIT[move.card], self.reading.to_come
        if not bit & spare:
            return "A meld can spare it, and the cards that you keep have more ways to finish."
        wanting = PACK & ~self.hand if corner else wanted(spare)
        others = [card for card in each(wanting) if not loose(spare | card, corner=corner) & bit]
        kept = sum(
            not loose(spare ^ bit | card, corner=corner) & card for card in each(wanting & live)
        )
        rest = f", and {count(kept, 'unseen card')} would meld what you keep" * bool(kept)
        if outs := sum(bool(card & live) for card in others):
            return f"It can be melded by {count(outs, 'unseen card')}, but is your weakest hope."
        if others:
            return f"The cards that would meld it are gone{rest}."
        return f"No single card would make a meld of it{rest}."
