"""What a hand of sociable Blackjack is worth, to a player and to the dealer.

`analysis.odds` is exact for one hand against a dealer with a fixed rule, but takes seconds for a
bet. Here cards are drawn at the chances of those now unseen, as if each were put back, which is
quick enough to weigh what the betting says of every down card.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TypeAlias

from brelan.games.banking.parts.sociable import BlackjackOptions

Chances: TypeAlias = Mapping[int, float]  # By pips.
Ends: TypeAlias = Sequence[float]  # By the dealer's last total; 0 is a bust.

STANDS = (16, 17)  # A dealer who wins ties, and sees the players' cards, stands on either.
_PAYOFFS: dict[tuple[int, ...], int] = {(6, 7, 8): 2, (7, 7, 7): 3}


def best_total(hard: int, ace: bool) -> int:
    return hard + 10 if ace and hard <= 11 else hard


def is_natural(one: int, other: int) -> bool:
    return one + other == 11 and 1 in (one, other)


def scaled(weights: Chances) -> dict[int, float]:
    whole = sum(weights.values())
    return {pips: weight / whole for pips, weight in weights.items() if weight}


def dealers_ends(cards: Chances, stands: Sequence[int] = STANDS) -> Callable[[int, Chances], Ends]:
    """How he finishes, from his up card and the chances of his down card."""

    @cache
    def onward(hard: int, ace: bool, enough: int) -> Ends:
        made = best_total(hard, ace) * (hard <= 21)
        if not made or made >= (enough if made == hard else 18):
            return [float(total == made) for total in range(22)]
        return _blend(
            [(p, onward(min(hard + n, 22), ace or n == 1, enough)) for n, p in cards.items()]
        )

    def ends(up: int, holes: Chances) -> Ends:
        ways = ((hole, p / len(stands), enough) for hole, p in holes.items() for enough in stands)
        return _blend([(p, onward(up + hole, 1 in (up, hole), enough)) for hole, p, enough in ways])

    return ends


def _blend(parts: Sequence[tuple[float, Ends]]) -> Ends:
    blend = [0.0] * 22
    for chance, ends in parts:
        blend = [sum_ + chance * end for sum_, end in zip(blend, ends, strict=True)]
    return blend


class Prospects:
    """A player's moves, for a bet of one, against a dealer with no natural.

    With a `guide`, the moves are those that seem best to him, but their worth is by these `ends`.
    """

    def __init__(
        self, rules: BlackjackOptions, cards: Chances, ends: Ends, guide: "Prospects | None" = None
    ) -> None:
        self.rules, self.cards, self.guide = rules, cards, guide or self
        self.stand = [2.0 * sum(ends[:made]) - 1 for made in range(22)]
        self._worths: dict[int, _Worths] = {}
        self._pairs: dict[tuple[int, int], dict[str, float]] = {}

    def longer(self, hard: int, ace: bool, size: int) -> dict[str, float]:
        """For three cards or more."""
        after = self._after(size + 1)
        hit = sum([p * after[hard + n, ace or n == 1] for n, p in self.cards.items()])
        if self.rules.payoffs and size >= 5:
            return {"claim": 2 ** (size - 4), "hit": hit}
        return {"stand": self.stand[best_total(hard, ace)], "hit": hit}

    def _after(self, size: int) -> "_Worths":
        size = size if self.rules.payoffs else 3
        return self._worths.setdefault(size, _Worths(self, size))

    def worth(self, hard: int, ace: bool, size: int) -> float:
        if hard > 21:
            return -1
        if size > 7:  # Too rare to follow, and one pack has few aces.
            return float(2 ** (size - 4))
        if ace and hard > 11:
            return self._after(size)[hard, False]
        moves = self.longer(hard, ace, size)
        if self.guide is self:
            return max(moves.values())
        return self._chosen(moves, self.guide.longer(hard, ace, size))

    @staticmethod
    def _chosen(worth: Mapping[str, float], seeming: Mapping[str, float]) -> float:
        return worth[max(seeming, key=seeming.__getitem__)]

    def two_cards(self, one: int, other: int) -> dict[str, float]:
        """A split apart."""
        key = min(one, other), max(one, other)
        if key not in self._pairs:
            hard, ace, hit, after = one + other, 1 in key, 0.0, self._after(3)
            for n, p in self.cards.items():
                paid = self.rules.payoffs and n > 5 and _PAYOFFS.get(tuple(sorted((*key, n))))
                hit += p * (paid or after[hard + n, ace or n == 1])
            moves = self._pairs[key] = {"stand": self.stand[best_total(hard, ace)], "hit": hit}
            if hard in self.rules.double_on:
                moves["double"] = 2 * self.one_more(hard, ace)
        return self._pairs[key]

    def one_more(self, hard: int, ace: bool) -> float:
        """For a double's one card, on a total that cannot go bust."""
        worth = 0.0
        for n, p in self.cards.items():
            stand = self.stand[best_total(hard + n, ace or n == 1)]
            worth += p * (max(stand, self.one_more(11, ace)) if (hard, n) == (9, 2) else stand)
        return worth

    def one_card(self, first: int) -> float:
        """For a hand whose second card is to come."""
        return sum(
            p * 2
            if is_natural(first, n)
            else p * self._chosen(self.two_cards(first, n), self.guide.two_cards(first, n))
            for n, p in self.cards.items()
        )


class _Worths(dict[tuple[int, bool], float]):
    """Hands of one size, by hard total and whether there is an ace, each worked out when needed."""

    def __init__(self, prospects: Prospects, size: int) -> None:
        self.prospects, self.size = prospects, size

    def __missing__(self, key: tuple[int, bool]) -> float:
        return self.setdefault(key, self.prospects.worth(*key, self.size))


def against_a_natural(first: int, cards: Chances) -> float:
    return sum(p * (-1 if is_natural(first, n) else -2) for n, p in cards.items())


def dealers_moves(hard: int, ace: bool, cards: Chances, bets: Chances) -> dict[str, float]:
    """`bets` has the chips likely to be on each of the players' totals."""

    @cache
    def standing(mine: int) -> float:
        return sum(chips if his <= mine <= 21 else -chips for his, chips in bets.items())

    @cache
    def drawing(hard: int, ace: bool) -> float:
        return sum(p * worth(hard + n, ace or n == 1) for n, p in cards.items())

    def worth(hard: int, ace: bool) -> float:
        stand = standing(best_total(hard, ace))
        return stand if hard >= 21 else max(stand, drawing(hard, ace))

    return {"stand": standing(best_total(hard, ace)), "hit": drawing(hard, ace)}
