"""Twins: the same match with other faces on the cards that one seat has never seen.

They are made from the true events and their declared audiences. No view or sampler is used, so
twins can test those.
"""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from brelan.check.playouts import Playout, start
from brelan.kernel import STOCK, Cards, Table, Zone
from brelan.kernel.chance import Chance
from brelan.kernel.errors import IllegalMove
from brelan.kernel.events import Event, Gathered, Moved, Shown, Shuffled
from brelan.kernel.places import eye
from brelan.kernel.state import State


class Card(NamedTuple):
    """One physical card, known by where it lay after its latest shuffle."""

    shuffle: int
    place: int
    face: int


Swap: TypeAlias = dict[Card, int]
"""New faces for some cards of one shuffle."""


class _RiggedTable(Table[Any]):
    """A copy of a table, on which the shuffle after `honest` others gives `order`."""

    def __init__(self, table: Table[Any], honest: int, order: Cards) -> None:
        for name in Table.__slots__:
            setattr(self, name, getattr(table, name))
        self._honest, self._order = honest, order

    def shuffle(self, zone: Zone = STOCK, *, into: Cards | None = None) -> None:
        super().shuffle(zone, into=into)
        if self._honest == 0:
            self.values[zone] = self._order
        self._honest -= 1


class Twins:
    """The twins of one position of a playout, for a seat or a spectator."""

    def __init__(self, playout: Playout, position: int, seat: int | None) -> None:
        self._playout, self._position, self._eye = playout, position, eye(seat)
        self._zones: dict[Zone, list[Card]] = {}
        self._fixed: set[Card] = set()
        events = playout.events
        gatherings = (n for n in reversed(range(position)) if Gathered in map(type, events[n]))
        first = next(gatherings, 0)
        self._shuffles = sum(shuffle.position < first for shuffle in playout.shuffles)
        for n in range(first, position):
            for event in events[n]:
                self._follow(event, n == first)
        self._before = {zone: cards.copy() for zone, cards in self._zones.items()}
        for event in events[position]:
            self._follow(event, position == 0)
        unseen: dict[int, list[Card]] = {}
        zones = (*self._before.values(), *self._zones.values())
        for card in sorted(set().union(*zones) - self._fixed):
            unseen.setdefault(card.shuffle, []).append(card)
        self.unseen = [
            cards for n, cards in unseen.items() if n >= 0 and len({c.face for c in cards}) > 1
        ]

    def _follow(self, event: Event, first: bool) -> None:
        if isinstance(event, Gathered):
            pack = enumerate(self._playout.game.pack.cards)
            self._zones = {event.zone: [Card(-1, place, face) for place, face in pack]}
        elif isinstance(event, Shuffled):
            order = enumerate(self._playout.shuffles[self._shuffles].order)
            self._zones[event.zone] = [Card(self._shuffles, place, face) for place, face in order]
            self._shuffles += 1
        elif first and not self._zones:
            return  # The end of the deal before.
        elif isinstance(event, Shown) and event.audience & self._eye:
            self._fixed.update(self._by_face(self._zones[event.zone], event.cards))
        elif isinstance(event, Moved):
            source = self._zones[event.source]
            if event.at and event.source.ordered:
                cards = source[event.at]
            else:
                cards = self._by_face(source, event.cards)
            # A card picked by its face stays too, so that the same moves can be made.
            if event.audience & self._eye or event.at is None:
                self._fixed.update(cards)
            for card in cards:
                source.remove(card)
            target = self._zones.setdefault(event.target, [])
            at = 0 if event.under else len(target)
            target[at:at] = cards

    @staticmethod
    def _by_face(cards: list[Card], faces: Cards) -> list[Card]:
        left, found = cards[::-1], []
        for face in faces:
            found.append(left.pop([card.face for card in left].index(face)))
        return found

    def swap(self, rng: random.Random, most: int | None = None) -> Swap:
        """A random permutation of the `unseen` cards, or of at `most` so many."""
        cards = rng.choice(self.unseen)
        if most and most < len(cards):
            cards = rng.sample(cards, most)
        faces = [card.face for card in cards]
        rng.shuffle(faces)
        return {card: face for card, face in zip(cards, faces, strict=True) if face != card.face}

    def shortcut(self, swap: Swap) -> Table[Any] | None:
        """The table before the last move, with the faces changed where the cards then lay.

        It is quicker than a `replay`, but earlier play may rule it out. None if that move shuffled.
        """
        if self._playout.shuffles[next(iter(swap)).shuffle].position == self._position:
            return None
        table = self._playout.positions[self._position - 1].table.copy()
        for zone, cards in self._before.items():
            if not self._fixed.issuperset(cards):
                faces = [swap.get(card, card.face) for card in cards]
                table.values[zone] = bytes(faces if zone.ordered else sorted(faces))
        return table

    def replay(self, swap: Swap) -> Iterator[State]:
        """The twin at each position from its shuffle on, while the same moves are legal."""
        playout, number = self._playout, next(iter(swap)).shuffle
        first, order = playout.shuffles[number]
        order = bytes(swap.get(Card(number, place, face), face) for place, face in enumerate(order))
        honest = sum(shuffle.position == first for shuffle in playout.shuffles[:number])
        if first == 0:
            state = start(_RiggedTable(Table(playout.game, Chance(playout.seed)), honest, order))
            yield state
        else:
            state = playout.positions[first - 1].copy()
            state.table = _RiggedTable(state.table, honest, order)
        for move in playout.moves[state.move_number : self._position]:
            try:
                state.apply(str(move))
            except IllegalMove:
                return
            yield state
