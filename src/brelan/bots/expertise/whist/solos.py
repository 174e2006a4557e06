"""Boston, Boston de Fontainebleau and Bid Whist."""

from collections.abc import Sequence
from typing import Any

from brelan.bots.expertise import expert_in
from brelan.bots.expertise._makers import MakerPlay
from brelan.bots.expertise._tricks import Aim
from brelan.bots.judgement.tricks._hands import tricks_in
from brelan.bots.judgement.whist.bid_whist import margin
from brelan.bots.judgement.whist.boston import danger
from brelan.games.whist._boston import BostonGame, Undertaking
from brelan.games.whist._jokers import with_jokers
from brelan.games.whist.bid_whist import DOWNTOWN, BidWhist
from brelan.kernel import HAND, Table
from brelan.kernel.cards import SUITS
from brelan.mechanics.bidding import CONTRACT, MAKER, Bid
from brelan.mechanics.following import Ranking, ranking
from brelan.mechanics.tricks import TRUMPS


@expert_in(BostonGame)
class BostonPlay(MakerPlay[BostonGame[Any]]):
    judgement_costs = 100

    def sides(self, t: Table[BostonGame[Any]]) -> Sequence[object]:
        bidders = self.game.bidders(t)
        return [seat in bidders if bidders else seat for seat in range(4)]

    def is_misere(self, t: Table[BostonGame[Any]]) -> bool:
        return self.game.undertaking(t).exact

    def aim(self, t: Table[BostonGame[Any]], number: int) -> Aim:
        if t[MAKER] is None:
            return "lose"
        aim, game = super().aim(t, number), self.game
        return "win" if aim == "lose" and game.bidders_tricks(t) < game.needed(t) else aim

    def promised(self, t: Table[BostonGame[Any]]) -> float:
        return t[CONTRACT].number - 0.3

    def strains(self, t: Table[BostonGame[Any]]) -> Sequence[Ranking]:
        named = t[CONTRACT].suit if t[TRUMPS] is None else t[TRUMPS]
        if named is None or t[MAKER] is None or self.view.legal_moves()[0].verb in ("pass", "bid"):
            return [ranking(each) for each in SUITS]
        return (ranking(named),)

    def shortfall(self, bid: Bid) -> float:
        assert isinstance(bid, Undertaking)
        hand = self.view.table[HAND[self.seat]]
        if bid.exact:
            return max(0, danger(hand, bid.number) - 2 * bid.little + 2 * bid.spread) / 4
        return bid.number - self.likely_tricks(bid) - 0.3

    def likely_tricks(self, bid: Bid) -> float:
        hand, suits = self.view.table[HAND[self.seat]], SUITS if bid.suit is None else (bid.suit,)
        return max(tricks_in(self.view, hand, ranking(each)) for each in suits)


@expert_in(BidWhist)
class BidWhistPlay(MakerPlay[BidWhist]):
    judgement_costs = 120

    def promised(self, t: Table[BidWhist]) -> float:
        if self.game.classic:
            return 4.5
        exchanged = t[TRUMPS] is not None or self.game.at_no_trump(t)
        return 1.5 * t[CONTRACT].number - 1.5 + 1.5 * exchanged

    def strains(self, t: Table[BidWhist]) -> Sequence[Ranking]:
        if t[TRUMPS] is not None or t[DOWNTOWN] is not None:
            return (self.ranking(t),)
        if self.game.classic:
            return [ranking(each) for each in SUITS]
        return [with_jokers(each, downtown) for each in SUITS for downtown in (False, True)]

    def shortfall(self, bid: Bid) -> float:
        return -margin(self.game, self.view.table[HAND[self.seat]], bid)
