"""Between the table's cards and the compiled playouts."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from brelan.bots.tricks.network import Terms
from brelan.bots.tricks.network.features import MOST_CARDS, SIGHT, look
from brelan.bots.tricks.network.playing import SHARED, catch_up, network, place_of, rate, try_cards
from brelan.bots.tricks.network.position import NONE, POSITION
from brelan.bots.tricks.network.rows import WIDTH
from brelan.kernel import Cards
from brelan.mechanics.following import Ranking

_LINE = 64


@cache
def _numbers(ranks: Ranking, pack: Cards) -> tuple[bytes, bytes, list[int]]:
    """Tables for `translate`, from the table's cards to a position's and back; and their bits."""
    idle = iter((15, 31))
    ours = bytes(
        16 * ranks.suit[card] + ranks.strength[card] - 1 if card in ranks.suit else next(idle)
        for card in pack
    )
    there = bytes.maketrans(pack, ours)
    return there, bytes.maketrans(ours, pack), [1 << number for number in there]


class Rollouts:
    """One deal's play, to be gone through in sample after sample."""

    def __init__(self, terms: Terms, plays: Cards = b"", doubted: Iterable[int] = ()) -> None:
        """`plays` is the cards so far. What the `doubted` hands played is evidence of the rest."""
        self._there, self._back, self._bits = _numbers(terms.ranks, terms.pack)
        self._plays, self._name = self.numbers(plays), terms.network
        self._sights, self._sums = np.zeros(1, SIGHT), np.zeros((SHARED + 1, WIDTH), np.float32)
        self._lines = np.zeros((MOST_CARDS, _LINE), np.int64)
        self.at, self._start = np.zeros(2, POSITION), np.zeros(1, POSITION)
        self._hands, self._maker = len(terms.sides), terms.maker
        p = self._start[0]
        p["hands"], p["turn"], p["live"] = self._hands, terms.leader, self._set(terms.pack)
        p["trumps"] = NONE if terms.ranks.trumps is None else terms.ranks.trumps
        p["maker"] = NONE if terms.maker is None else terms.maker
        p["led"] = p["best"] = p["opener"] = NONE
        p["doubted"] = sum(1 << hand for hand in doubted)
        p["side"][: self._hands] = terms.sides
        p["need"][list(terms.sides)] = terms.needs
        p["sees"][: self._hands] = [sum(1 << hand for hand in seen) for seen in terms.sees]
        self._held, self._thrown = self._start["held"][0], self._start["thrown"][0]

    def numbers(self, cards: Cards) -> np.ndarray:
        return np.array([*cards.translate(self._there)], np.int64)

    def _set(self, cards: Cards) -> int:
        return sum(map(self._bits.__getitem__, cards))

    def deal(self, hands: Sequence[Cards], thrown: Cards) -> None:
        """Begin again, with the hands as they were before the lead, and the maker's discards."""
        self._held[: self._hands] = [*map(self._set, hands)]
        self._thrown[self._maker or 0] = self._set(thrown)
        self.at[:1] = self._start

    def catch_up(self) -> float:
        """Lay the cards played so far, and say how likely they were."""
        return catch_up(network(self._name), self.at, self._sights, self._sums, self._plays)

    def ratings(self, cards: Cards) -> list[float]:
        """What habit makes of the cards open to the hand on turn."""
        s = self._sights[0]
        look(self.at[0], s)
        rate(network(self._name), s, self._sums)
        places = [place_of(s, card) for card in cards.translate(self._there)]
        return [-1e9 if place == NONE else float(s["ratings"][place]) for place in places]

    def play_out(self, cards: Cards) -> list[int]:
        """After each card, or with none forced: each side's tricks, four bits a side."""
        first = self.numbers(cards) if cards else np.full(1, NONE, np.int64)
        try_cards(network(self._name), self.at, self._sights, self._sums, first, self._lines)
        tricks: list[int] = self._lines[: len(first), -1].tolist()
        return tricks

    def line(self, number: int) -> Cards:
        """The cards of one of the last playouts."""
        line = self._lines[number, len(self._plays) : self.at["played"][1]]
        return bytes(line.tolist()).translate(self._back)
