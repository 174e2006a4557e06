"""Where the unseen cards lie. A player keeps his good cards, so fewer of those are in the stock."""

from collections import Counter
from math import exp, log
from typing import Any

from brelan.games.bezique.parts.melds import Meld, Repeat
from brelan.games.bezique.parts.play import LAID, LEDGER, TABLE, BeziqueGame
from brelan.kernel import HAND, STOCK, Cards, View
from brelan.kernel.cards import ACE, ALONE, TEN, rank, suit
from brelan.kernel.events import Moved
from brelan.mechanics.dealing import TURN_UP
from brelan.mechanics.tricks import TRICK, TRUMPS, WON

# How much likelier a card is to be kept, for each hand drawn.
_HONOUR, _TRUMP, _BEZIQUE = 0.8, 1.0, 3.0
_ACE = 3.0  # More, where aces and tens count: it is kept to take a ten.
_REPLACEMENT = 10  # How much likelier, for a card that would mend a meld just broken.
_WORTH_MENDING = 150  # Cards are led from smaller melds just to be rid of them.
_MOST_HANDS = 4


class Reading:
    """`unseen` counts the cards that may be in the stock; `known` are in the other hand.

    `broken` is a meld that the other hand has just led from, as one does to score it again.
    """

    def __init__(self, view: View[BeziqueGame[Any]], seat: int) -> None:
        game, t = view.game, view.table
        self.known = _exchanged(view, 1 - seat) if game.dix(t) is not None else Counter[int]()
        self.broken = _broken(view, 1 - seat)
        self.unseen = view.out_of_sight() - self.known
        played = len(t[WON[0]] + t[WON[1]]) / 2
        hands = min(_MOST_HANDS, played / len(game.hand(t, 1 - seat) or b"?"))
        pair = {f[0] for meld in game.melds(t) if meld.kind == "bezique" for f, _ in meld.parts}
        trumps, weights = t[TRUMPS], {}
        for card in self.unseen:
            liking = _HONOUR * (rank(card) >= TEN) + _TRUMP * (suit(card) == trumps)
            liking += _ACE * (rank(card) == ACE and game.card_points(ALONE[card]) > 0)
            weights[card] = 1 + hands * (liking + _BEZIQUE * (card in pair))
            if self.broken and any(card in f and t[TRICK][0] in f for f, _ in self.broken.parts):
                weights[card] *= _REPLACEMENT
        kinds = Counter[float]()
        for card, copies in self.unseen.items():
            kinds[weights[card]] += copies
        scale = _scale(kinds, self.unseen.total() - len(t[STOCK]))
        self.in_stock = {card: 1 / (1 + scale * weight) for card, weight in weights.items()}
        self._odds = {card: -log(weight) for card, weight in weights.items()}
        self._usual = sum(self._odds[c] * self.in_stock[c] * n for c, n in self.unseen.items())

    def fit(self, stock: Cards) -> float:
        """From 0 to 1, how likely these are to be the cards left, beside an ordinary stock."""
        return min(1.0, exp(sum(map(self._odds.__getitem__, stock)) - self._usual))

    def lacks(self, cards: frozenset[int]) -> float:
        """The chance that the other hand hides none of some cards."""
        chance = float(cards.isdisjoint(self.known))
        for card in cards & self.in_stock.keys():
            chance *= self.in_stock[card] ** self.unseen[card]
        return chance


def _scale(kinds: Counter[float], held: int) -> float:
    """The odds on a card of weight one being in a hand, such that the hand is the right size."""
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


def _exchanged(view: View[Any], seat: int) -> Counter[int]:
    """The turn-up, if a seat took it for the dix and has not shown it since."""
    hand, known = HAND[seat], Counter[int]()
    for event in view.deal_events():
        if isinstance(event, Moved):
            if event.source is TURN_UP and event.target is hand:
                known.update(event.cards)
            elif known and event.source is hand:
                known -= Counter(event.cards)
    return known
