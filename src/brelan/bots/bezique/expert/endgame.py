"""The last tricks, with both hands known: alpha-beta with a transposition table, on bitmasks.

Each card in play has a bit. A value is what the leader will gain on the follower from here.
"""

from collections.abc import Callable, Container, Sequence
from typing import Any

from brelan.games.bezique.parts.play import BeziqueGame
from brelan.kernel import Cards, Table
from brelan.kernel.cards import ALONE, suit
from brelan.mechanics.tricks import TRUMPS

_FIRST_DEPTH = 3  # Tricks that are searched whatever the effort.
_GROWTH = 3  # The effective branching factor of a trick.
_UNLIMITED = 1 << 62


class _OutOfEffort(Exception):
    pass


class Endgame:
    """A solver for any ending played with some of `cards`. `nodes` counts its work."""

    def __init__(self, t: Table[BeziqueGame[Any]], cards: Cards) -> None:
        game, ranking = t.game, t.game.ranking(t)
        self.counted = game.cards_may_score(t)
        self.last_trick = game.last_trick
        order = sorted(cards, key=lambda card: (suit(card), ranking.strength[card]))
        self._cards = {1 << n: card for n, card in enumerate(order)}
        self._copies = {card: self._mask(card.__eq__) for card in sorted(set(cards))}
        self.points = {card: game.card_points(ALONE[card]) * self.counted for card in self._copies}
        self._points = {bit: self.points[card] for bit, card in self._cards.items()}
        self._trumps = self._mask(lambda card: suit(card) == t[TRUMPS])
        self._suits = [self._mask(cards.__contains__) for cards in ranking.cards.values()]
        self._beaters: dict[int, int] = {}
        self._twins: dict[int, int] = {}
        self._follows: dict[int, list[int]] = {}
        for card, twins in self._copies.items():
            rules = game.following(t, ALONE[card])
            masks = [*(self._mask(rule.cards.__contains__) for rule in rules), -1]  # -1: any card.
            beaters = self._mask(ranking.beaters[card].__contains__)
            for bit in _bits(twins):
                self._beaters[bit], self._twins[bit], self._follows[bit] = beaters, twins, masks
        self._table: dict[tuple[int, int], tuple[int, int, int]] = {}
        self._distinct_cache: dict[tuple[int, int], list[int]] = {}
        self._infinity = sum(self._points.values()) + self.last_trick
        self._depth = self._most_nodes = self.nodes = 0

    def _mask(self, test: Callable[[int], bool]) -> int:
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

    def estimate(self, leader: Cards, follower: Cards, depth: int) -> int:
        """What the leader gains, when only the last `depth` tricks are searched."""
        self._depth, self._most_nodes = depth, _UNLIMITED
        first, second = self._hands(leader, follower)
        return self._value(first, second, -self._infinity, self._infinity)

    def solve(
        self, hands: tuple[Cards, Cards, Cards], legal: Container[int], most_nodes: int
    ) -> tuple[dict[int, int], bool]:
        """Iterative deepening: each card's gain on the other hand, and whether it is exact.

        `hands` are ours, theirs and any card led. The depth counts back from the last trick; tricks
        before it are played by the move ordering alone.
        """
        ours, theirs, led = self._hands(*hands)
        tricks, bits = ours.bit_count() - 1, self._leads(ours, theirs, lambda own, _: _bits(own))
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
        ours, top = ours ^ bit, self._infinity
        if led:
            return -self._trick(theirs, ours, led, bit, -top, top)
        replies = self._replies(bit, theirs, ours)
        least = top
        for reply in replies:
            least = min(least, self._trick(ours, theirs ^ reply, bit, reply, -top, least))
        return least

    def _trick(
        self, leader: int, follower: int, lead: int, reply: int, alpha: int, beta: int
    ) -> int:
        """The value of a trick and all that follows it. The hands are those left after it."""
        self.nodes += 1
        stake = self._points[lead] + self._points[reply]
        if reply & self._beaters[lead]:
            return -stake - self._value(follower, leader, -beta - stake, -alpha - stake)
        return stake + self._value(leader, follower, alpha - stake, beta - stake)

    def _value(self, leader: int, follower: int, alpha: int, beta: int) -> int:
        """Fail-soft: exact if it lies between `alpha` and `beta`, and otherwise a bound."""
        if not leader:
            return self.last_trick
        if leader.bit_count() > self._depth:
            lead = self._leads(leader, follower, self._distinct)[0]
            reply = self._replies(lead, follower, leader)[0]
            return self._trick(leader ^ lead, follower ^ reply, lead, reply, alpha, beta)
        unknown = -self._infinity, self._infinity, 0
        lower, upper, best_lead = self._table.get((leader, follower), unknown)
        if lower >= beta or lower == upper:
            return lower
        if upper <= alpha:
            return upper
        if self.nodes > self._most_nodes:
            raise _OutOfEffort
        alpha, beta = max(alpha, lower), min(beta, upper)
        leads = self._leads(leader, follower, self._distinct)
        if best_lead:
            leads.sort(key=best_lead.__ne__)
        best = -self._infinity
        for lead in leads:
            least, enough = self._infinity, max(alpha, best)
            for reply in self._replies(lead, follower, leader):
                value = self._trick(
                    leader ^ lead, follower ^ reply, lead, reply, enough, min(beta, least)
                )
                if value < least and (least := value) <= enough:
                    break
            if least > best:
                best, best_lead = least, lead
                if best >= beta:
                    break
        lower, upper = best if best > alpha else lower, best if best < beta else upper
        self._table[leader, follower] = lower, upper, best_lead
        return best

    def _leads(
        self, hand: int, other: int, choose: Callable[[int, int], Sequence[int]]
    ) -> list[int]:
        """Move ordering: plain winners, then cheap cards that force a trump, then trumps."""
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
        for allowed in self._follows[lead]:
            if hand & allowed:
                break
        other |= lead
        if allowed != -1:
            cards = next(cards for cards in self._suits if cards & allowed)
            return self._distinct(hand & allowed, other & cards)
        suits = (cards for cards in self._suits if hand & cards)
        bits = (bit for cards in suits for bit in self._distinct(hand & cards, other & cards))
        return sorted(bits, key=self._points.__getitem__)

    def _distinct(self, hand: int, other: int) -> list[int]:
        """One suit's cards from the lowest, without any that is equivalent to the one below."""
        if (bits := self._distinct_cache.get((hand, other))) is None:
            bits, below, twins = [], 0, self._twins
            for bit in _bits(hand):
                between = other & (bit - below | twins[bit] | twins[below]) if below else 0
                differs = below and (between or self._points[bit] != self._points[below])
                if not below or (differs and not twins[bit] & below):
                    bits.append(bit)
                below = bit
            self._distinct_cache[hand, other] = bits
        return bits


def _bits(cards: int) -> list[int]:
    bits = []
    while cards:
        bits.append(lowest := cards & -cards)
        cards ^= lowest
    return bits
