"""Block Rummy: play for rummy while that is safe, and for the lowest count once it is not."""

from collections.abc import Sequence

from brelan.bots.advice import Advice
from brelan.bots.expert import register_expert
from brelan.bots.rummy.expert.base import best_of, plainly, ranked
from brelan.bots.rummy.expert.reading import laid
from brelan.bots.rummy.expert.single_pack import SinglePackExpert
from brelan.bots.rummy.rollout.bits import (
    BIT,
    VALUE,
    Lie,
    bits_of,
    least,
    loose,
    not_laid_off,
    of_rank,
    pips,
)
from brelan.bots.rummy.rollout.games import BlockPlayout
from brelan.games.rummy.block_rummy import HAS_LAID, BlockRummy, Play
from brelan.games.rummy.parts.matching import is_set
from brelan.kernel import HAND, STOCK, Move

# Fitted by play.
_RUMMY, _OUT = 70, 40  # Going out, beside the points of the count.
_PACE = 1.28  # Turns for each card of the stock, since some turns begin with the pile.
_HORIZON = 7
_DANGER = 3
_LAST_TURNS = 2
_IDLE_TAKE, _MELDING_TAKE = -2.9, -0.8  # Hindsight flatters a card that is already known.
_ALARM = 3  # A rival's cards. With more than two players, being caught costs far less.

_HOLD = "Keep your melds in hand for now: playing them all in one turn scores double."


