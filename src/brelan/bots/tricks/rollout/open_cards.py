"""A perfect-information rollout policy: steady's card play, with every hand of the sample in view.

It keeps steady's rules: win as cheaply as possible, leave a partner's winner alone, second hand
low, cash what will stand up. It reads the cards in place of estimating chances, and so is about a
hundred times faster. Ranks are read through tables for `bytes.translate`.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import mul
from typing import Any, TypeAlias

from brelan.bots.tricks.rollout.leads import WEIGHTS, Features, Holding, Kind, features
from brelan.bots.tricks.steady.hand_tricks import rank_tables
from brelan.kernel import Cards
from brelan.kernel.cards import rank, suit
from brelan.mechanics.following import Ranking

Others: TypeAlias = Sequence[tuple[bool, Cards]]
"""The hands yet to play to a trick, in turn: whether each is a friend's, and its cards."""
Points: TypeAlias = tuple[tuple[int, int], ...]
"""What cards count for whoever takes them, where they do."""
SuitKey: TypeAlias = tuple[Any, ...]
"""All that bears on a lead in one suit: our cards, whether we hold trumps, and each other hand."""

_TRUMP = 32  # What `Ranking.powers` adds to a trump's strength.


def _table(value: Callable[[int], float]) -> bytes:
    return bytes(int(value(card)) for card in range(256))


def _least(cards: Cards, table: bytes) -> int:
    values = cards.translate(table)
    return cards[values.index(min(values))]


def _most(cards: Cards, table: bytes) -> int:
    values = cards.translate(table)
    return cards[values.index(max(values))]


