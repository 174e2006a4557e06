"""Boathouse Rummy: a race to match a whole hand, in which two cards are often better than one."""

from brelan.bots.advice import Advice
from brelan.bots.expert import register_expert
from brelan.bots.rummy.expert.base import best_of, ranked, unrated
from brelan.bots.rummy.expert.single_pack import SinglePackExpert
from brelan.bots.rummy.reasons import for_discard
from brelan.bots.rummy.rollout.bitmask import BIT, bits_of, loose
from brelan.bots.rummy.rollout.games import BoathouseRollout
from brelan.games.rummy.boathouse_rummy import BoathouseRummy, DrawAgain
from brelan.games.rummy.parts.shelves import PILE
from brelan.kernel import Move

# Tuned by play.
_HORIZON = 4  # Draws to look ahead.
_NEARLY_OUT = 4  # Loose cards, the discard among them, from which close moves are searched.
_PRIZE, _EACH_SHORT = 40, 0.65  # Points for going out, and their discount for each loose card.
_CAUGHT = 4  # Points that a loose card costs, with two players. More players share the loss.
_MELDING_TAKE, _SECOND_TAKE = 1, -1  # Points added to a take that melds, and to a second take.


@register_expert(BoathouseRummy)
class BoathouseExpert(SinglePackExpert[BoathouseRummy]):
    rollout_type, search_margin = BoathouseRollout, 1.0
    min_z = 2.0  # These rollouts are long, and have proved the least reliable.

    def is_critical(self) -> bool:
        # The estimate keeps every card drawn, for which a nearly finished hand has no room.
        spare = loose(self.hand, corner=True).bit_count()
        return bool(self.moves("discard")) and spare <= _NEARLY_OUT

    def estimate(self) -> Advice:
        if outs := self.moves("go out"):
            return unrated(outs[0], "Your whole hand is matched, so go out and win the deal.")
        scenarios = self.inference.scenarios(self.rng, self.samples, _HORIZON)
        self.later = [later for _, later, _ in scenarios]
        self.drawing = [first | later for first, later, _ in scenarios]
        if takes := self.moves("take"):
            return self._draw(takes[0])
        return self._discard()

    def _mean_value(self, hand: int, size: int, scenarios: list[int]) -> float:
        """The mean value of a hand that keeps the best `size` cards of each scenario."""
        self.spent += len(scenarios)
        caught, total = _CAUGHT / (self.game.players - 1), 0.0
        for drawn in scenarios:
            cards = hand | drawn
            short = max(0, size - (cards ^ loose(cards, corner=True)).bit_count())
            total += _PRIZE * _EACH_SHORT**short - caught * short
        return total / len(scenarios)

    def _draw(self, take: Move) -> Advice:
        hand, bit, (draw,) = self.hand, BIT[take.value], self.moves("draw")
        size, card = hand.bit_count(), self.view.table.signs(take.value)
        melds = not loose(hand | bit, corner=True) & bit
        if isinstance(self.view.ask, DrawAgain):
            taking = self._mean_value(hand | bit, size, self.later) + _SECOND_TAKE
            reason = f"{card} promises more than a card from the stock."
        else:
            taking = self._mean_value(hand | bit, size + 1, self.drawing)
            reason = f"{card} and a second card give you more ways to meld than one draw does."
            if under := self.view.table[PILE][-2:-1]:
                both = self._mean_value(hand | bit | bits_of(under), size + 1, self.later)
                both += _SECOND_TAKE
                if both > taking:
                    second = self.view.table.signs(under)
                    taking, reason = both, f"Taking {card} lets you have {second} too."
            taking += _MELDING_TAKE * melds
        values = {draw: self._mean_value(hand, size, self.drawing), take: taking}
        if best_of(values) == draw:
            return ranked(values, f"A card from the stock promises more than {card} does.")
        return ranked(values, f"{card} melds with cards that you hold." if melds else reason)

    def _discard(self) -> Advice:
        hand, spare, values = self.hand, loose(self.hand, corner=True), {}
        # With one card over, it may be better to shorten a meld and keep a second way to finish.
        for move in self.discards(spare if spare.bit_count() > 1 else hand):
            value = self._mean_value(hand ^ BIT[move.card], hand.bit_count() - 1, self.later)
            # Other things being equal, the highest card goes.
            values[move] = value + self.game.matcher.count([move.card]) / 100
        self.rank_lone_cards(values, corner=True)
        return ranked(values, for_discard(self.inference, best_of(values), spare, True))
