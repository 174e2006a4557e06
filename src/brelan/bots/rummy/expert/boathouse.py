"""Boathouse Rummy: a race to match a whole hand, in which two cards are often better than one."""

from brelan.bots.advice import Advice
from brelan.bots.expert import register_expert
from brelan.bots.rummy.expert.base import best_of, plainly, ranked
from brelan.bots.rummy.expert.single_pack import SinglePackExpert
from brelan.bots.rummy.rollout.bits import BIT, bits_of, loose
from brelan.bots.rummy.rollout.games import BoathousePlayout
from brelan.games.rummy.boathouse_rummy import BoathouseRummy, DrawAgain
from brelan.games.rummy.parts.shelves import PILE
from brelan.kernel import Move

# Fitted by play.
_HORIZON = 4
_NEARLY_OUT = 4  # Cards in no meld, the discard among them.
_PRIZE, _EACH_SHORT = 40, 0.65  # Going out, and the share that is left for each card unmatched.
_CAUGHT = 4  # What an unmatched card costs, with two players. More players share the loss.
_MELDING_TAKE, _SECOND_TAKE = 1, -1


@register_expert(BoathouseRummy)
class BoathouseExpert(SinglePackExpert[BoathouseRummy]):
    playout_type, close = BoathousePlayout, 1.0
    min_z = 2.0  # Its playouts are long, and their leads have proved the least to be trusted.

    def is_critical(self) -> bool:
        # The reckoning keeps every card to come, which a hand that is all but made has no room for.
        spare = loose(self.hand, corner=True).bit_count()
        return bool(self.moves("discard")) and spare <= _NEARLY_OUT

    def reckon(self) -> Advice:
        if outs := self.moves("go out"):
            return plainly(outs[0], "Your whole hand is matched, so go out and win the deal.")
        futures = self.reading.futures(self.rng, self.samples, _HORIZON)
        self.later = [later for _, later, _ in futures]
        self.drawing = [first | later for first, later, _ in futures]
        if takes := self.moves("take"):
            return self._draw(takes[0])
        return self._discard()

    def _prospect(self, hand: int, size: int, futures: list[int]) -> float:
        """How near a hand of some size comes to going out, with the best of the cards to come."""
        self.spent += len(futures)
        caught, total = _CAUGHT / (self.game.players - 1), 0.0
        for drawn in futures:
            cards = hand | drawn
            short = max(0, size - (cards ^ loose(cards, corner=True)).bit_count())
            total += _PRIZE * _EACH_SHORT**short - caught * short
        return total / len(futures)

    def _draw(self, take: Move) -> Advice:
        hand, bit, (draw,) = self.hand, BIT[take.value], self.moves("draw")
        size, card = hand.bit_count(), self.signs(bit)
        melds = not loose(hand | bit, corner=True) & bit
        if isinstance(self.view.ask, DrawAgain):
            taking = self._prospect(hand | bit, size, self.later) + _SECOND_TAKE
            reason = f"{card} promises more than a card from the stock."
        else:
            taking = self._prospect(hand | bit, size + 1, self.drawing)
            reason = f"{card} and a second card give you more ways to meld than one draw does."
            if under := bits_of(self.view.table[PILE][-2:-1]):
                both = self._prospect(hand | bit | under, size + 1, self.later) + _SECOND_TAKE
                if both > taking:
                    taking, reason = both, f"Taking {card} lets you have {self.signs(under)} too."
            taking += _MELDING_TAKE * melds
        values = {draw: self._prospect(hand, size, self.drawing), take: taking}
        if best_of(values) == draw:
            return ranked(values, f"A card from the stock promises more than {card} does.")
        return ranked(values, f"{card} melds with cards that you hold." if melds else reason)

    def _discard(self) -> Advice:
        hand, spare, values = self.hand, loose(self.hand, corner=True), {}
        # With one card over, it may be better to shorten a meld and keep a second way to finish.
        for move in self.discards(spare if spare.bit_count() > 1 else hand):
            prospect = self._prospect(hand ^ BIT[move.card], hand.bit_count() - 1, self.later)
            # Other things being equal, the dearest card goes.
            values[move] = prospect + self.game.matcher.count([move.card]) / 100
        self.put_in_order(values, corner=True)
        return ranked(values, self.why_throw(best_of(values), spare, corner=True))
