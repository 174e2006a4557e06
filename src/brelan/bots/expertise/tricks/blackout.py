"""Blackout."""

from bisect import bisect
from collections.abc import Sequence
from functools import cache
from math import exp

from brelan.bots.expertise import expert_in
from brelan.bots.expertise._tricks import Aim
from brelan.bots.expertise.tricks._plain import ONLY, PlainTricks
from brelan.bots.judgement.tricks._hands import tricks_in
from brelan.games.tricks.blackout import BIDS, SIZE, Blackout
from brelan.kernel import HAND, SCORE, Cards, Move, Table, count
from brelan.kernel.cards import ACE, ALONE, rank, suit
from brelan.mechanics.bidding import Speak
from brelan.mechanics.tricks import TRICK, TRUMPS, WON

# A card's chance in a hundred of taking a trick, from the ace down.
_TRUMP = (100, 88, 76, 66, 58, 52, 47, 43, 40, 37, 35, 33, 31)
_PLAIN = (75, 48, 26, 14, 9, 7, 6, 5, 4, 3, 2, 1, 0)
_MARGIN = 30  # A hand worth this much more than it needs gets rid of high cards.
_CASH = 70  # A card this likely to win is led.
_NO_TRUMPS = bytes(range(256))


@cache
def _chances(trumps: int | None) -> bytes:
    return bytes(
        (_TRUMP if suit(card) == trumps else _PLAIN)[ACE - rank(card)]
        if 1 < rank(card) <= ACE
        else 0
        for card in range(256)
    )


def _lead(hand: Cards, need: int, chances: bytes) -> int:
    """The best card, if a trick is wanted and it should win one; otherwise the worst."""
    values = hand.translate(chances)
    best = max(values)
    if need and (best >= _CASH or sum(values) >= 100 * need + _MARGIN):
        return hand[values.index(best)]
    return hand[values.index(min(values))]


def _follow(
    hand: Cards, need: int, chances: bytes, led: int, best: int, trumps: Cards, last: bool
) -> int:
    """`best` is the card that is winning, and `trumps` those in the hand."""
    spare = not need or (need > 0 and sum(hand.translate(chances)) >= 100 * need + _MARGIN)
    if run := hand.strip(ONLY[led]):
        under = bisect(run, best) if best >> 4 == led else len(run)
        if under == len(run):
            return run[-1] if spare else run[0]
        if not need:
            return run[under - 1] if under or last else run[0]
        return run[-1] if spare or not last else run[under]
    under = bisect(trumps, best) if trumps and best >> 4 == trumps[0] >> 4 else 0
    if need and under < len(trumps):
        return trumps[-1] if spare else trumps[under]
    losers = hand.translate(None, trumps[under:]) or hand
    values = losers.translate(chances)
    return losers[values.index(max(values) if spare else min(values))]


@expert_in(Blackout)
class ExactTricks(PlainTricks[Blackout]):
    judgement_costs = 12
    sample_costs = 22
    most_deals = 600
    most_tries = 2
    doubt, prior = 0.2, 1.0  # Steady is weak at this game.

    def wanted(self, t: Table[Blackout], seat: int) -> int:
        players = self.game.players
        return t[BIDS][(seat - t.dealer - 1) % players] - len(t[WON[seat]]) // players

    def worth(self, t: Table[Blackout]) -> float:
        """The others' bids are so little in our power that their luck would drown our own."""
        return 0.6 * t[SCORE[self.seat]] + 0.4 * super().worth(t)

    @property
    def unit(self) -> str:
        return "points, less a share of the others'"

    def aim(self, t: Table[Blackout], number: int) -> Aim:
        return "win" if self.wanted(t, number) else "lose"

    def run(self, t: Table[Blackout], hands: list[Cards], won: list[Cards], leader: int) -> None:
        """Nobody looks at another hand here: ducking would seem far easier than it is."""
        rounds, trumps, laid = self.game.rounds, t[TRUMPS], t[TRICK]
        powers, chances = self.game.ranking(t).powers, _chances(trumps)
        only_trumps = _NO_TRUMPS if trumps is None else ONLY[trumps]
        needs = [self.wanted(t, seat) for seat in rounds[0]]
        while laid or hands[leader]:
            order = rounds[leader]
            for seat in order[len(laid) :]:
                need, hand = needs[seat], hands[seat]
                if len(hand) == 1:
                    card = hand[0]
                elif not laid:
                    card = _lead(hand, need, chances)
                else:
                    values = laid.translate(powers[laid[0]])
                    best, held = laid[values.index(max(values))], hand.strip(only_trumps)
                    card = _follow(hand, need, chances, laid[0] >> 4, best, held, seat == order[-1])
                hands[seat] = hand.replace(ALONE[card], b"")
                laid += ALONE[card]
            values = laid.translate(powers[laid[0]])
            leader = order[values.index(max(values))]
            needs[leader] -= 1
            won[leader], laid = won[leader] + laid, b""

    def candidates(self, steady: Move) -> Sequence[Move]:
        if not isinstance(self.view.ask, Speak):
            return super().candidates(steady)
        near = 1 + (self.view.table[SIZE] > 7)
        legal = self.view.legal_moves()
        return [m for m in legal if abs(m.value.number - steady.value.number) <= near]

    def fit(self, world: Table[Blackout]) -> float:
        """Each hand's share of the high cards should be near its share of the bids."""
        size, chances = world[SIZE], _chances(world[TRUMPS])
        seats = world.seats()
        worth = [sum(self.whole_hand(world, seat).translate(chances)) for seat in seats]
        scale, slack, misfit = size / (sum(worth) or 1), 0.45 + 0.06 * size, 0.0
        for seat, bid, high in zip(seats, world[BIDS], worth, strict=False):
            if seat != self.seat:
                misfit += (max(0, abs(scale * high - bid) - 0.5) / slack) ** 2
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
