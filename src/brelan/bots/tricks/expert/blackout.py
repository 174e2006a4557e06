"""Blackout."""

from collections.abc import Hashable, Sequence
from math import exp

from brelan.bots.expert import register_expert
from brelan.bots.tricks import reasons
from brelan.bots.tricks.expert.by_network import NetworkPlay
from brelan.bots.tricks.expert.card_play import Aim
from brelan.bots.tricks.network import Network
from brelan.bots.tricks.rollout.card_values import card_tricks
from brelan.bots.tricks.steady.hands import tricks_in
from brelan.games.tricks.blackout import BIDS, SIZE, Blackout
from brelan.kernel import HAND, Ask, Cards, Move, Table
from brelan.kernel.state import State
from brelan.mechanics.bidding import Speak
from brelan.mechanics.tricks import WON

_MOST_MISFIT = 3  # Caps one bid's squared z-score in a sample's weight, as a bid may be a whim.


@register_expert(Blackout)
class BlackoutPlay(NetworkPlay[Blackout]):
    sample_cost = 22

    def network(self, t: Table[Blackout]) -> Network:
        return "blackout"

    def needed(self, t: Table[Blackout], number: int) -> int:
        return t[BIDS][(number - t.dealer - 1) % self.game.players]

    def stakes(self, t: Table[Blackout]) -> Hashable:
        return t[BIDS]

    def score(self, world: State[Blackout], line: Cards, tricks: int) -> float:
        """Score from the counts of tricks, which fall in too many ways to replay each."""
        t, players = world.table.copy(), self.game.players
        for seat in range(players):
            t.values[WON[seat]] = bytes(players * (tricks >> 4 * seat & 15))
        self.game.score(t)
        self.spent += 6
        return self.worth(t)

    def wanted(self, t: Table[Blackout], seat: int) -> int:
        return self.needed(t, seat) - self.game.tricks_of(t, seat)

    def aim(self, t: Table[Blackout], number: int) -> Aim:
        return "win" if self.wanted(t, number) else "lose"

    def candidates(self, steady: Move) -> Sequence[Move]:
        if not isinstance(self.view.ask, Speak):
            return super().candidates(steady)
        near = 1 + (self.view.table[SIZE] > 7)
        legal = self.view.legal_moves()
        return [m for m in legal if abs(m.value.number - steady.value.number) <= near]

    def plainer(self, move: Move, moves: Sequence[Move]) -> Sequence[Move]:
        return ()  # To shed a high card is often right here.

    def rollout_move(self, t: Table[Blackout], ask: Ask, legal: tuple[Move, ...]) -> Move:
        """Always a bid, since the network plays the cards."""
        likely = self._likely_bid(t, t[HAND[ask.seat]])
        self.spent += 1
        return min(legal, key=lambda move: abs(move.value.number - likely))

    def _likely_bid(self, t: Table[Blackout], hand: Cards) -> float:
        tricks = card_tricks(self.game.ranking(t), self.game.players)
        return sum(map(tricks.__getitem__, hand))

    def weight(self, world: State[Blackout]) -> float:
        """Adds a Gaussian likelihood for each of the others' bids."""
        t, misfit = world.table, 0.0
        variance = 0.5 + 0.08 * t[SIZE]  # Of a bid about our estimate of it, in tricks squared.
        for seat, bid in zip(t.seats(), t[BIDS], strict=False):
            if seat != self.seat:
                hand = t[HAND[seat]] + self.played.get(HAND[seat], b"")
                misfit += min(_MOST_MISFIT, (self._likely_bid(t, hand) - bid) ** 2 / variance)
        self.spent += 2
        return super().weight(world) * exp(-misfit / 2)

    def reason(self, move: Move) -> str:
        t = self.view.table
        if isinstance(self.view.ask, Speak):
            likely = tricks_in(self.view, t[HAND[self.seat]], self.game.ranking(t))
            return reasons.exact_bid(move.value, likely)
        wanted, why = self.wanted(t, self.seat), super().reason(move)
        return why if wanted < 0 else reasons.with_tricks_wanted(wanted, why)
