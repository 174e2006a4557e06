"""Steady's card play boiled down for playouts, where every hand of the sample is in view.

It keeps the habits: win as cheaply as possible, leave a partner's winner alone, second hand low,
cash what will stand up. Knowing the cards takes the place of reckoning chances, and is a hundred
times quicker. Ranks are read through tables for `bytes.translate`.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

from brelan.kernel import Cards
from brelan.mechanics.following import Ranking

Others: TypeAlias = Sequence[tuple[bool, Cards]]
"""The hands yet to play to a trick, in turn: whether each is a friend's, and its cards."""
Points: TypeAlias = tuple[tuple[int, int], ...]
"""What cards count for whoever takes them, where they do."""

_TRUMP = 32  # What `Ranking.powers` adds to a trump's strength.
_EVERY_CARD = bytes(range(256))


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
        self._strength = _table(lambda c: strength.get(c, 0))
        self._height = _table(lambda c: strength.get(c, 0) + _TRUMP * (c in trumps))
        self._cost = _table(lambda c: self._height[c] + 60 * worth.get(c, 0) / most)
        # What to put on a trick that is ours: a counter, but not one that could win its own.
        self._gift = _table(
            lambda c: 100 + 70 * worth.get(c, 0) / most * bool(ranks.above.get(c)) - self._height[c]
        )
        self._only = {
            s: _EVERY_CARD.translate(None, bytes(run)) for s, run in ranks.cards.items() if run
        }
        self._counts = bool(points)

    def _reach(self, hand: Cards, led: int, powers: bytes) -> int:
        """The most power that a hand can put on a trick."""
        if not self._free_trumping:
            hand = hand.translate(None, self._only[led]) or hand
        return max(hand.translate(powers)) if hand else 0

    def to_win(self, cards: Cards, trick: Cards, ours: bool, later: Others) -> int:
        """Follow to a trick, which is `ours` if a friend is winning it."""
        powers, led = self.ranks.powers[trick[0]], self.ranks.suit[trick[0]]
        best = max(trick.translate(powers))
        foes = friends = 0
        for friendly, hand in later:
            reach = self._reach(hand, led, powers)
            if friendly:
                friends = max(friends, reach)
            elif reach > foes:
                foes = reach
        if (ours and best > foes) or (friends > best and friends > foes):
            return _most(cards, self._gift)
        needed, mine = max(best, foes), cards.translate(powers)
        if max(mine) > needed:
            winners = bytes([c for c, power in zip(cards, mine, strict=True) if power > needed])
            return _most(winners, self._gift) if self._counts else _least(winners, powers)
        # Third hand high, so that the last must pay for the trick.
        forces = len(later) == 1 and not ours and best < max(mine) < foes < _TRUMP
        return _most(cards, powers) if forces and not self._counts else _least(cards, self._cost)

    def lead_to_win(self, cards: Cards, later: Others) -> int:
        ranks, strength = self.ranks, self._strength
        choice, merit = cards[0], -99.0
        for led, only in self._only.items():
            if not (run := cards.translate(None, only)):
                continue
            powers = ranks.powers[run[0]]
            mine = max(run.translate(powers))
            foes = friends = theirs = 0
            length = len(run)
            for friendly, hand in later:
                held = hand.translate(None, only)
                reach = max((hand if self._free_trumping else held or hand).translate(powers))
                if friendly:
                    friends, length = max(friends, reach), max(length, len(held))
                else:
                    foes, theirs = max(foes, reach), max(theirs, len(held))
            edge, stands = length - theirs, max(mine, friends) > foes
            if led == ranks.trumps:
                value = (30 if stands else 22) if theirs and edge > 0 else 12 * stands - 4
                value += 14 * (stands and theirs > 0 and edge == 0)
            elif stands:
                # Honours in the others' long suits are better kept as stoppers.
                value = 20 + edge if edge >= 0 or ranks.trumps is not None else 1.5 + edge / 2
            else:
                value = edge + 1.5 - 8 * (foes > _TRUMP)
            if value > merit:
                high = mine > foes and not (friends > mine and len(run) > 1)
                merit, choice = value, _most(run, strength) if high else _least(run, self._cost)
        return choice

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
                    merit, choice = (
                        value,
                        _most(under, strength) if under else _least(run, strength),
                    )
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


open_cards = lru_cache(maxsize=256)(OpenCards)