@register_expert(BlockRummy)
class BlockExpert(SinglePackExpert[BlockRummy]):
    playout_type, close = BlockPlayout, 1.5

    def is_critical(self) -> bool:
        t = self.view.table
        shortest = min(len(t[HAND[seat]]) for seat in t.seats())
        return shortest <= _ALARM or len(t[STOCK]) < _LAST_TURNS * self.game.players

    def alternatives(self, first: Move) -> Sequence[Move]:
        lays = self.moves("meld", "lay off")
        if first in lays:
            may_hold = self.doubles and not self.last_turn and least(self.lie, self.barred)
            return [self._discard(waiting=True).move] if may_hold else []
        lays.sort(key=lambda move: least(self._after(move), self.barred))
        moves = [*lays[: self.is_critical()], *super().alternatives(first)]
        # The reckoning keeps every card to come, which a hand that is all but made has no room for.
        if (spare := loose(*self.lie)).bit_count() == 2:
            moves += self.discards(spare)
        return moves

    def second_thought(self, move: Move) -> str:
        if move.verb in ("meld", "lay off"):
            return "Lay down now: the risk of being caught outweighs the chance of going rummy."
        if self.doubles and self.steady().verb in ("meld", "lay off"):
            return _HOLD
        return super().second_thought(move)

    def reckon(self) -> Advice:
        t, ask = self.view.table, self.view.ask
        self.lie = self.hand, *laid(t)
        self.doubles = self.game.options.rummy_double and not t[HAS_LAID[self.seat]]
        self.prize = _RUMMY if self.doubles else _OUT
        self.last_turn = len(t[STOCK]) < self.game.players
        if not isinstance(ask, Play):
            return self._draw()
        barred = self.barred = BIT.get(ask.taken, 0)
        if lays := self.moves("meld", "lay off"):
            out = not least(self.lie, barred)
            if out or not self._may_wait():
                return self._lay(lays, barred, out)
        return self._discard(bool(lays))

    def _may_wait(self) -> bool:
        hand = self.view.table[HAND[self.view.table.left_of(self.seat)]]
        alarm = self.game.players == 2 and len(hand) <= _ALARM
        return self.doubles and not self.last_turn and not alarm

    def _futures(self) -> list[tuple[int, int, int]]:
        stock, players = len(self.view.table[STOCK]), self.game.players
        turns = 0 if stock < players - 1 else min(_HORIZON, _PACE * stock / players)
        return self.reading.futures(self.rng, self.samples, turns, min(1.0, turns))

    def _prospect(self, lie: Lie, size: int, futures: list[tuple[int, int]], out: int) -> float:
        """How a hand of some size ends, if it keeps the best of the cards to come."""
        (hand, runs, sets), total = lie, 0
        self.spent += len(futures)
        for drawn, offered in futures:
            cards = hand | drawn | offered
            # Two cards and a third cannot be melded, as that would leave no discard.
            left = loose(cards, runs, sets) if size > 2 else not_laid_off(cards, runs, sets)
            kept = size - (cards ^ left).bit_count()
            if kept <= 0:
                total += out
            left &= ~offered
            while kept > 0 and left:
                total -= VALUE[lowest := left & -left]
                left, kept = left ^ lowest, kept - 1
        return total / len(futures)

    def _draw(self) -> Advice:
        (draw,), (take,) = self.moves("draw"), self.moves("take")
        (hand, runs, sets), bit, futures = self.lie, BIT[take.value], self._futures()
        size, out = hand.bit_count(), self.prize
        unmatched = loose if size > 2 else not_laid_off
        melds = not unmatched(hand | bit, runs, sets) & bit
        taken = [(later | bit, offered) for _, later, offered in futures]
        drawn = [(later | first, offered) for first, later, offered in futures]
        values = {
            draw: self._prospect(self.lie, size, drawn, out),
            take: self._prospect(self.lie, size, taken, out),
        }
        values[take] += _MELDING_TAKE if melds else _IDLE_TAKE
        card = self.signs(bit)
        if best_of(values) == draw:
            reason = f"A card from the stock promises more than {card} does."
        elif not melds:
            reason = f"{card} does not meld yet, but is better than a card that you hold."
        elif not_laid_off(bit, runs, sets):
            reason = f"{card} melds with cards that you hold."
        else:
            reason = f"{card} can be laid off on a meld on the table."
        return ranked(values, reason)

    def _after(self, move: Move) -> Lie:
        hand, runs, sets = self.lie
        cards = bits_of(move.value) if move.verb == "meld" else BIT[move.card]
        if is_set(move.value if move.verb == "meld" else self.view.table[move.value]):
            return hand ^ cards, runs, sets | of_rank(cards)
        return hand ^ cards, runs | cards, sets

    def _lay(self, lays: list[Move], barred: int, out: bool) -> Advice:
        lays.sort(key=lambda move: self._after(move)[0].bit_count())
        values = {move: -least(self._after(move), barred) for move in lays}
        values |= {move: -pips(self.hand ^ BIT[move.card]) for move in self.moves("discard")}
        left = -max(values.values())
        if out:
            ask = self.view.ask
            double = isinstance(ask, Play) and ask.rummy and self.game.options.rummy_double
            reason = f"You can play your whole hand and go out{', which scores double' * double}."
        elif self.last_turn:
            reason = f"The stock is nearly gone, so lay down all you can: it leaves you {left}."
        else:
            reason = (
                f"Cards on the table cannot count against you, and this way leaves only {left}."
            )
        return ranked(values, reason)

    def _discard(self, waiting: bool) -> Advice:
        hand, runs, sets = self.lie
        if hand.bit_count() == 1:
            return plainly(self.moves("discard")[0], "It is your last card, so you go out.")
        futures = [(later, offered) for _, later, offered in self._futures()]
        spare, after = loose(hand, runs, sets), self.view.table.left_of(self.seat)

        danger, values = _DANGER * bool(self.view.table[STOCK]), {}
        for move in self.discards(spare):
            kept = hand ^ (bit := BIT[move.card])
            prospect = self._prospect((kept, runs, sets), kept.bit_count(), futures, self.prize)
            values[move] = prospect - danger * self.reading.danger(bit, after)
        self.put_in_order(values, runs)
        best = best_of(values)
        if waiting:
            reason = _HOLD
        elif self.last_turn and BIT[best.card] & spare:
            left = pips(hand ^ BIT[best.card])
            reason = f"The lowest count wins when the stock runs out, and this leaves you {left}."
        else:
            reason = self.why_throw(best, spare)
        return ranked(values, reason)
