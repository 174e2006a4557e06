"""The last tricks. With the stock gone both hands are known, so they can be searched exactly.

Each card in play has a bit. A value is what the leader will gain on the follower from here.
"""

from collections.abc import Callable, Container, Sequence
from typing import Any

from brelan.games.bezique.parts.play import BeziqueGame, brisques
from brelan.games.bezique.parts.rubicon import RubiconGame, points
from brelan.games.bezique.parts.to_target import LAST_TRICK
from brelan.games.bezique.rubicon_bezique import RubiconBezique
from brelan.kernel import Cards, Table
from brelan.kernel.cards import ALONE, suit
from brelan.mechanics.tricks import TRICK, TRUMPS

_FIRST_DEPTH = 3  # Tricks that are searched whatever the effort.
_GROWTH = 3  # Roughly, by which each further trick multiplies the work.
_UNLIMITED = 1 << 62


class _OutOfEffort(Exception):
    pass


def _cards_count(t: Table[BeziqueGame[Any]]) -> bool:
    """At Rubicon, brisques are scored only to decide a close game or to save the rubicon."""
    game = t.game
    if not isinstance(game, RubiconBezique):
        return not isinstance(game, RubiconGame)
    low, high = sorted(points(t, seat) for seat in t.seats())
    reach = 10 * brisques(game.pack.cards) + game.last_trick
    return high - low <= reach or low < game.rubicon <= low + reach


