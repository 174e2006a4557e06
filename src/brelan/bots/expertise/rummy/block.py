"""Block Rummy: play for rummy while that is safe, and for the lowest count once it is not."""

from functools import lru_cache
from itertools import combinations

from brelan.bots.advice import Advice
from brelan.bots.expertise import expert_in
from brelan.bots.expertise.rummy._advice import best_of, plainly, ranked
from brelan.bots.expertise.rummy._bits import (
    BIT,
    VALUE,
    bits_of,
    dearest,
    each,
    in_sets,
    loose,
    of_rank,
    pips,
)
from brelan.bots.expertise.rummy._single_pack import SinglePackExpert
from brelan.games.rummy._matching import is_set
from brelan.games.rummy._shelves import melds_of
from brelan.games.rummy.block_rummy import HAS_LAID, BlockRummy, Play
from brelan.kernel import HAND, STOCK, Move

# Fitted by play.
_RUMMY, _OUT = 70, 40  # Going out, beside the points of the count.
_PACE = 1.28  # Turns for each card of the stock, since some turns begin with the pile.
_HORIZON = 7
_DANGER = 3
_IDLE_TAKE, _MELDING_TAKE = -2.9, -0.8  # Hindsight flatters a card that is already known.
_TWO_HANDED_ALARM = 3  # The other hand's cards. With more players, being caught costs far less.

_Lie = tuple[int, int, int]  # A hand, the runs on the table, and the ranks of the sets there.


@expert_in(BlockRummy)
class BlockExpert(SinglePackExpert[BlockRummy]):
    def advise(self) -> Advice:
        t, ask = self.view.table, self.view.ask
        melds = [meld for seat in t.seats() for meld in melds_of(t, seat)]
        runs = sum(bits_of(meld) for meld in melds if not is_set(meld))
        sets = sum(of_rank(BIT[meld[0]]) for meld in melds if is_set(meld))
        self.lie = self.hand, runs, sets
        self.doubles = self.game.options.rummy_double and not t[HAS_LAID[self.seat]]
        self.prize = _RUMMY if self.doubles else _OUT
        self.last_turn = len(t[STOCK]) < self.game.players
        if not isinstance(ask, Play):
            return self._draw()
        barred = BIT.get(ask.taken, 0)
        if lays := self.moves("meld", "lay off"):
            out = not _least(self.lie, barred)
            if out or not self._may_wait():
                return self._lay(lays, barred, out)
        return self._discard(bool(lays))

    def _may_wait(self) -> bool:
        hand = self.view.table[HAND[self.view.table.left_of(self.seat)]]
        alarm = self.game.players == 2 and len(hand) <= _TWO_HANDED_ALARM
        return self.doubles and not self.last_turn and not alarm

    def _futures(self) -> list[tuple[int, int, int]]:
        stock, players = len(self.view.table[STOCK]), self.game.players
        turns = 0 if stock < players - 1 else min(_HORIZON, _PACE * stock / players)
        return self.reading.futures(self.rng, self.samples, turns, min(1.0, turns))

    def _prospect(self, lie: _Lie, size: int, futures: list[tuple[int, int]], out: int) -> float:
        """How a hand of some size ends, if it keeps the best of the cards to come."""
        (hand, runs, sets), total = lie, 0
        self.spent += len(futures)
        for drawn, offered in futures:
            cards = hand | drawn | offered
            # Two cards and a third cannot be melded, as that would leave no discard.
            left = loose(cards, runs, sets) if size > 2 else _not_laid_off(cards, runs, sets)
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
        unmatched = loose if size > 2 else _not_laid_off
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
        elif _not_laid_off(bit, runs, sets):
            reason = f"{card} melds with cards that you hold."
        else:
            reason = f"{card} can be laid off on a meld on the table."
        return ranked(values, reason)

    def _after(self, move: Move) -> _Lie:
        hand, runs, sets = self.lie
        cards = bits_of(move.value) if move.verb == "meld" else BIT[move.card]
        if is_set(move.value if move.verb == "meld" else self.view.table[move.value]):
            return hand ^ cards, runs, sets | of_rank(cards)
        return hand ^ cards, runs | cards, sets

    def _lay(self, lays: list[Move], barred: int, out: bool) -> Advice:
        lays.sort(key=lambda move: self._after(move)[0].bit_count())
        values = {move: -_least(self._after(move), barred) for move in lays}
        values |= {move: -pips(self.hand ^ BIT[move.card]) for move in self.moves("discard")}
        left = -max(values.values())
        if out:
            reason = (
                f"You can play your whole hand and go out{', which scores double' * self.doubles}."
            )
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

        def throwing(lie: _Lie, bit: int, out: int) -> float:
            left = lie[0] ^ bit
            prospect = self._prospect((left, lie[1], lie[2]), left.bit_count(), futures, out)
            return prospect - _DANGER * self.reading.danger(bit, after) * bool(
                self.view.table[STOCK]
            )

        values = {
            move: throwing(self.lie, BIT[move.card], self.prize) for move in self.discards(spare)
        }
        best = best_of(values)
        if self.also and self.also not in values:
            laid = self._after(self.also)
            values[self.also] = min(
                values[best], max(throwing(laid, b, _OUT) for b in each(laid[0]))
            )
        if waiting:
            reason = "Keep your melds in hand for now: playing them all in one turn scores double."
        elif self.last_turn and BIT[best.card] & spare:
            left = pips(hand ^ BIT[best.card])
            reason = f"The lowest count wins when the stock runs out, and this leaves you {left}."
        else:
            reason = self.why_throw(best, spare)
        return ranked(values, reason)


def _not_laid_off(cards: int, runs: int, sets: int) -> int:
    while fits := cards & (runs << 4 | runs >> 4):
        cards, runs = cards ^ fits, runs | fits
    return cards & ~sets


@lru_cache(maxsize=1 << 12)
def _least(lie: _Lie, barred: int) -> int:
    """The lowest count that a turn can end on. The `barred` card may not be its discard."""
    hand, runs, sets = lie
    after = [(hand ^ bit, runs | bit, sets) for bit in each(hand & (runs << 4 | runs >> 4))]
    after += [(hand ^ bit, runs, sets) for bit in each(hand & sets)]
    for low in each(hand & hand >> 4 & hand >> 8):
        run = low | low << 4 | low << 8
        after.append((hand ^ run, runs | run, sets))
    for rank in {of_rank(bit) for bit in each(in_sets(hand))}:
        after += [
            (hand ^ sum(three), runs, sets | rank) for three in combinations(each(hand & rank), 3)
        ]
    counts = [_least(lie, barred) for lie in after if lie[0] & ~barred]
    return min([pips(hand ^ dearest(hand & ~barred)), *counts])
