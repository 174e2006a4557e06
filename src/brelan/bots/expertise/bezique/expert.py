"""Bezique and its kin: weigh each card's prospects while the stock lasts, then search the end."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from brelan.bots.advice import Advice, Rated
from brelan.bots.expertise import expert_in
from brelan.bots.expertise.bezique import _reasons
from brelan.bots.expertise.bezique._ending import Ending
from brelan.bots.expertise.bezique._stock_play import StockPlay
from brelan.bots.search import Expertise
from brelan.games.bezique._play import BeziqueGame, Declare, PlayCard, brisques
from brelan.games.bezique._rubicon import RubiconGame, points
from brelan.games.bezique._to_target import LAST_TRICK
from brelan.games.bezique.binochle import Binochle
from brelan.games.bezique.rubicon_bezique import RubiconBezique
from brelan.kernel import HAND, SCORE, STOCK, Move
from brelan.mechanics.tricks import WON

_ESTIMATE = "points against the best move"
_FEWEST_WAYS, _WAY_COSTS = 4, 1000


@expert_in(BeziqueGame)
class BeziqueExpert(Expertise[BeziqueGame[Any]]):
    def advise(self) -> Advice:
        game, t, ask = self.game, self.view.table, self.view.ask
        if not isinstance(ask, Declare | PlayCard):
            return Advice((Rated(self.steady()),), "Any number is as likely as another.")
        if isinstance(game, Binochle) and game.options.calling_out:
            total = t[SCORE[self.seat]] + game.card_points(t[WON[self.seat]])
            if total >= game.options.target:
                reason = f"With the cards that you have won, you have {total:,}: enough for game."
                return Advice((Rated(self.steady()),), reason)
        if isinstance(ask, Declare):
            return self._declare()
        return self._play() if t[STOCK] else self._last_tricks()

    def _moves(self, *verbs: str) -> list[Move]:
        return [move for move in self.view.legal_moves() if move.verb in verbs]

    def _declare(self) -> Advice:
        melds, dix = self._moves("declare"), self._moves("dix")
        if dix and not (melds and self.game.dix_ends_turn()):
            return Advice((Rated(dix[0]),), _reasons.for_dix(self.view.table))
        if not melds:
            return Advice((Rated(self._moves("pass")[0]),), "You have nothing to declare.")
        play = StockPlay(self.view, self.seat)
        tried = (*self._ways(melds), *dix, *self._moves("pass"))
        values = {move: play.declaring(move) for move in tried}
        best = max(values, key=values.__getitem__)
        if self.also and self.also.verb == "announce":
            values[self.also] = values[best]  # The best meld may still be declared after it.
        reason = _reasons.for_declaring(play, best, [move.value for move in melds])
        return Advice(self._rated(values, values[best]), reason, _ESTIMATE)

    def _ways(self, melds: list[Move]) -> list[Move]:
        """A few ways to make each meld, where twins allow many; those that show least first."""
        most, taken, ways = max(_FEWEST_WAYS, self.effort // _WAY_COSTS), Counter[object](), []
        for move in sorted(melds, key=lambda move: sum(not one.copy for one in move.value.cards)):
            taken[move.value.meld] += 1
            if taken[move.value.meld] <= most or move == self.also:
                ways.append(move)
        return ways

    def _play(self) -> Advice:
        play = StockPlay(self.view, self.seat)
        plays = play.plays(self._moves("play"))
        values = {move: each.value for move, each in plays.items()}
        rated = self._rated(values, max(values.values()))
        return Advice(rated, _reasons.for_card(play, rated[0].move, plays), _ESTIMATE)

    def _last_tricks(self) -> Advice:
        game, t = self.game, self.view.table
        counted = game.card_points if self._cards_count() else lambda cards: 0
        last = game.last_trick if isinstance(game, RubiconGame) else LAST_TRICK
        theirs = bytes(self.view.out_of_sight().elements())
        ending = Ending(t, t[HAND[self.seat]], theirs, counted, last)
        values, exact = ending.solve(self.effort)
        self.spent += ending.nodes
        moves = {move.card: move for move in self._moves("play")}
        rated = self._rated({moves[card]: value for card, value in values.items()}, 0)
        reason = _reasons.for_ending(sorted(values.values(), reverse=True), exact)
        return Advice(rated, reason, "points gained in the last tricks", exact)

    def _cards_count(self) -> bool:
        """At Rubicon, brisques are scored only to decide a close game or to save the rubicon."""
        game, t = self.game, self.view.table
        if not isinstance(game, RubiconBezique):
            return True
        low, high = sorted(points(t, seat) for seat in t.seats())
        reach = 10 * brisques(game.pack.cards) + game.last_trick
        return high - low <= reach or low < game.rubicon <= low + reach

    def _rated(self, values: Mapping[Move, float], level: float) -> tuple[Rated, ...]:
        order = sorted(values, key=lambda move: -values[move])
        rated = [Rated(move, values[move] - level) for move in order]
        if self.also == "call out" and isinstance(self.game, Binochle):
            rated.append(Rated(self.also, -self.game.options.target))  # It is short, so it loses.
        return tuple(rated)
