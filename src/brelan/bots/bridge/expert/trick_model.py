"""A linear model of the tricks that a side takes double dummy, far faster than solving the deal.

`benchmarks/bridge_tricks.py` fits the weights by least squares, and measures the error.
"""

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from brelan.bots.bridge.bidding.holdings import holding, mask_of
from brelan.games.whist.parts.contract import NO_TRUMP
from brelan.kernel import Cards
from brelan.kernel.cards import ACE, JACK, KING, QUEEN, SUITS, TEN

# Tricks for each unit of `Layout.features`.
# fmt: off
SUIT_WEIGHTS = (
    -1.496, 0.099, 0.053, 0.313, 0.666, 1.173, 0.051, 0.211, -0.19, 0.029, 0.16, 0.221, 0.57,
    0.905, 1.416, 0.815, 0.62, -0.067, -0.482, -0.37, -0.29, -0.044, -0.001, -0.232, -0.153, -0.453,
)
NO_TRUMP_WEIGHTS = (
    -0.969, 0.084, 0.243, 0.571, 1.133, 2.024, 0.026, 0.19, -0.18, 0.027, -0.081, -0.253, 0.021,
    0.022,
)
# fmt: on


class _Suit(NamedTuple):
    """One suit, for one side. `long` and `short` are its two hands' lengths."""

    long: int
    short: int
    honours: tuple[int, ...]  # From the ten up.
    tops: int  # Tricks that can be cashed at once.
    winners: int  # Tricks in all, given time.
    stoppers: int  # Those of them that come while the opponents can still follow.
    onside: int  # Honours that sit behind the one above them.
    wasted: int  # Kings, queens and jacks in or opposite a singleton or a void.


def _suit(one: int, left: int, other: int, right: int) -> _Suit:
    short, long = sorted((one.bit_count(), other.bit_count()))
    ours, theirs = one | other, left | right
    tops = min(long, ACE + 1 - max(2, theirs.bit_length()))
    theirs_long = max(left.bit_count(), right.bit_count())
    # Each round we play our top card. They spend theirs only to beat it.
    stoppers, we, they = 0, ours, theirs
    for _ in range(min(long, theirs_long)):
        if we > they:
            stoppers += 1
        else:
            they ^= 1 << they.bit_length() - 1
        we ^= 1 << we.bit_length() - 1
    # The hand on our right plays before us, and the hand on our left before partner.
    onside = (one << 1 & right | other << 1 & left) >> QUEEN
    return _Suit(
        long,
        short,
        tuple([ours >> rank & 1 for rank in (TEN, JACK, QUEEN, KING, ACE)]),
        tops,
        stoppers + max(0, long - theirs_long),
        stoppers,
        onside.bit_count(),
        (ours >> JACK & 7).bit_count() * (short < 2),
    )


class Layout:
    """Four hands, clockwise. Side 0 holds the first and the third."""

    def __init__(self, cards: Sequence[Cards]) -> None:
        self.cards, hands = cards, [mask_of(each) for each in cards]
        self.honours: dict[int, float] = {}  # A cache of what they score, by strain.
        suits = [[holding(hand, suit) for hand in hands] for suit in SUITS]
        self._lengths = [[ranks.bit_count() for ranks in suit] for suit in suits]
        self._sides = [_suit(*s) for s in suits], [_suit(b, c, d, a) for a, b, c, d in suits]
        self._tricks: dict[tuple[int, int], float] = {}

    def tricks(self, side: int, strain: int) -> float:
        if (side, strain) not in self._tricks:
            weights = NO_TRUMP_WEIGHTS if strain == NO_TRUMP else SUIT_WEIGHTS
            total = sum(map(mul, weights, self.features(side, strain)))
            total -= 0.3 * max(0.0, total - 11)  # Tricks beyond 11 are harder to get.
            self._tricks[side, strain] = max(0.0, min(13.0, total))
        return self._tricks[side, strain]

    def features(self, side: int, strain: int) -> list[int]:
        ours, theirs = self._sides[side], self._sides[1 - side]
        plain = [suit for suit in SUITS if suit != strain]
        own, other = [ours[suit] for suit in plain], [theirs[suit] for suit in plain]
        common = [
            1,
            *map(sum, zip(*[suit.honours for suit in own], strict=True)),
            sum([suit.winners for suit in own]),
            sum([suit.onside for suit in ours]),
            sum([suit.onside for suit in theirs]),
            sum([suit.wasted for suit in own]),
        ]
        if strain == NO_TRUMP:
            threat = max([h.winners - 2 * m.stoppers for m, h in zip(own, other, strict=True)])
            cashed = sum([suit.tops for suit in own])
            lost = sum([suit.tops for suit in other])
            return [*common, sum([s.winners for s in other]), max(0, threat), cashed, lost]
        trumps, lengths = ours[strain], self._lengths
        fit = trumps.long + trumps.short
        shorter = side + 2 * (lengths[strain][side] > lengths[strain][side + 2])
        ruffs = sum([max(0, min(3, lengths[s][shorter ^ 2]) - lengths[s][shorter]) for s in plain])
        return [
            *common,
            *trumps.honours,
            trumps.long,
            trumps.short,
            max(0, fit - 8),
            max(0, fit - 9),
            trumps.long - trumps.winners,
            max(0, theirs[strain].long - trumps.long + 1),
            min(ruffs, trumps.short),
            sum([min(suit.short, 3) for suit in own]) * (fit > 7),
            sum([min(h.tops, m.short) for m, h in zip(own, other, strict=True)]),
            sum([max(0, min(3, suit.short) - suit.stoppers) for suit in own]),
            sum([max(0, 2 - suit.short) for suit in other]),
        ]
