"""Blackout."""

from collections.abc import Sequence
from math import exp

from brelan.bots.expertise import expert_in
from brelan.bots.expertise._tricks import Aim, TrickPlay
from brelan.bots.judgement.tricks._hands import tricks_in
from brelan.games.tricks.blackout import BIDS, SIZE, Blackout
from brelan.kernel import HAND, Cards, Move, Table, count
from brelan.mechanics.bidding import Speak
from brelan.mechanics.tricks import TRICK, WON, Trick


@expert_in(Blackout)
class ExactTricks(TrickPlay[Blackout]):
    judgement_costs = 25
    most_tries = 5

    def wanted(self, t: Table[Blackout], seat: int) -> int:
        players = self.game.players
        bid: int = t.values[BIDS][(seat - t.dealer - 1) % players]
        return bid - len(t.values.get(WON[seat], b"")) // players

    def aim(self, t: Table[Blackout], number: int) -> Aim:
        return "win" if self.wanted(t, number) else "lose"

    def card(self, t: Table[Blackout], trick: Trick, cards: Cards) -> int:
        """A hand with more winners than it wants sheds one where it safely can."""
        laid, ranks = t[TRICK], trick.rules.ranks
        me = trick.hands[len(laid)]
        if laid and (wanted := self.wanted(t, me.seat)) > 0:
            hand = t.values[me.zone]
            sure = sum([len(ranks.above[c]) < 2 + 3 * (c in ranks.trump.cards) for c in hand])
            if sure > wanted:
                best = ranks.best(laid)
                if under := [card for card in cards if not ranks.beats(card, best)]:
                    card = max(under, key=ranks.strength.__getitem__)
                    if len(ranks.above[card]) < 4:
                        return card
        return super().card(t, trick, cards)

    def candidates(self, steady: Move) -> Sequence[Move]:
        if not isinstance(self.view.ask, Speak):
            return super().candidates(steady)
        near = 1 + (self.view.table[SIZE] > 7)
        legal = self.view.legal_moves()
        return [m for m in legal if abs(m.value.number - steady.value.number) <= near]

    def fit(self, world: Table[Blackout]) -> float:
        ranks, misfit = self.game.ranking(world), 0.0
        slack = 0.35 + 0.05 * world[SIZE]
        for seat, bid in zip(world.seats(), world[BIDS], strict=False):
            if seat != self.seat:
                self.spent += 15
                miss = abs(tricks_in(self.view, self.whole_hand(world, seat), ranks) - bid)
                misfit += (max(0, miss - 0.5) / slack) ** 2
        return exp(-misfit / 2)

    def reason(self, move: Move) -> str:
        t = self.view.table
        if isinstance(self.view.ask, Speak):
            likely = tricks_in(self.view, t[HAND[self.seat]], self.game.ranking(t))
            return (
                f"The hand is worth about {likely:.1f} tricks, and {move.value.number} was the "
                "bid that paid best in deals played out."
            )
        wanted, why = self.wanted(t, self.seat), super().reason(move)
        if wanted < 0:
            return why
        need = f"need {count(wanted, 'more trick')}" if wanted else "want no more tricks"
        return f"You {need}: {why[0].lower() if why[1].islower() else why[0]}{why[1:]}"
