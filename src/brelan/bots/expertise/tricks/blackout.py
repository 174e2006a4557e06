"""Blackout."""

from collections.abc import Sequence
from functools import cache
from math import exp

from brelan.bots.expertise import expert_in
from brelan.bots.expertise._tricks import Aim, TrickPlay
from brelan.bots.judgement.tricks._hands import tricks_in
from brelan.games.tricks.blackout import BIDS, SIZE, Blackout
from brelan.kernel import HAND, SCORE, Cards, Move, Table, count
from brelan.mechanics.bidding import Speak
from brelan.mechanics.following import Ranking
from brelan.mechanics.tricks import TRICK, WON, Trick

# A card's chance of taking a trick, by how many in other hands beat it.
_TRUMP = (1.0, 0.75, 0.6, 0.5, 0.45, 0.4, 0.36, 0.33, 0.31, 0.3, 0.29, 0.28, 0.27)
_PLAIN = (0.5, 0.27, 0.13, 0.07, 0.045, 0.03, 0.025, 0.02, 0.015, 0.012, 0.01, 0.005, 0.0)
_LATE = (0, 0.3, 0.35, 0.5, 0.65, 0.8, 0.9, 1.0)  # By hand size: a plain suit may never be led.


@cache
def _tables(ranks: Ranking) -> tuple[dict[int, bytes], dict[int, bytes]]:
    """What to strike from a hand, to leave the cards above each card, or those of its suit."""
    every = bytes(range(256))
    return (
        {card: every.translate(None, bytes(above)) for card, above in ranks.above.items()},
        {card: ranks.follow[suit].others for card, suit in ranks.suit.items()},
    )


@expert_in(Blackout)
class ExactTricks(TrickPlay[Blackout]):
    judgement_costs = 25
    most_tries = 3
    prior = 2.0

    def wanted(self, t: Table[Blackout], seat: int) -> int:
        players = self.game.players
        bid: int = t.values[BIDS][(seat - t.dealer - 1) % players]
        return bid - len(t.values.get(WON[seat], b"")) // players

    def worth(self, t: Table[Blackout]) -> float:
        """The others' bids are so little in our power that their luck would drown our own."""
        return 0.6 * t[SCORE[self.seat]] + 0.4 * super().worth(t)

    @property
    def unit(self) -> str:
        return "points, less a share of the others'"

    def aim(self, t: Table[Blackout], number: int) -> Aim:
        return "win" if self.wanted(t, number) else "lose"

    def card(self, t: Table[Blackout], trick: Trick, cards: Cards) -> int:
        """Win if a trick is wanted and lose if not, keeping the prospects nearest to the bid."""
        values, ranks, hands = t.values, trick.rules.ranks, trick.hands
        laid: Cards = values.get(TRICK, b"")
        me, (not_above, only) = hands[len(laid)], _tables(ranks)
        others = b"".join([values[hand.zone] for hand in hands if hand is not me])
        later = [(self.wanted(t, h.seat) != 0, values[h.zone]) for h in hands[len(laid) + 1 :]]
        trumps, hand = ranks.trump.cards, values[me.zone]
        late = _LATE[min(len(hand), len(_LATE) - 1)]
        likely = {
            card: _TRUMP[higher] if card in trumps else late * _PLAIN[higher]
            for card in hand
            for higher in (len(others.translate(None, not_above[card])),)
        }
        wanted = self.wanted(t, me.seat)
        spare = sum(likely.values()) - (wanted if wanted >= 0 else len(hand))
        covers: dict[bytes, int] = {}
        choice, least = cards[0], 99.0
        for card in cards:
            first = laid[0] if laid else card
            powers = ranks.powers[first]
            if (cover := covers.get(powers)) is None:
                cover = max(laid.translate(powers)) if laid else 0
                for wants, held in later:
                    theirs = held.translate(powers, only[first]) or held.translate(powers)
                    cover = max(cover, max(theirs) if wants else min(theirs))
                covers[powers] = cover
            wins = powers[card] > cover
            miss = abs(spare + wins - likely[card]) + wins * (-9 if wanted else 9)
            if miss < least:
                choice, least = card, miss
        return choice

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
                f"The hand is worth about {likely:.1f} tricks, and in deals played out no bid paid "
                f"clearly better than {move.value.number}."
            )
        wanted, why = self.wanted(t, self.seat), super().reason(move)
        if wanted < 0:
            return why
        need = f"need {count(wanted, 'more trick')}" if wanted else "want no more tricks"
        return f"You {need}: {why[0].lower() if why[1].islower() else why[0]}{why[1:]}"
