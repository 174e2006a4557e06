"""How well hands accord with an auction, and dealing the unseen cards so that they do."""

import random
from collections.abc import Sequence
from math import exp

from brelan.bots.bridge.bidding.auction import Shown
from brelan.bots.bridge.bidding.hands import (
    HIGH,
    ROW,
    SHAPE_NUMBER,
    Held,
    fewest_cards,
    fewest_points,
    most_cards,
    most_points,
)
from brelan.kernel import Cards
from brelan.kernel.cards import SUITS, TEN, rank, suit

# Each makes a hand e times less likely. They are mild, since anybody may stray from the system.
_OUTSIDE, _A_POINT, _A_CARD, _A_TEST = 2.2, 0.9, 2.0, 3.5

# A hand's tally has four bits for the length of each suit, and its points above those.
_TALLY = [(max(0, rank(card) - TEN) << 16) + (1 << 4 * suit(card)) for card in range(64)]


class Picture:
    """What one player's calls say of his hand."""

    def __init__(self, shown: Shown) -> None:
        hands = self._hands = shown.hands
        self._points = fewest_points(hands, HIGH), most_points(hands, HIGH)
        self._lengths = [(fewest_cards(hands, s), most_cards(hands, s)) for s in SUITS]
        self._tests = [rule.test for rule in shown.said if rule.test]
        self._strains: dict[int, float] = {}

    def strain(self, tally: int, held: Held) -> float:
        """How far a hand is from the picture: 0 if it is in it."""
        if (strain := self._strains.get(tally)) is None:
            strain = self._strains[tally] = self._distance(tally)
        for test in self._tests:
            strain += _A_TEST * (not test(held))
        return strain

    def _distance(self, tally: int) -> float:
        high, shape = tally >> 16, (tally & 15, tally >> 4 & 15, tally >> 8 & 15, tally >> 12 & 15)
        if self._hands >> high * ROW + SHAPE_NUMBER[shape] & 1:
            return 0
        least, most = self._points
        strain = _OUTSIDE + _A_POINT * max(0, least - high, high - most)
        for cards, (least, most) in zip(shape, self._lengths, strict=True):
            strain += _A_CARD * max(0, least - cards, cards - most)
        return strain

    def fit(self, cards: Cards) -> float:
        """From 0 to 1, for a whole hand as it was dealt."""
        return exp(-self.strain(*_measure(cards)))


def _measure(cards: Cards) -> tuple[int, Held]:
    return sum([_TALLY[card] for card in cards]), sum([1 << card for card in cards])


class Shuffler:
    """Swaps cards between the unseen hands, keeping a swap with the chance that it fits as well.

    In the long run each deal comes up in proportion to its fit (this is Metropolis sampling), and
    a tight auction takes no longer than a loose one. No card goes to a hand known to lack it.
    """

    def __init__(
        self,
        hands: Sequence[Cards],
        played: Sequence[Cards],
        lacks: Sequence[frozenset[int]],
        pictures: Sequence[Picture],
    ) -> None:
        self._hands, self._lacks, self._pictures = [list(h) for h in hands], lacks, pictures
        self._measures = [_measure(hand + gone) for hand, gone in zip(hands, played, strict=True)]
        self._strains = [p.strain(*m) for p, m in zip(pictures, self._measures, strict=True)]
        holding = [n for n, hand in enumerate(hands) if hand]
        self._pairs = [(one, other) for one in holding for other in holding if one < other]

    def stir(self, rng: random.Random, swaps: int) -> list[Cards]:
        hands, lacks, pictures = self._hands, self._lacks, self._pictures
        measures, strains, pairs, chance = self._measures, self._strains, self._pairs, rng.random
        for _ in range(swaps if pairs else 0):
            a, b = pairs[int(chance() * len(pairs))]
            one, other = hands[a], hands[b]
            # Now and then nothing is swapped, or two cards would only ever change places in step.
            i, j = int(chance() * (len(one) + 0.3)), int(chance() * len(other))
            if i == len(one):
                continue
            out, back = one[i], other[j]
            if out in lacks[b] or back in lacks[a]:
                continue
            gain, moved = _TALLY[back] - _TALLY[out], 1 << out | 1 << back
            first = measures[a][0] + gain, measures[a][1] ^ moved
            second = measures[b][0] - gain, measures[b][1] ^ moved
            now_a, now_b = pictures[a].strain(*first), pictures[b].strain(*second)
            worse = now_a + now_b - strains[a] - strains[b]
            if worse <= 0 or chance() < exp(-worse):
                one[i], other[j] = back, out
                measures[a], measures[b], strains[a], strains[b] = first, second, now_a, now_b
        return [bytes(sorted(hand)) for hand in hands]
