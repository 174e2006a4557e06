"""Battle Royal: a one-ply expectimax over every discard and every unseen card."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from math import exp
from operator import or_

from brelan.bots.advice import Advice
from brelan.bots.expert import register_expert
from brelan.bots.rummy.expert.base import best_of, ranked, unrated
from brelan.bots.rummy.expert.single_pack import SinglePackExpert
from brelan.bots.rummy.reasons import for_discard
from brelan.bots.rummy.rollout.bitmask import (
    BIT,
    VALUE,
    highest,
    in_runs,
    in_sets,
    loose,
    outs_of,
    pips,
)
from brelan.bots.rummy.rollout.games import BattleRollout
from brelan.bots.rummy.steady.single_pack import battle_royal
from brelan.games.rummy.battle_royal import LAST_CARDS, BattleRoyal, Show, Upcard
from brelan.games.rummy.parts.matching import each_bit
from brelan.kernel import HAND, STOCK, Move, count
from brelan.kernel.cards import ALONE

# Tuned by play; in points, unless said otherwise.
_NEAR, _FADE = 67, 11.7  # A bonus for low deadwood, and the pips over which it decays by 1/e.
_KNOCK, _GIN = 47, 34  # Bonuses for being able to knock, and for gin.
_OFFERED = 1.55  # The chance that a card is discarded to us, as a multiple of that of drawing it.
_OUT, _OUT_PER_PIP = -0.3, 0.2  # For an out, and for each pip of the two cards that it would meld.
_DANGER = 11  # Lost by giving an opponent a meld.
_IDLE_TAKE, _PAIRING = -7, 2.1  # Added to a take that does not meld, and the weight of its outs.
_MELDING_TAKE, _NEW_MELD = 7.8, 10.7  # Added to a take that melds, and again if the meld is new.
_GIN_OUTS, _GIN_BONUS = 5, 30  # The fewest outs, and least bonus, that justify waiting for gin.
_FULL_STOCK = 21  # Cards.


@lru_cache(maxsize=16)
def _worths(limit: int) -> list[float]:
    """The heuristic value of a hand, indexed by its deadwood."""
    return [
        _NEAR * exp(-n / _FADE) - n + _KNOCK * (n <= limit) + _GIN * (not n) for n in range(111)
    ]


@register_expert(BattleRoyal)
class BattleExpert(SinglePackExpert[BattleRoyal]):
    rollout_type, search_margin = BattleRollout, 2.5

    def needs_search(self) -> bool:
        return not isinstance(self.view.ask, Show | Upcard) and super().needs_search()

    def alternatives(self, first: Move) -> Sequence[Move]:
        if not (knocks := self.moves("knock")):
            return super().alternatives(first)
        if not self._deadwood(knocks[0]):
            return []
        return [knocks[0], self._discard().move]

    def overruling_reason(self, move: Move) -> str:
        if move.verb == "knock":
            return f"Knock with {self._deadwood(move)}: waiting would risk more than it could gain."
        if self.moves("knock"):
            return "Do not knock yet: against the likely hands, another draw is worth the risk."
        return super().overruling_reason(move)

    def estimate(self) -> Advice:
        if isinstance(self.view.ask, Show):
            show = battle_royal(self.view, self.rng)
            return unrated(show, "These melds give the others the fewest ways to lay off.")
        self.drawn = _FULL_STOCK - len(self.view.table[STOCK])
        # Under a generous limit, a high knock is undercut once the others have had a few draws.
        self.limit = min(self.game.options.knock_limit, 19 - self.drawn // 2)
        self.worths = _worths(self.limit)
        inference = self.inference
        shunned = reduce(or_, inference.near_discards.values())
        sought = reduce(or_, inference.near_takes.values())
        # Neighbours of a discard are likelier to come to us; those of a card taken, less so.
        unseen = each_bit(inference.unseen)
        self.chances = {bit: 1 + 0.5 * (bool(bit & shunned) - bool(bit & sought)) for bit in unseen}
        if self.moves("take"):
            return self._draw()
        knocks = self.moves("knock")
        return (self._knock(knocks[0]) if knocks else None) or self._discard()

    def _after(self, hand: int, bit: int) -> float:
        """A hand's value once it has drawn a card and discarded its highest loose one."""
        spare = loose(hand | bit)
        return self.worths[pips(spare ^ highest(spare))]

    def _drawing(self, hand: int) -> tuple[float, float]:
        """A hand's mean value after a draw, and what the opponents' discards may add to that."""
        spare, melding, worths = loose(hand), outs_of(hand), self.worths
        now, top = pips(spare), VALUE.get(highest(spare), 0)
        drawn = offered = 0.0
        for bit, chance in self.chances.items():
            if bit & melding:
                worth = self._after(hand, bit)
                # High cards are thrown far more often than low ones.
                offered += chance * (1 + 0.37 * (VALUE[bit] - 6)) * (worth - worths[now])
            else:
                worth = worths[now - max(0, top - VALUE[bit])]
            drawn += chance * worth
        self.spent += len(self.chances) // 4
        total = sum(self.chances.values())
        return drawn / total, _OFFERED * offered / total

    def _outs(self, spare: int) -> float:
        """The value of some loose cards' outs, beyond the next draw."""
        total = 0.0
        for bit in each_bit(outs_of(spare) & self.inference.unseen):
            melded = (in_runs(spare | bit) | in_sets(spare | bit)) ^ bit
            total += self.chances[bit] * (_OUT + _OUT_PER_PIP * pips(melded))
        return total

    def _draw(self) -> Advice:
        hand, spare = self.hand, loose(self.hand)
        (draw,) = self.moves("draw", "pass")
        values = {draw: self._drawing(hand)[0]}
        reasons = {draw: "Nothing face up promises as much as a card from the stock."}
        for take in self.moves("take"):
            bit = BIT[take.value]
            after, card = loose(hand | bit), self.view.table.signs(take.value)
            if after & bit:
                after ^= highest(after ^ bit) or bit
                value = self.worths[pips(after)] + _IDLE_TAKE
                value += (pairing := _PAIRING * (self._outs(after) - self._outs(spare)))
                does = "opens more ways to meld" * (pairing > pips(spare) - pips(after))
                reasons[take] = f"{card} {does or f'cuts your deadwood to {pips(after)}'}."
            else:
                new = after.bit_count() < spare.bit_count()
                value = self._after(hand, bit) + _MELDING_TAKE + _NEW_MELD * new
                reasons[take] = f"{card} melds with cards that you hold."
            values[take] = value
        return ranked(values, reasons[best_of(values)])

    def _deadwood(self, knock: Move) -> int:
        hand = self.view.table[HAND[self.seat]]
        return self.game.matcher.deadwood(hand.replace(ALONE[knock.value], b""))

    def _knock(self, knock: Move) -> Advice | None:
        kept, stock = self.hand ^ BIT[knock.value], len(self.view.table[STOCK])
        deadwood = self._deadwood(knock)
        if not deadwood:
            return unrated(knock, "All ten cards are matched: that is gin, and cannot be undercut.")
        if deadwood > self.limit:
            return None
        melding = each_bit(outs_of(kept) & self.inference.unseen)
        afters = ((bit, loose(kept | bit)) for bit in melding)
        outs = sum(spare.bit_count() <= 1 and not spare & bit for bit, spare in afters)
        worth_waiting = self.game.options.gin_bonus >= _GIN_BONUS and stock > LAST_CARDS + 3
        if outs >= _GIN_OUTS and worth_waiting:
            discard = next(move for move in self.moves("discard") if move.card == knock.value)
            reason = f"Wait: any of {count(outs, 'unseen card')} would give you gin."
            return unrated(discard, reason)
        return unrated(knock, f"Knock with {deadwood} before the others have time to get lower.")

    def _discard(self) -> Advice:
        spare, inference = loose(self.hand), self.inference
        caution = _DANGER * max(0.0, 1 + (self.drawn - 5) / 4)  # Late, a meld is enough to knock.
        safe, values = {}, {}
        for move in self.discards(spare):
            kept = self.hand ^ (bit := BIT[move.card])
            values[move] = sum(self._drawing(kept)) + self._outs(loose(kept))
            danger = sum(inference.danger(bit, seat) for seat in inference.known)
            safe[move] = values[move] - caution * danger
        best, boldest = best_of(safe), best_of(values)
        if self.moves("knock"):
            return unrated(best, "Do not knock yet: by now, another hand is likely to be lower.")
        if values[boldest] > values[best] + 1:
            card = self.view.table.signs(boldest.card)
            return ranked(safe, f"It is less likely than {card} to give another hand a meld.")
        return ranked(safe, for_discard(inference, best, spare))
