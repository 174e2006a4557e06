"""PySolFC's numbered deals: a Fisher–Yates shuffle, seeded by the number."""

import random
from collections.abc import Iterator

from brelan.kernel import Cards
from brelan.kernel.cards import ACE, CLUBS, DIAMONDS, HEARTS, SPADES, SUITS, make

MOST_NUMBER = 10**20
_LAST_SMALL = 32000  # The last to use Microsoft's generator in pysol-cards; 31999 in PySolFC.
_ACE_LOW = (ACE, *range(2, ACE))


def numbered_deal(number: int, packs: int) -> Cards:
    """The pack as that deal number orders it, the first card to be dealt on top."""
    small = number <= _LAST_SMALL
    if small and packs == 1:
        cards = [make(rank, suit) for rank in _ACE_LOW for suit in SUITS]
    else:
        suits = (CLUBS, SPADES, HEARTS, DIAMONDS) * packs
        cards = [make(rank, suit) for suit in suits for rank in _ACE_LOW]
    congruential, twister = _microsoft(number), random.Random(number)
    for i in range(len(cards) - 1, 0, -1):
        j = next(congruential) % (i + 1) if small else int(twister.random() * (i + 1))
        cards[i], cards[j] = cards[j], cards[i]
    return bytes(cards)


def _microsoft(x: int) -> Iterator[int]:
    """The linear congruential generator of Microsoft's C library."""
    while True:
        x = (214013 * x + 2531011) % 2**31
        yield x >> 16
