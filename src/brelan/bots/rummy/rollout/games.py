"""Each single-pack game's rules, and its rules of thumb, for playouts."""

import random
from typing import Any

from brelan.bots.rummy.expert.reading import Reading, laid
from brelan.bots.rummy.rollout.bits import (
    BIT,
    PACK,
    VALUE,
    bits_of,
    dearest,
    in_runs,
    least,
    loose,
    not_laid_off,
    of_rank,
    pips,
    wanted,
)
from brelan.bots.rummy.rollout.single_pack import Playout, Scores
from brelan.games.rummy.battle_royal import LAST_CARDS, LATEST
from brelan.games.rummy.block_rummy import HAS_LAID
from brelan.games.rummy.boathouse_rummy import RECYCLES, DrawAgain
from brelan.kernel import Move, Table, View

_ACES = 15
_HOLDERS = 0.3  # The share of unknown players who keep their melds back, to go rummy.


class BattlePlayout(Playout):
    hope, turn_costs = 5, 2.5

    def __init__(self, view: View[Any], reading: Reading, luck: random.Random) -> None:
        super().__init__(view, reading, luck)
        self.face_up = [bits_of(view.table[LATEST[seat]]) for seat in range(self.players)]

    def would_show(self, seat: int, spare: int, hand: int) -> bool:
        limit: int = min(self.options.knock_limit, 6 + len(self.stock) - LAST_CARDS)
        return pips(spare) <= limit

    def make(self, seat: int, move: Move) -> Scores | None:
        if move.verb != "knock":
            return super().make(seat, move)
        self.hands[seat] ^= BIT[move.value]
        return self._showdown(seat, loose(self.hands[seat]))

    def choice(self, seat: int) -> int:
        hand, offered = self.hands[seat], (self.pile[seat - 1], self.pile[seat - 2])
        spare, melding = loose(hand), wanted(hand)
        for card in offered:
            if card & melding and loose(hand | card).bit_count() <= spare.bit_count():
                return card
        lowest = min(filter(None, offered), default=0)
        low = lowest and VALUE[lowest] <= min(3, VALUE.get(dearest(spare), 0) - 3)
        return lowest if low and spare.bit_count() <= 4 else 0

    def pick_up(self, seat: int, face_up: int) -> int:
        if face_up:
            self.pile[self.pile.index(face_up)] = 0
        self.hands[seat] |= face_up or self.stock.pop()
        return face_up

    def finish(self, seat: int, barred: int) -> Scores | None:
        hand = self.hands[seat]
        spare = loose(hand)
        kept = spare ^ dearest(spare & ~barred)
        if self.would_show(seat, kept, hand):
            self.hands[seat] ^= spare ^ kept
            return self._showdown(seat, kept)
        return self.discard(seat, self.worst(hand, spare, barred, self.hope))

    def discard(self, seat: int, card: int) -> Scores | None:
        self.throw(seat, card)
        self.pile[seat] = self.pile.pop()
        return {} if len(self.stock) <= LAST_CARDS else None

    def _showdown(self, knocker: int, spare: int) -> Scores:
        shown = self.hands[knocker] ^ spare if spare else 0  # Nothing is laid off on gin.
        runs = in_runs(shown)
        defenders = (knocker + 1) % 3, (knocker + 2) % 3
        counts = {s: pips(loose(self.hands[s], runs, of_rank(shown ^ runs))) for s in defenders}
        counts[knocker] = pips(spare)  # Last, since the knocker loses a tie.
        winner = min(counts, key=counts.__getitem__) if spare else knocker
        won = sum(counts.values()) - 2 * counts[winner] + self.options.gin_bonus * (not spare)
        return {knocker: -self.options.undercut_penalty, winner: won}


