"""What the discards tell: who holds which cards, what they have no use for, and what is to come."""

import random
from typing import Any

from brelan.bots.rummy.rollout.bits import BIT, PACK, beside, bits_of, each, kin, of_rank
from brelan.games.rummy.parts.matching import is_set
from brelan.games.rummy.parts.shelves import melds_of
from brelan.kernel import HAND, STOCK, Table, View, Zone
from brelan.kernel.cards import HIDDEN
from brelan.kernel.events import Moved

_SHUNNED = 0.6  # How much less likely a card is to be held by one who threw its neighbour.


class Reading:
    """By seat: the cards `known` to be held, and those `thrown`, those near what it `took` or
    `threw`, and its `turns` so far.
    """

    def __init__(self, view: View[Any], seat: int) -> None:
        t, self.seat = view.table, seat
        self._t = t
        self.hand, hands = bits_of(t[HAND[seat]]), {HAND[s]: s for s in t.seats(seat)[1:]}
        self.known, self.took, self.threw, self.thrown, self.turns = (
            dict.fromkeys(hands.values(), 0) for _ in range(5)
        )
        reshuffled = 0
        for event in view.deal_events():
            if not isinstance(event, Moved) or HIDDEN in event.cards:
                continue
            cards = bits_of(event.cards)
            reshuffled = cards if event.target is STOCK else reshuffled & ~cards
            if (other := hands.get(event.target)) is not None:
                self.known[other] |= cards
                self.took[other] |= kin(cards)
            elif (other := hands.get(event.source)) is not None:
                self.known[other] &= ~cards
                if event.target.role == "discard":
                    self.threw[other] |= of_rank(cards) | beside(cards)
                    self.thrown[other] |= cards
                    self.turns[other] += 1
        lying = (cards for place, cards in t.values.items() if isinstance(place, Zone))
        seen = bits_of(b"".join([cards for cards in lying if HIDDEN not in cards]))
        self.gone = seen & ~self.hand
        self.unseen = PACK & ~seen & ~sum(self.known.values())
        self.to_come = reshuffled or self.unseen  # A new stock holds only the old pile.

    def danger(self, bit: int, seat: int) -> float:
        """Roughly, the chance that a card would make a meld in another seat's hand."""
        known, threw, unseen = self.known[seat], self.threw[seat], self.unseen
        share = (len(self._t[HAND[seat]]) - known.bit_count()) / (unseen.bit_count() or 1)

        def held(card: int) -> float:
            if card & unseen:
                return share * _SHUNNED if card & threw else share
            return float(bool(card & known))

        a, b, c = map(held, each(of_rank(bit) ^ bit))
        below, above = held(bit >> 4), held(bit << 4)
        runs = below * (held(bit >> 8) + above) + above * held(bit << 8)
        return min(1.0, a * b + a * c + b * c + runs)

    def futures(
        self, rng: random.Random, samples: int, draws: float, offered: float = 0
    ) -> list[tuple[int, int, int]]:
        """Samples of the next card, about so many `draws` after it, and cards `offered` face up.

        They are dealt from the pack in turn, so every card comes about as often as another.
        """
        pool, futures, left = each(self.to_come), [], 0
        for n in range(samples if pool else 0):
            later = min(len(pool) - 1, int(draws + n * 0.618 % 1))
            shown = min(len(pool) - 1 - later, int(offered + n * 0.414 % 1))
            if left <= later + shown:
                rng.shuffle(pool)
                left = len(pool)
            left -= 1 + later + shown
            first, *rest = pool[left : left + 1 + later + shown]
            futures.append((first, sum(rest[:later]), sum(rest[later:])))
        return futures or [(0, 0, 0)]


def laid(t: Table[Any]) -> tuple[int, int]:
    """The runs on the table, and the ranks of the sets there."""
    melds = [meld for seat in t.seats() for meld in melds_of(t, seat)]
    runs = sum(bits_of(meld) for meld in melds if not is_set(meld))
    return runs, sum(of_rank(BIT[meld[0]]) for meld in melds if is_set(meld))
