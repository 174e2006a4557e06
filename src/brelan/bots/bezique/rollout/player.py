"""One hand in a playout. It works out its melds, by the real rules, only when they may change."""

from collections.abc import Sequence
from functools import lru_cache

from brelan.games.bezique.parts.melds import Declaration, Held, Holding, Meld, Repeat
from brelan.kernel import Cards
from brelan.kernel.cards import ALONE, JOKER

_FIRST_COPY = 100  # For cards laid in a playout, clear of the numbers on the real table.
_IN_TIME = 0.5  # The share of melds completed by a late draw that are also declared.


@lru_cache(maxsize=16)
def _uses(melds: tuple[Meld, ...]) -> list[list[Meld]]:
    """The melds that each card can serve in."""
    return [[m for m in melds if any(c in faces for faces, _ in m.parts)] for c in range(JOKER)]


def among(cards: Cards, faces: Cards) -> int:
    """How many cards have one of some faces."""
    return len(cards) - len(cards.translate(None, faces))


class Player:
    """`ready` has a way to make each meld that could be declared now, the best first.

    `stuck` has the melds that would score again once a card of theirs was played, with that card.
    `hopes` is what a card promises at each draw, in melds that lacked one card at the start.
    """

    def __init__(self, holding: Holding, melds: Sequence[Meld], unseen: Cards) -> None:
        self.cards = (*map(Held, holding.hand), *holding.table)
        self.faces: Cards = bytes(one.card for one in self.cards)
        self.ready: list[Declaration] = []
        self.stuck: list[tuple[Meld, Held]] = []
        self._reuse, self._ledger, self._uses = type(holding), holding.ledger, _uses(tuple(melds))
        self._laid = _FIRST_COPY
        self._review(melds)
        self.hopes: dict[int, float] = {}
        for meld in melds:
            if sum([max(0, n - among(self.faces, part)) for part, n in meld.parts]) <= 1:
                self._hope_for(meld, holding, unseen)

    def _hope_for(self, meld: Meld, holding: Holding, unseen: Cards) -> None:
        needed, lacking = set[int](), []
        for part, number in meld.parts:
            free = [one.card for group in holding.free(meld, part) for one in group]
            lacking += [part] * (number - len(free))
            needed.update(free if len(free) <= number else ())
        if len(lacking) == 1:
            hope = _IN_TIME * meld.points * among(unseen, lacking[0]) / len(unseen)
            self.hopes |= {card: self.hopes.get(card, 0) + hope for card in needed}

    def draw(self, card: int) -> None:
        self.cards += (Held(card),)
        self.faces += ALONE[card]
        self._review(self._uses[card])

    def play(self, one: Held) -> None:
        at = self.cards.index(one)
        self.cards = self.cards[:at] + self.cards[at + 1 :]
        self.faces = self.faces[:at] + self.faces[at + 1 :]
        # Playing from a meld may free its other cards to score again.
        if (one.copy and self._reuse is Repeat) or any(one in way.cards for way in self.ready):
            self._review(self._uses[one.card])

    def lay(self, one: Held) -> Held:
        if one.copy:
            return one
        at = self.cards.index(one)
        self._laid += 1
        laid = Held(one.card, self._laid)
        self.cards = (*self.cards[:at], laid, *self.cards[at + 1 :])
        return laid

    def declare(self) -> int:
        """Score the best meld."""
        meld, cards = self.ready[0]
        self._ledger += (Declaration(meld, tuple(map(self.lay, cards))),)
        self._review([way.meld for way in self.ready])
        return meld.points

    def _review(self, melds: Sequence[Meld]) -> None:
        """Look afresh at some melds. No list is changed in place, so a shallow copy will do."""
        ready, held = [way for way in self.ready if way.meld not in melds], []
        for meld in melds:
            for part, number in meld.parts:
                if among(self.faces, part) < number:
                    break
            else:
                held.append(meld)
        self.stuck = [each for each in self.stuck if each[0] not in melds]
        if held:
            # Cards outside these melds would only slow the rules down.
            wanted = b"".join([part for meld in held for part, _ in meld.parts])
            cards = [one for one in self.cards if one.card in wanted]
            hand = bytes([one.card for one in cards if not one.copy])
            holding = self._reuse(hand, [one for one in cards if one.copy], self._ledger)
            for meld in held:
                if way := next(holding.declarations([meld]), None):
                    ready.append(way)
                elif self._reuse is Repeat:
                    self.stuck += [(meld, one) for one in _replaceable(holding, meld)]
            ready.sort(key=lambda way: -way.meld.points)
        self.ready = ready


def _replaceable(holding: Holding, meld: Meld) -> list[Held]:
    """The cards of a scored meld for which the hand has another."""
    spare = b"".join([part for part, _ in meld.parts if among(holding.hand, part)])
    return [
        one
        for one in holding.table
        if one.card in spare and any(old.meld == meld for old in holding.past(one))
    ]