class OpenCards:
    """Choices of a card under one ranking. Get it from `open_cards`."""

    def __init__(self, ranks: Ranking, points: Points, free_trumping: bool) -> None:
        self.ranks, self._free_trumping = ranks, free_trumping
        strength, trumps, worth = ranks.strength, ranks.trump.cards, dict(points)
        most = max(worth.values(), default=1)
        self._strength, only = rank_tables(ranks)
        self._only = {s: only[s] for s, run in ranks.cards.items() if run}
        self._only_trumps = only[ranks.trumps]
        self._height = _table(lambda c: strength.get(c, 0) + _TRUMP * (c in trumps))
        self._cost = _table(lambda c: self._height[c] + 60 * worth.get(c, 0) / most)
        # Ranks cards for a trick that our side has won: counters first, unless they are masters.
        self._gift = _table(
            lambda c: 100 + 70 * worth.get(c, 0) / most * bool(ranks.above.get(c)) - self._height[c]
        )
        self._counts, self._worth = bool(points), _table(lambda c: 100 * worth.get(c, 0) / most)
        self._best_lead = lru_cache(maxsize=4096)(self._rate_leads)

    def _reach(self, hand: Cards, led: int, powers: bytes) -> int:
        """The most power that a hand can put on a trick."""
        if not self._free_trumping:
            hand = hand.translate(None, self._only[led]) or hand
        return max(hand.translate(powers)) if hand else 0

    def to_win(self, cards: Cards, trick: Cards, ours: bool, later: Others, before: Others) -> int:
        """Follow to a trick, which is `ours` if a friend is winning it.

        `before` is the hands that have played to it already.
        """
        powers, led = self.ranks.powers[trick[0]], self.ranks.suit[trick[0]]
        best, mine = max(trick.translate(powers)), cards.translate(powers)
        foes = friends = 0
        for friendly, hand in later:
            reach = self._reach(hand, led, powers)
            if friendly:
                friends = max(friends, reach)
            elif reach > foes:
                foes = reach
        safe, needed = max(best * ours, friends * (friends > best)) > foes, max(best, foes)
        if not safe and max(mine) > needed:
            winners = bytes([c for c, power in zip(cards, mine, strict=True) if power > needed])
            if not self._counts:
                return _least(winners, powers)
            card = _most(winners, self._gift)
            cheap = powers[card] < _TRUMP or min(mine) > _TRUMP
            if cheap or max((trick + bytes((card,))).translate(self._worth)) or later:
                return card
        if self._counts:
            return _most(cards, self._gift) if safe else _least(cards, self._cost)
        if not min(mine):
            return self._discard(cards, [h for friendly, h in (*later, *before) if not friendly])
        if not safe and later and not later[-1][0] and max(mine) > best:
            # Make the last hand pay for the trick with its best card: third hand high, or second
            # hand splitting its honours.
            his = sorted(later[-1][1].translate(powers, self._only[led]))
            if len(his) > 1 and his[-1] == foes and his[-2] > max(best * ours, friends):
                forcing = bytes([card for card in cards if powers[card] > max(his[-2], best)])
                if len(forcing) > (len(later) > 1):
                    return _least(forcing, powers)
        return _least(cards, powers)

    def _discard(self, cards: Cards, foes: list[Cards]) -> int:
        """Keep winners, and the guards of cards that may become winners."""
        strength, choice, least = self._strength, _least(cards, self._height), 99.0
        for led, only in self._only.items():
            if led != self.ranks.trumps and (run := cards.translate(strength, only)):
                theirs, low, high = b"".join(foes).translate(strength, only), min(run), max(run)
                above = sum([each > high for each in theirs])
                if low > max(theirs, default=0):
                    loss = 1.0 if len(run) < 3 else 0.6
                else:
                    long = len(run) > max(above, len(theirs) / 1.5)
                    loss = 0.8 * (len(run) == above + 1) + 0.3 * long
                loss += low / 100 + len(run) * (-0.01 if self.ranks.trumps is None else 0.04)
                if loss < least:
                    least, choice = loss, _least(cards.translate(None, only), strength)
        return choice

    def lead_to_win(self, cards: Cards, later: Others) -> int:
        choice, merit = cards[0], -999.0
        for key in self.suits(cards, later):
            value, card = self._best_lead(key)
            if value > merit:
                merit, choice = value, card
        return choice

    def suits(self, cards: Cards, later: Others) -> list[SuitKey]:
        """A key for each suit that may be led. Most keys recur, so their best leads are cached."""
        strength, trumps = self._strength, self._only_trumps
        hands = [(f, hand, max(hand.translate(strength, trumps) or b"\0")) for f, hand in later]
        has_trumps, free = bool(cards.translate(None, trumps)), self._free_trumping
        suits = []
        for only in self._only.values():
            if run := cards.translate(None, only):
                key: list[object] = [run, has_trumps]
                for friendly, hand, top in hands:
                    held = hand.translate(None, only)
                    key.append((friendly, held, top if free or not held else 0))
                suits.append(tuple(key))
        return suits

    def leads(self, key: SuitKey) -> list[tuple[int, Kind, Features]]:
        """A suit's cheapest card and its highest, each with its features."""
        cards, has_trumps, *hands = key
        strength, trumps = self._strength, cards[0] in self.ranks.trump.cards
        kind: Kind = "trumps" if trumps else "no trumps" if self.ranks.trumps is None else "plain"
        if self._counts:
            kind = "counting trumps" if trumps else "counting plain"
        later = tuple(
            Holding(friendly, bytes(sorted(held.translate(strength))), 0 if trumps else ruff)
            for friendly, held, ruff in hands
        )
        run, worth = bytes(sorted(cards.translate(strength))), self._worth
        return [
            (card, kind, features(run, strength[card], later, has_trumps, worth[card] / 100))
            for card in dict.fromkeys((_least(cards, self._cost), _most(cards, strength)))
        ]

    def _rate_leads(self, key: SuitKey) -> tuple[float, int]:
        return max((sum(map(mul, x, WEIGHTS[kind])), card) for card, kind, x in self.leads(key))

    def to_lose(self, cards: Cards, trick: Cards, later: Others) -> int:
        """The highest card that somebody else must beat; failing that, the highest of all."""
        powers, only = self.ranks.powers[trick[0]], self._only[self.ranks.suit[trick[0]]]
        cover = max(trick.translate(powers))
        for _, hand in later:
            if held := hand.translate(None, only):
                cover = max(cover, min(held.translate(powers)))
        safe = bytes([card for card in cards if powers[card] < cover])
        return _most(safe, self._height) if safe else (_least if later else _most)(cards, powers)

    def lead_to_lose(self, cards: Cards, later: Others) -> int:
        strength = self._strength
        choice, merit = cards[0], -99
        for only in self._only.values():
            if run := cards.translate(None, only):
                held = [h.translate(strength, only) for _, h in later]
                cover = max([min(each) for each in held if each], default=-20)
                under = bytes([card for card in run if strength[card] < cover])
                value = 20 - len(run) if under else cover - min(run.translate(strength))
                if value > merit:
                    merit = value
                    choice = _most(under, strength) if under else _least(run, strength)
        return choice

    def to_catch(self, cards: Cards, trick: Cards, winning: bool, target: Cards | None) -> int:
        """Play against a hand that must take no trick: `target`, if it has yet to play."""
        if not trick:
            choice, merit = cards[0], -99
            for only in self._only.values():
                if run := cards.translate(None, only):
                    his = (target or b"").translate(self._strength, only)
                    low = _least(run, self._strength)
                    value = min(his) - self._strength[low] if his else -30
                    if value > merit:
                        merit, choice = value, low
            return choice
        powers = self.ranks.powers[trick[0]]
        best = max(trick.translate(powers))
        if target is not None:
            his = target.translate(powers, self._only[self.ranks.suit[trick[0]]])
            winning, best = bool(his) and min(his) > best, min(his, default=0)
        under = bytes([card for card in cards if powers[card] < best]) if winning else b""
        return _most(under or cards, self._height)

    def to_spare(self, cards: Cards) -> int:
        """A discard from a hand that wants tricks: low, and from a short suit."""
        cost, of = self._cost, self.ranks.suit
        suits = [of.get(card) for card in cards]
        return min(cards, key=lambda card: cost[card] + 2 * suits.count(of.get(card)))

    def to_shed(self, cards: Cards) -> int:
        """A discard from a hand that wants none."""
        return _most(cards, self._height)


open_cards = lru_cache(maxsize=32)(OpenCards)


def to_pitch(cards: Cards) -> int:
    """The top of the best suit, for a lead that makes trumps."""
    weight = [0] * 4
    for card in cards:
        weight[suit(card)] += 6 + max(0, rank(card) - 9)
    best = weight.index(max(weight))
    return max(card for card in cards if suit(card) == best)
