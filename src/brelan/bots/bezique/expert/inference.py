"""Inference of where the unseen cards lie, by weighted odds: an opponent keeps the good ones."""

from collections import Counter
from math import exp, log
from typing import Any

from brelan.bots.card_counting import known_cards
from brelan.games.bezique.parts.melds import Meld, Repeat
from brelan.games.bezique.parts.play import LAID, LEDGER, TABLE, BeziqueGame
from brelan.kernel import STOCK, Cards, View
from brelan.kernel.cards import ACE, ALONE, TEN, rank, suit
from brelan.kernel.events import Moved
from brelan.mechanics.tricks import TRICK, TRUMPS, WON

# Added to a card's weight of 1, for each handful of cards that the opponent has drawn.
_HONOUR, _TRUMP, _BEZIQUE = 0.8, 1.0, 3.0
_ACE = 3.0  # Only where aces and tens count, since an ace is kept to take a ten.
_MOST_HANDS = 4  # Handfuls, after which the weights grow no more.
_REPLACEMENT = 10  # Factor on the weight of a card that would mend a meld just broken.
_WORTH_MENDING = 150  # Points. Cards are led from smaller melds just to be rid of them.


class Inference:
    """`in_stock` is the chance that an `unseen` card is in the stock, and not in the other hand.

    `known` are in that hand. `broken` is a meld that it has just led from, as one does to score it
    again.
    """

    def __init__(self, view: View[BeziqueGame[Any]], seat: int) -> None:
        game, t = view.game, view.table
        # Only the exchange for the dix is tracked, and not cards shown for a carte blanche.
        self.known = Counter[int]() if game.dix(t) is None else known_cards(view, seat)[1 - seat]
        self.stock = len(t[STOCK])
        self.broken = _broken(view, 1 - seat)
        self.unseen = view.out_of_sight() - self.known
        played = len(t[WON[0]] + t[WON[1]]) / 2
        hands = min(_MOST_HANDS, played / len(game.hand(t, 1 - seat) or b"?"))
        pair = {f[0] for meld in game.melds(t) if meld.kind == "bezique" for f, _ in meld.parts}
        trumps, weights = t[TRUMPS], {}
        for card in self.unseen:
            appeal = _HONOUR * (rank(card) >= TEN) + _TRUMP * (suit(card) == trumps)
            appeal += _ACE * (rank(card) == ACE and game.card_points(ALONE[card]) > 0)
            weights[card] = 1 + hands * (appeal + _BEZIQUE * (card in pair))
            if self.broken and any(card in f and t[TRICK][0] in f for f, _ in self.broken.parts):
                weights[card] *= _REPLACEMENT
        kinds = Counter[float]()
        for card, copies in self.unseen.items():
            kinds[weights[card]] += copies
        scale = _scale(kinds, self.unseen.total() - self.stock)
        self.in_stock = {card: 1 / (1 + scale * weight) for card, weight in weights.items()}
        self._logs = {card: -log(weight) for card, weight in weights.items()}
        self._typical = sum(self._logs[c] * self.in_stock[c] * n for c, n in self.unseen.items())

    def fit(self, stock: Cards) -> float:
        """The likelihood of a sampled stock, relative to a typical one and capped at 1."""
        return min(1.0, exp(sum(map(self._logs.__getitem__, stock)) - self._typical))

    def lacks(self, cards: frozenset[int]) -> float:
        """The chance that the other hand hides none of some cards."""
        chance = float(cards.isdisjoint(self.known))
        for card in cards & self.in_stock.keys():
            chance *= self.in_stock[card] ** self.unseen[card]
        return chance


def _scale(kinds: Counter[float], held: int) -> float:
    """The odds that a card of weight 1 is in the hand, solved so that `held` are expected there."""
    scale = 0.0
    for _ in range(6 if held > 0 else 0):  # Newton's method.
        size = sum(n * w * scale / (1 + w * scale) for w, n in kinds.items())
        scale += (held - size) / sum(n * w / (1 + w * scale) ** 2 for w, n in kinds.items())
    return scale


def _broken(view: View[BeziqueGame[Any]], seat: int) -> Meld | None:
    t = view.table
    if view.game.reuse is not Repeat or not t[TRICK]:
        return None
    led = next((event for event in reversed(view.events) if isinstance(event, Moved)), None)
    if led is None or led.source is not TABLE[seat]:
        return None
    melds = (
        meld
        for meld, cards in t[LEDGER[seat]]
        if meld.points >= _WORTH_MENDING
        and [one.card for one in cards if one not in t[LAID[seat]]] == [*t[TRICK]]
    )
    return max(melds, key=lambda meld: meld.points, default=None)