class BlockPlayout(Playout):
    hope, turn_costs = 8, 1.9

    def __init__(self, view: View[Any], reading: Reading, luck: random.Random) -> None:
        self.table = laid(view.table)
        self.unlaid = {seat for seat in view.table.seats() if not view.table[HAS_LAID[seat]]}
        self.patient: set[int] = set()
        super().__init__(view, reading, luck)

    def begin(self, hands: list[int], stock: list[int]) -> None:
        super().begin(hands, stock)
        self.runs, self.sets = self.table
        self.holding, self.fresh = set(self.patient), set(self.unlaid)

    def settle(self, t: Table[Any]) -> tuple[list[int], list[int]]:
        known = self.reading.known  # One who took a card and laid nothing is keeping melds back.
        self.patient = {
            seat
            for seat in sorted(self.unlaid)
            if self.options.rummy_double and (known.get(seat, 1) or self.luck.random() < _HOLDERS)
        }
        return super().settle(t)

    def spare(self, hand: int) -> int:
        # Two cards and a third cannot be melded, as that would leave no discard.
        unmatched = loose if hand.bit_count() > 3 else not_laid_off
        return unmatched(hand, self.runs, self.sets)

    def would_show(self, seat: int, spare: int, hand: int) -> bool:
        return not spare if seat in self.holding else spare != hand

    def make(self, seat: int, move: Move) -> Scores | None:
        if move.verb not in ("meld", "lay off"):
            return super().make(seat, move)
        cards = bits_of(move.value) if move.verb == "meld" else BIT[move.card]
        self.holding.discard(seat)
        self._lay(seat, cards)
        return self.finish(seat, self.barred, rummy=getattr(self.view.ask, "rummy", False))

    def choice(self, seat: int) -> int:
        hand, top = self.hands[seat], self.pile[-1] if self.pile else 0
        spare = self.spare(hand | top)
        if not spare & top:
            return top if spare.bit_count() <= self.spare(hand).bit_count() else 0
        last = len(self.stock) <= self.players
        return top if last and VALUE[top] <= min(4, VALUE[dearest(spare)] - 2) else 0

    def finish(self, seat: int, barred: int, rummy: bool = False) -> Scores | None:
        hand, last = self.hands[seat], len(self.stock) < self.players
        spare = self.spare(hand)
        if spare.bit_count() <= 1 and (
            spare & ~barred or not least((hand, self.runs, self.sets), barred)
        ):
            return self._out(seat, rummy or seat in self.fresh)
        if spare != hand and spare & ~barred and (last or seat not in self.holding):
            self._lay(seat, hand ^ spare)
        hope = 0 if last or self.hands[seat].bit_count() <= 3 else self.hope
        return self.discard(seat, self.worst(hand, spare, barred, hope))

    def _lay(self, seat: int, cards: int) -> None:
        self.hands[seat] ^= cards
        running = cards & in_runs(cards | self.runs)
        self.runs, self.sets = self.runs | running, self.sets | of_rank(cards ^ running)
        self.fresh.discard(seat)

    def discard(self, seat: int, card: int) -> Scores | None:
        self.throw(seat, card)
        if not self.hands[seat]:
            return self._out(seat, getattr(self.view.ask, "rummy", False))
        if self.stock:
            return None
        counts = list(map(pips, self.hands))
        winners = [n for n, held in enumerate(counts) if held == min(counts)]
        return dict.fromkeys(winners, (sum(counts) - min(counts) * self.players) // len(winners))

    def _out(self, seat: int, rummy: bool) -> Scores:
        self.hands[seat] = 0
        return {seat: sum(map(pips, self.hands)) * (1 + (rummy and self.options.rummy_double))}


class BoathousePlayout(Playout):
    hope, turn_costs = 10, 2.3

    def begin(self, hands: list[int], stock: list[int]) -> None:
        super().begin(hands, stock)
        self.recycles = self.view.table[RECYCLES]

    def spare(self, hand: int) -> int:
        return loose(hand, 0, 0, True)

    def would_show(self, seat: int, spare: int, hand: int) -> bool:
        return not spare

    def make(self, seat: int, move: Move) -> Scores | None:
        if move.verb == "go out":
            return self._out(seat)
        if isinstance(ask := self.view.ask, DrawAgain):
            super().pick_up(seat, BIT[move.value] if move.verb == "take" else 0)
            return self.finish(seat, BIT[ask.first])
        return super().make(seat, move)

    def choice(self, seat: int) -> int:
        """The top card, if it melds or the one beneath it makes a new meld."""
        hand, top = self.hands[seat], sum(self.pile[-1:])
        both = self.spare(hand | sum(self.pile[-2:]))
        return top if not both & top or both.bit_count() < self.spare(hand).bit_count() else 0

    def pick_up(self, seat: int, face_up: int) -> int:
        if super().pick_up(seat, face_up):
            under = sum(self.pile[-1:])
            super().pick_up(seat, under & ~self.spare(self.hands[seat] | under))
        return face_up

    def finish(self, seat: int, barred: int) -> Scores | None:
        hand = self.hands[seat]
        spare = self.spare(hand)
        if spare.bit_count() <= 1 and not spare & barred:
            return self._out(seat)
        return self.discard(seat, self.worst(hand, spare, barred, self.hope))

    def discard(self, seat: int, card: int) -> Scores | None:
        self.throw(seat, card)
        if not self.stock:
            if len(self.pile) == 1 or self.recycles == self.options.max_recycles:
                return {}
            self.stock, self.pile = self.pile[:-1], [card]
            self.luck.shuffle(self.stock)
            self.live, self.recycles = PACK, self.recycles + 1
        return None

    def _out(self, seat: int) -> Scores:
        self.hands[seat] = 0
        left = sum(map(self.spare, self.hands))
        if self.options.scoring == "cards":
            return {seat: left.bit_count()}
        return {seat: pips(left) + (self.options.ace_value - 1) * (left & _ACES).bit_count()}
