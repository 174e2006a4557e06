"""Expected values of a sociable Blackjack hand, by dynamic programming with replacement.

`analysis.odds` is exact for one hand against a dealer with a fixed rule, but takes seconds for a
bet. Drawing from the unseen cards with replacement is fast enough to repeat for every down card.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TypeAlias

from brelan.bots.banking.steady.blackjack import Chances, best_total
from brelan.games.banking.parts.sociable import (
    THREE_CARD_PAYOFFS,
    BlackjackOptions,
    long_hand_payoff,
)

Totals: TypeAlias = Sequence[float]  # The chance of each final total of the dealer's; 0 is a bust.

_STANDS = (16, 17)  # A dealer who wins ties, and sees the players' cards, stands on either.


def is_natural(one: int, other: int) -> bool:
    return one + other == 11 and 1 in (one, other)


def normalised(weights: Chances) -> dict[int, float]:
    whole = sum(weights.values())
    return {pips: weight / whole for pips, weight in weights.items() if weight}


def dealers_totals(
    cards: Chances, stands: Sequence[int] = _STANDS
) -> Callable[[int, Chances], Totals]:
    """A function from the dealer's up card and down card chances to his final totals."""

    @cache
    def onward(hard: int, ace: bool, enough: int) -> Totals:
        made = best_total(hard, ace) * (hard <= 21)
        if not made or made >= (enough if made == hard else 18):
            return [float(total == made) for total in range(22)]
        return _mixture(
            [(p, onward(min(hard + n, 22), ace or n == 1, enough)) for n, p in cards.items()]
        )

    def ends(up: int, holes: Chances) -> Totals:
        ways = ((hole, p / len(stands), enough) for hole, p in holes.items() for enough in stands)
        return _mixture(
            [(p, onward(up + hole, 1 in (up, hole), enough)) for hole, p, enough in ways]
        )

    return ends


def _mixture(parts: Sequence[tuple[float, Totals]]) -> Totals:
    mixture = [0.0] * 22
    for chance, ends in parts:
        mixture = [sum_ + chance * end for sum_, end in zip(mixture, ends, strict=True)]
    return mixture


class HandValues:
    """The expected value of a player's moves, for a bet of one, if the dealer has no natural.

    With a `guide`, moves are chosen by its values and scored by these: the dealer uses that to
    evaluate a player who cannot see his down card.
    """

    def __init__(
        self,
        rules: BlackjackOptions,
        cards: Chances,
        ends: Totals,
        guide: "HandValues | None" = None,
    ) -> None:
        self.rules, self.cards, self.guide = rules, cards, guide or self
        self.stand = [2.0 * sum(ends[:made]) - 1 for made in range(22)]
        self._by_size: dict[int, _Memo] = {}
        self._pairs: dict[tuple[int, int], dict[str, float]] = {}

    def more_cards(self, hard: int, ace: bool, size: int) -> dict[str, float]:
        """Each move with three cards or more."""
        after = self._after(size + 1)
        hit = sum([p * after[hard + n, ace or n == 1] for n, p in self.cards.items()])
        if self.rules.payoffs and size >= 5:
            return {"claim": long_hand_payoff(size), "hit": hit}
        return {"stand": self.stand[best_total(hard, ace)], "hit": hit}

    def _after(self, size: int) -> "_Memo":
        size = size if self.rules.payoffs else 3
        return self._by_size.setdefault(size, _Memo(self, size))

    def ev(self, hard: int, ace: bool, size: int) -> float:
        if hard > 21:
            return -1
        if size > 7:  # Too rare to follow, and one pack has few aces.
            return float(long_hand_payoff(size))
        if ace and hard > 11:
            return self._after(size)[hard, False]
        moves = self.more_cards(hard, ace, size)
        if self.guide is self:
            return max(moves.values())
        return self._chosen(moves, self.guide.more_cards(hard, ace, size))

    @staticmethod
    def _chosen(ev: Mapping[str, float], guided: Mapping[str, float]) -> float:
        return ev[max(guided, key=guided.__getitem__)]

    def two_cards(self, one: int, other: int) -> dict[str, float]:
        """Every move but a split."""
        key = min(one, other), max(one, other)
        if key not in self._pairs:
            hard, ace, hit, after = one + other, 1 in key, 0.0, self._after(3)
            for n, p in self.cards.items():
                paid = (
                    self.rules.payoffs
                    and n > 5
                    and THREE_CARD_PAYOFFS.get(tuple(sorted((*key, n))))
                )
                hit += p * (paid or after[hard + n, ace or n == 1])
            moves = self._pairs[key] = {"stand": self.stand[best_total(hard, ace)], "hit": hit}
            if hard in self.rules.double_on:
                moves["double"] = 2 * self.one_more(hard, ace)
        return self._pairs[key]

    def one_more(self, hard: int, ace: bool) -> float:
        """For a double's one card, on a total that cannot go bust."""
        ev = 0.0
        for n, p in self.cards.items():
            stand = self.stand[best_total(hard + n, ace or n == 1)]
            ev += p * (max(stand, self.one_more(11, ace)) if (hard, n) == (9, 2) else stand)
        return ev

    def one_card(self, first: int) -> float:
        """For a hand whose second card is to come."""
        return sum(
            p * 2
            if is_natural(first, n)
            else p * self._chosen(self.two_cards(first, n), self.guide.two_cards(first, n))
            for n, p in self.cards.items()
        )


class _Memo(dict[tuple[int, bool], float]):
    """Expected values of hands of one size, by hard total and whether there is an ace."""

    def __init__(self, hand_values: HandValues, size: int) -> None:
        self.hand_values, self.size = hand_values, size

    def __missing__(self, key: tuple[int, bool]) -> float:
        return self.setdefault(key, self.hand_values.ev(*key, self.size))


def against_a_natural(first: int, cards: Chances) -> float:
    return sum(p * (-1 if is_natural(first, n) else -2) for n, p in cards.items())
