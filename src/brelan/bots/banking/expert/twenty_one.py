"""Twenty-One: composition-dependent play, and bets sized by effects of removal."""

from collections import Counter
from functools import lru_cache

from brelan.bots.advice import Advice
from brelan.bots.banking.expert.ratings import AnalyticExpert, best, rated, unrated, up_to
from brelan.bots.banking.reasons import comparison, percent
from brelan.bots.banking.steady.stakes import bankroll
from brelan.bots.expert import register_expert
from brelan.games.banking.parts.boxes import BET, UNIT, UP, PlaceBet, PlayHand
from brelan.games.banking.parts.pips import pips, total_in_words
from brelan.games.banking.twenty_one import TwentyOne
from brelan.kernel import Cards
from brelan.kernel.errors import BadCard

_HAND_EFFORT, _BET_EFFORT = 5000, 30_000  # The least effort at which each is calculated.
# Griffin's effects of removal, by pips: percentage points of edge gained when a pack loses one.
_REMOVAL = dict(enumerate((-0.61, 0.38, 0.44, 0.55, 0.69, 0.46, 0.28, 0.0, -0.18, -0.51), 1))
_MEAN_REMOVAL = (sum(_REMOVAL.values()) + 3 * _REMOVAL[10]) / 13  # Off zero by rounding.
_EDGE_PER_UNIT = 0.0025  # The edge that adds one unit to the bet.
_MOST_BET = 0.1  # Of the bankroll.


@lru_cache(maxsize=16)
def _edge_of_full_shoe(game: TwentyOne) -> float:
    from brelan.analysis.odds import odds

    return float(odds(game)["ev"])


def edge(game: TwentyOne, unseen: Counter[int]) -> float:
    """The player's expectation: exact for a full shoe, and to first order for any other."""
    excess = sum(n * (_REMOVAL[pips(card)] - _MEAN_REMOVAL) for card, n in unseen.items())
    # The effects are in per cent, for one card out of the 51 that remain.
    return _edge_of_full_shoe(game) - 0.51 * excess / unseen.total()


@register_expert(TwentyOne)
class TwentyOneExpert(AnalyticExpert[TwentyOne]):
    def advise(self) -> Advice:
        ask = self.view.ask
        if isinstance(ask, PlaceBet):
            return self.bet()
        if not isinstance(ask, PlayHand):
            return self.insurance()
        t = self.view.table
        ev = self.move_values(t[ask.box.cards]) if self.effort >= _HAND_EFFORT else None
        against = f"{total_in_words(t[ask.box.cards]).lower()} against {t.signs(t[UP])}"
        if ev is None:
            move = self.steady()
            return unrated(move, f"Basic strategy is to {move} on {against}.")
        values = {move: t[ask.box.bet] * ev[move] for move in self.view.legal_moves()}
        first, second = sorted(values, key=lambda move: -values[move])[:2]
        reason = f"With {against} and the cards left, {comparison(first, second, ev)}."
        # A split's value is approximate: each hand is played without regard to the other's cards.
        return rated(first, values, reason, "chips from this hand", exact="split" not in values)

    def move_values(self, cards: Cards) -> dict[str, float] | None:
        """By verb, for a bet of one. None if the shoe is so short that it might run out."""
        from brelan.analysis.odds import odds

        text, up = self.game.pack.text, self.view.table[UP]
        seen = Counter(self.game.pack.cards) - self.view.out_of_sight() - Counter(cards + up)
        try:
            report = odds(self.game, seen=text(seen.elements()), hand=text(cards), up=text(up))
        except BadCard:
            return None
        return dict(report.get("moves_without_peek") or report["moves"])

    def bet(self) -> Advice:
        legal = self.view.legal_moves()
        if self.effort < _BET_EFFORT:
            return unrated(legal[0], "The house usually has the edge, so bet the least.")
        ours = edge(self.game, self.view.out_of_sight())
        target = min(UNIT * (1 + ours / _EDGE_PER_UNIT), bankroll(self.view) * _MOST_BET)
        move = up_to(target, legal)
        values = {
            m: ours * m.amount
            for m in self.to_rate(m for m in legal if m.amount <= max(target, 50))
        }
        whose = "you" if ours > 0 else "the house"
        then = "bet the least" if move == legal[0] else "raise your bet"
        reason = f"The cards left give {whose} an edge of about {percent(ours)}, so {then}."
        return rated(move, values, reason, "chips from this round")

    def insurance(self) -> Advice:
        unseen, cost = self.view.out_of_sight(), self.view.table[BET[self.seat][0]] // 2
        tens = sum(n for card, n in unseen.items() if pips(card) == 10)
        gain = cost * (3 * tens - unseen.total()) / unseen.total()
        values = {self.named("decline"): 0.0, self.named("insure"): gain}
        reason = (
            f"Insurance needs more than one card in three to count ten, and {tens} of the "
            f"{unseen.total()} unseen do."
        )
        return rated(best(values), values, reason, "chips from the insurance", exact=True)
