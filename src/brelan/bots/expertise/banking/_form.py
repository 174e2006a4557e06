"""A Baccardo horse's chances, from the cards that a seat knows to be out of the field."""

from collections import Counter, defaultdict
from math import perm

from brelan.games.banking._horses import (
    BLUES,
    POLICEMAN,
    REDS,
    TIPSTER,
    WELSHER,
    Horse,
    horse_of,
    other_colour,
)
from brelan.games.banking.baccardo import Baccardo
from brelan.kernel import STOCK, View, Zone
from brelan.kernel.cards import HIDDEN
from brelan.kernel.events import Moved, Shown

_TO_A_HORSE = 3  # Coloured cards turned, on average.


def runners(view: View[Baccardo]) -> Counter[int]:
    """The cards that may yet be turned: not those shown from a hand, nor put under the field."""
    known: defaultdict[Zone, Counter[int]] = defaultdict(Counter)
    for event in view.deal_events():
        if isinstance(event, Shown):
            known[event.zone] |= Counter(event.cards)
        elif isinstance(event, Moved) and HIDDEN not in event.cards:
            known[event.source] -= Counter(event.cards)
            if event.target is STOCK:
                known[event.target].update(event.cards)
    cards = view.out_of_sight()
    for zone, held in known.items():
        if HIDDEN in view.table[zone]:
            cards -= held
    return cards


class Form:
    """The chance of a win is exact. That of a place leaves out a field that runs short."""

    def __init__(self, cards: Counter[int]) -> None:
        self.cards = cards
        self.reds, self.blues = (sum(cards[card] for card in colour) for colour in (REDS, BLUES))

    def horse(self, shown: Horse) -> Horse:
        """With the Tipster named as the likeliest card."""
        if TIPSTER not in shown:
            return shown
        return horse_of(max(shown), max(other_colour(max(shown)), key=self.cards.__getitem__))

    def _named(self, horse: Horse, times: int) -> float:
        """That each of so many pairings names a horse."""
        ways = perm(self.cards[horse[0]], times) * perm(self.cards[horse[1]], times)
        return ways and ways / (perm(self.reds, times) * perm(self.blues, times))

    def wins(self, horse: Horse) -> float:
        return self._named(horse, 1)

    def placed(self, horse: Horse) -> float:
        once, twice, thrice = (self._named(horse, times) for times in (1, 2, 3))
        field = [(red, blue) for red in REDS if self.cards[red] for blue in BLUES]
        # Another horse named twice makes room for a fourth pairing.
        repeats = 3 * (sum(self._named(other, 2) for other in field) - twice)
        return min(1.0, 3 * once - 3 * twice + thrice + repeats * once)

    @property
    def welshed(self) -> float:
        """Roughly, that the Welsher comes before the winner, and the Policeman too late."""
        early = min(1.0, _TO_A_HORSE / (self.reds + self.blues + 1))
        return self.cards[WELSHER] * early * max(0.0, 1 - self.cards[POLICEMAN] * 3 * early)
