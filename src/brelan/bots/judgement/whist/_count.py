"""Valuing a bridge hand by point count."""

from brelan.kernel import Cards
from brelan.kernel.cards import ACE, SUITS, TEN, rank, suit


class Count:
    """A hand's high-card points (ace 4, king 3, queen 2, jack 1) and its shape."""

    def __init__(self, cards: Cards) -> None:
        self.suits = [sorted((rank(c) for c in cards if suit(c) == s), reverse=True) for s in SUITS]
        self.lengths = [len(ranks) for ranks in self.suits]
        self.high = sum(max(0, rank(card) - TEN) for card in cards)
        self.points = self.high + sum(max(0, length - 4) for length in self.lengths)
        self.balanced = min(self.lengths) >= 2 and self.lengths.count(2) <= 1
        self.longest = max(SUITS, key=lambda s: (self.lengths[s], s))

    def with_fit(self, trumps: int) -> int:
        """Once there are trumps enough, short suits count instead of long ones."""
        short = sum(max(0, 3 - n) for s, n in enumerate(self.lengths) if s != trumps)
        return self.high + min(short, self.lengths[trumps] - 1)

    def stops(self, of: int) -> bool:
        """Whether the hand has an honour in a suit, with enough small cards to guard it."""
        ranks = self.suits[of]
        return bool(ranks) and len(ranks) > ACE - ranks[0]
