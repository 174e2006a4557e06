"""Battle Royal: a short race to knock, so every unseen card is tried against every discard."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp

from brelan.bots.advice import Advice
from brelan.bots.expert import register_expert
from brelan.bots.rummy.expert.base import best_of, plainly, ranked
from brelan.bots.rummy.expert.single_pack import SinglePackExpert
from brelan.bots.rummy.rollout.bits import (
    BIT,
    CARD,
    VALUE,
    dearest,
    each,
    in_runs,
    in_sets,
    loose,
    pips,
    wanted,
)
from brelan.bots.rummy.rollout.games import BattlePlayout
from brelan.bots.steady import choose
from brelan.games.rummy.battle_royal import LAST_CARDS, BattleRoyal, Show, Upcard
from brelan.kernel import STOCK, Move, count

# Fitted by play.
_NEAR, _FADE, _KNOCK, _GIN = 67, 11.7, 47, 34  # What low deadwood is worth: see `_worths`.
_OFFERED = 1.55  # A card's chance of being thrown to us, beside that of being drawn.
_OUT, _OUT_PER_PIP = -0.3, 0.2  # A card that would meld two others, and each pip of those two.
_DANGER = 11
_IDLE_TAKE, _PAIRING, _MELDING_TAKE, _NEW_MELD = -7, 2.1, 7.8, 10.7
_GIN_OUTS, _GIN_BONUS = 5, 30  # Enough of both to put off a knock.
_FULL_STOCK = 21


@lru_cache(maxsize=16)
def _worths(limit: int) -> list[float]:
    """What each count of deadwood is worth."""
    return [
        _NEAR * exp(-n / _FADE) - n + _KNOCK * (n <= limit) + _GIN * (not n) for n in range(111)
    ]


@register_expert(BattleRoyal)
class BattleExpert(SinglePackExpert[BattleRoyal]):
    playout_type, close = BattlePlayout, 2.5

    def is_in_doubt(self) -> bool:
        return not isinstance(self.view.ask, Show | Upcard) and super().is_in_doubt()

    def alternatives(self, first: Move) -> Sequence[Move]:
        if not (knocks := self.moves("knock")):
            return super().alternatives(first)
        if not self._deadwood(knocks[0]):
            return []
        return [knocks[0], self._discard().move]

    def second_thought(self, move: Move) -> str:
        if move.verb == "knock":
            return f"Knock with {self._deadwood(move)}: waiting would risk more than it could gain."
        if self.moves("knock"):
            return "Do not knock yet: against the likely hands, another draw is worth the risk."
        return super().second_thought(move)

    def reckon(self) -> Advice:
        if isinstance(self.view.ask, Show):
            show = choose(self._policy, self.view, self.rng)
            return plainly(show, "These melds give the others the fewest ways to lay off.")
        self.drawn = _FULL_STOCK - len(self.view.table[STOCK])
        # Under a generous limit, a high knock is undercut once the others have had a few draws.
        self.limit = min(self.game.options.knock_limit, 19 - self.drawn // 2)
        self.worths = _worths(self.limit)
        reading, threw, took = self.reading, 0, 0
        for seat in reading.known:
            threw, took = threw | reading.threw[seat], took | reading.took[seat]
        # A card near one that was thrown is likelier to come, and one near a card taken is not.
        self.chances = {
            bit: 1 + 0.5 * (bool(bit & threw) - bool(bit & took)) for bit in each(reading.unseen)
        }
        if self.moves("take"):
            return self._draw()
        knocks = self.moves("knock")
        return (self._knock(knocks[0]) if knocks else None) or self._discard()

    def _after(self, hand: int, bit: int) -> float:
        """What a hand is worth once it has had a card, and thrown its dearest."""
        spare = loose(hand | bit)
        return self.worths[pips(spare ^ dearest(spare))]

    def _drawing(self, hand: int) -> tuple[float, float]:
        """A hand's mean worth after a draw, and what the others' discards may add to that."""
        spare, melding, worths = loose(hand), wanted(hand), self.worths
        now, top = pips(spare), VALUE.get(dearest(spare), 0)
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
        """What some loose cards promise beyond the next draw."""
        total = 0.0
        for bit in each(wanted(spare) & self.reading.unseen):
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
            after, card = loose(hand | bit), self.signs(bit)
            if after & bit:
                after ^= dearest(after ^ bit) or bit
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
        return self.game.matcher.deadwood(
            bytes(map(CARD.__getitem__, each(self.hand ^ BIT[knock.value])))
        )

    def _knock(self, knock: Move) -> Advice | None:
        kept, stock = self.hand ^ BIT[knock.value], len(self.view.table[STOCK])
        deadwood = self._deadwood(knock)
        if not deadwood:
            return plainly(knock, "All ten cards are matched: that is gin, and cannot be undercut.")
        if deadwood > self.limit:
            return None
        afters = ((bit, loose(kept | bit)) for bit in each(wanted(kept) & self.reading.unseen))
        outs = sum(spare.bit_count() <= 1 and not spare & bit for bit, spare in afters)
        worth_waiting = self.game.options.gin_bonus >= _GIN_BONUS and stock > LAST_CARDS + 3
        if outs >= _GIN_OUTS and worth_waiting:
            discard = next(move for move in self.moves("discard") if move.card == knock.value)
            return plainly(
                discard, f"Wait: any of {count(outs, 'unseen card')} would give you gin."
            )
        return plainly(knock, f"Knock with {deadwood} before the others have time to get lower.")

    def _discard(self) -> Advice:
        spare, reading = loose(self.hand), self.reading
        caution = _DANGER * max(0.0, 1 + (self.drawn - 5) / 4)  # Late, a meld is enough to knock.
        safe, values = {}, {}
        for move in self.discards(spare):
            kept = self.hand ^ (bit := BIT[move.card])
            values[move] = sum(self._drawing(kept)) + self._outs(loose(kept))
            safe[move] = values[move] - caution * sum(reading.danger(bit, s) for s in reading.known)
        best, boldest = best_of(safe), best_of(values)
        if self.moves("knock"):
            return plainly(best, "Do not knock yet: by now, another hand is likely to be lower.")
        if values[boldest] > values[best] + 1:
            card = self.signs(BIT[boldest.card])
            return ranked(safe, f"It is less likely than {card} to give another hand a meld.")
        return ranked(safe, self.why_throw(best, spare))
