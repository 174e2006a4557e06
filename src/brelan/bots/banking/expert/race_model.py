"""A Baccardo horse's chances, from the cards that a seat knows to be out of the field."""

from collections import Counter, defaultdict
from functools import cached_property
from math import perm

from brelan.analysis.odds.baccardo_field import pairings
from brelan.games.banking.baccardo import Baccardo
from brelan.games.banking.parts.book import place_odds
from brelan.games.banking.parts.horses import (
    BLUES,
    PLACES,
    POLICEMAN,
    REDS,
    TIPSTER,
    Horse,
    horse_of,
    other_colour,
)
from brelan.kernel import HAND, STOCK, View, Zone
from brelan.kernel.cards import HIDDEN
from brelan.kernel.events import Moved, Shown


def _known(view: View[Baccardo]) -> defaultdict[Zone, Counter[int]]:
    """The cards shown from each hand, and those that this seat put under the field."""
    known: defaultdict[Zone, Counter[int]] = defaultdict(Counter)
    for event in view.deal_events():
        if isinstance(event, Shown):
            known[event.zone] |= Counter(event.cards)
        elif isinstance(event, Moved) and HIDDEN not in event.cards:
            known[event.source] -= Counter(event.cards)
            if event.target is STOCK:
                known[event.target].update(event.cards)
    return known


def live_cards(view: View[Baccardo]) -> Counter[int]:
    """The cards that may yet be turned."""
    cards = view.out_of_sight()
    for zone, held in _known(view).items():
        if HIDDEN in view.table[zone]:
            cards -= held
    return cards


class RaceModel:
    """Draws without replacement. Exact for a win; a place assumes that the field lasts."""

    def __init__(self, cards: Counter[int], field: int, held: int | None) -> None:
        """`held` counts the punter's cards that are unknown; None if he has the Policeman."""
        self.cards, self.field, self.held = cards, field, held
        self.reds, self.blues = (sum(cards[card] for card in colour) for colour in (REDS, BLUES))

    @classmethod
    def of(cls, view: View[Baccardo], punter: int) -> "RaceModel":
        hand = view.table[HAND[punter]]
        known = Counter(hand) if punter == view.seat else _known(view)[HAND[punter]]
        held = None if known[POLICEMAN] else len(hand) - known.total()
        return cls(live_cards(view), len(view.table[STOCK]), held)

    def horse(self, shown: Horse) -> Horse:
        """The horse shown, with the Tipster named as the likeliest card."""
        if TIPSTER not in shown:
            return shown
        return horse_of(max(shown), max(other_colour(max(shown)), key=self.cards.__getitem__))

    def _named(self, horse: Horse, times: int) -> float:
        """The chance that `times` given pairings all name this horse."""
        ways = perm(self.cards[horse[0]], times) * perm(self.cards[horse[1]], times)
        return ways and ways / (perm(self.reds, times) * perm(self.blues, times))

    def wins(self, horse: Horse) -> float:
        return self._named(horse, 1)

    def placed(self, horse: Horse) -> float:
        """By inclusion and exclusion over the first three pairings."""
        once, twice, thrice = (self._named(horse, times) for times in (1, 2, 3))
        field = [(red, blue) for red in REDS if self.cards[red] for blue in BLUES]
        # Another horse named twice makes room for a fourth pairing.
        repeats = 3 * (sum(self._named(other, 2) for other in field) - twice)
        return min(1.0, 3 * once - 3 * twice + thrice + repeats * once)

    @cached_property
    def paid(self) -> float:
        """The chance that the punter is not welshed, if no horse is named twice."""
        if self.held is None:
            return 1.0
        first, *_, last = pairings(self.cards, self.field, self.held, len(PLACES))
        return float(1 - (first.unpoliced + last.too_soon) / (first.made or 1))

    def returns(self, horse: Horse, odds: int) -> tuple[float, float]:
        """The expected return on a chip, staked to win and for a place."""
        to_win = self.wins(horse) * (odds + 1)
        return self.paid * to_win, self.paid * self.placed(horse) * (place_odds(odds) + 1)