class Ending:
    """Any ending that is played with some of `cards`. `nodes` is the work that it has done."""

    def __init__(self, t: Table[BeziqueGame[Any]], cards: Cards) -> None:
        game, ranking = t.game, t.game.ranking(t)
        self.counted = _cards_count(t)
        self.last_trick = game.last_trick if isinstance(game, RubiconGame) else LAST_TRICK
        order = sorted(cards, key=lambda card: (suit(card), ranking.strength[card]))
        self._cards = {1 << n: card for n, card in enumerate(order)}
        self._copies = {card: self._all(card.__eq__) for card in sorted(set(cards))}
        self.points = {card: game.card_points(ALONE[card]) * self.counted for card in self._copies}
        self._points = {bit: self.points[card] for bit, card in self._cards.items()}
        self._trumps = self._all(lambda card: suit(card) == t[TRUMPS])
        self._suits = [self._all(cards.__contains__) for cards in ranking.cards.values()]
        self._beaters: dict[int, int] = {}
        self._twins: dict[int, int] = {}
        self._ladders: dict[int, list[int]] = {}
        scratch = t.copy()
        for card, twins in self._copies.items():
            scratch.values[TRICK] = ALONE[card]
            rungs = (rung.cards for rung in game.following(scratch))
            ladder = [*(self._all(cards.__contains__) for cards in rungs), -1]
            beaters = self._all(ranking.beaters[card].__contains__)
            for bit in _bits(twins):
                self._beaters[bit], self._twins[bit], self._ladders[bit] = beaters, twins, ladder
        self._bounds: dict[tuple[int, int], tuple[int, int, int]] = {}
        self._unlike: dict[tuple[int, int], list[int]] = {}
        self._ceiling = sum(self._points.values()) + self.last_trick
        self._depth = self._most_nodes = self.nodes = 0

    def _all(self, test: Callable[[int], bool]) -> int:
        return sum(bit for bit, card in self._cards.items() if test(card))

    def _hands(self, *hands: Cards) -> list[int]:
        taken, found = 0, []
        for hand in hands:
            before = taken
            for card in hand:
                free = self._copies[card] & ~taken
                taken |= free & -free
            found.append(taken ^ before)
        return found

    def glance(self, leader: Cards, follower: Cards, depth: int) -> int:
        """What the leader gains, when only the last `depth` tricks are searched."""
        self._depth, self._most_nodes = depth, _UNLIMITED
        first, second = self._hands(leader, follower)
        return self._value(first, second, -self._ceiling, self._ceiling)

    def solve(
        self, hands: tuple[Cards, Cards, Cards], legal: Container[int], most_nodes: int
    ) -> tuple[dict[int, int], bool]:
        """What each card will gain on the other hand, the likeliest first; and whether exactly.

        `hands` are ours, theirs and any card led. Where the work will not stretch to the whole
        hand, the first tricks are played by rule of thumb and only the later ones are searched.
        """
        ours, theirs, led = self._hands(*hands)
        tricks, bits = ours.bit_count() - 1, self._leads(ours, theirs, self._every)
        cards = [self._cards[bit] for bit in bits if self._cards[bit] in legal]
        values: dict[int, int] = {}
        exact = False
        for depth in range(min(_FIRST_DEPTH, tricks), tricks + 1):
            self._depth, before = depth, self.nodes
            self._most_nodes = most_nodes if values else _UNLIMITED
            try:
                values = {c: self._playing(c, ours, theirs, led) for c in dict.fromkeys(cards)}
            except _OutOfEffort:
                break
            exact = depth == tricks
            if self.nodes + (self.nodes - before) * _GROWTH // 2 > most_nodes:
                break
        return values, exact

    def _playing(self, card: int, ours: int, theirs: int, led: int) -> int:
        bit = _bits(ours & self._copies[card])[0]
        ours, top = ours ^ bit, self._ceiling
        if led:
            return -self._trick(theirs, ours, led, bit, -top, top)
        replies = self._replies(bit, theirs, ours)
        least = top
        for reply in replies:
            least = min(least, self._trick(ours, theirs ^ reply, bit, reply, -top, least))
        return least

    def _trick(self, leader: int, follower: int, lead: int, reply: int, low: int, high: int) -> int:
        """The value of a trick and all that follows it. The hands are those left after it."""
        self.nodes += 1
        stake = self._points[lead] + self._points[reply]
        if reply & self._beaters[lead]:
            return -stake - self._value(follower, leader, -high - stake, -low - stake)
        return stake + self._value(leader, follower, low - stake, high - stake)

    def _value(self, leader: int, follower: int, low: int, high: int) -> int:
        """Exact if it lies between `low` and `high`; otherwise a bound on that side."""
        if not leader:
            return self.last_trick
        if leader.bit_count() > self._depth:
            lead = self._leads(leader, follower, self._distinct)[0]
            reply = self._replies(lead, follower, leader)[0]
            return self._trick(leader ^ lead, follower ^ reply, lead, reply, low, high)
        unknown = -self._ceiling, self._ceiling, 0
        floor, ceiling, favourite = self._bounds.get((leader, follower), unknown)
        if floor >= high or floor == ceiling:
            return floor
        if ceiling <= low:
            return ceiling
        if self.nodes > self._most_nodes:
            raise _OutOfEffort
        low, high = max(low, floor), min(high, ceiling)
        leads = self._leads(leader, follower, self._distinct)
        if favourite:
            leads.sort(key=favourite.__ne__)
        best = -self._ceiling
        for lead in leads:
            least, enough = self._ceiling, max(low, best)
            for reply in self._replies(lead, follower, leader):
                value = self._trick(
                    leader ^ lead, follower ^ reply, lead, reply, enough, min(high, least)
                )
                if value < least and (least := value) <= enough:
                    break
            if least > best:
                best, favourite = least, lead
                if best >= high:
                    break
        floor, ceiling = best if best > low else floor, best if best < high else ceiling
        self._bounds[leader, follower] = floor, ceiling, favourite
        return best

    def _leads(
        self, hand: int, other: int, choose: Callable[[int, int], Sequence[int]]
    ) -> list[int]:
        """Plain winners first, then cheap cards that force a trump, and trumps last."""
        ranked = []
        for cards in self._suits:
            if not hand & cards:
                continue
            answers = other & cards or other & self._trumps
            order = 200 if cards == self._trumps else 50 if other & cards else 20
            for bit in choose(hand & cards, other & cards):
                stake = self._points[bit]
                wins = not answers & self._beaters[bit]
                ranked.append((order + (-50 - stake if wins else 5 * stake), bit))
        return [bit for _, bit in sorted(ranked)]

    def _replies(self, lead: int, hand: int, other: int) -> list[int]:
        for rung in self._ladders[lead]:
            if hand & rung:
                break
        other |= lead
        if rung != -1:
            cards = next(cards for cards in self._suits if cards & rung)
            return self._distinct(hand & rung, other & cards)
        suits = (cards for cards in self._suits if hand & cards)
        bits = (bit for cards in suits for bit in self._distinct(hand & cards, other & cards))
        return sorted(bits, key=self._points.__getitem__)

    @staticmethod
    def _every(hand: int, other: int) -> list[int]:
        return _bits(hand)

    def _distinct(self, hand: int, other: int) -> list[int]:
        """One suit's cards from the lowest, less any that would do just as the one below does."""
        if (bits := self._unlike.get((hand, other))) is None:
            bits, below, twins = [], 0, self._twins
            for bit in _bits(hand):
                if not below or (
                    not twins[bit] & below
                    and (
                        self._points[bit] != self._points[below]
                        or other & (bit - below | twins[bit] | twins[below])
                    )
                ):
                    bits.append(bit)
                below = bit
            self._unlike[hand, other] = bits
        return bits


def _bits(cards: int) -> list[int]:
    bits = []
    while cards:
        bits.append(lowest := cards & -cards)
        cards ^= lowest
    return bits
