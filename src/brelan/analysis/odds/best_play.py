"""Composition-dependent blackjack strategy against one up card, by dynamic programming.

It serves both forms of the game. A hand's *return* is what comes back from a stake of one: 2 for a
win, 0 for a bust. Its expected value is that less its *risk*, the chance that the stake is in play
at all. Both are joint with the dealer's hole card, not conditional on it: see `Dealer`.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cache
from math import comb, perm

import numpy as np
from msgspec import Struct

from brelan.analysis.odds.pip_hands import VALUES, Dealer, Floats, Ints, hands, joined
from brelan.kernel import Cards


class Rules(Struct, frozen=True, kw_only=True):
    verbs: Callable[[int, int, bool], Collection[str]]  # By first card, second, and if split.
    most_hands: Callable[[int], int]  # By the value split.
    tie_returns: int = 1
    peek: bool = True  # If not, a natural takes doubles and splits as well.
    payoffs: Floats | None = None  # By hand: the return, if it is paid without a showdown.
    redraws_two: bool = False  # A two drawn to a doubled nine may be drawn to again.


class Play:
    def __init__(self, rules: Rules, dealer: Dealer) -> None:
        self.rules, self.dealer, self.hands = rules, dealer, hands()
        table, shoe = self.hands, dealer.shoe
        left = np.maximum(shoe - table.counts, 0)
        self._next = left / np.maximum(left.sum(axis=1, keepdims=True), 1)
        self.live = dealer.chance_of(dealer.holes, table.counts)
        self.natural = dealer.chance_of(dealer.naturals, table.counts)
        self.risk = self.live + self.natural * (not rules.peek)
        self._possible = (table.counts <= shoe).all(axis=1) & (table.sizes > 1)
        possible = np.flatnonzero(self._possible)
        self._stand = np.zeros(table.bust + 1)
        self._stand[possible] = self._returns(possible, table.counts[possible])
        self._hit, best = np.zeros(table.bust), self._stand.copy()
        for some in reversed(table.by_size):
            self._hit[some] = (self._next[some] * best[table.after[some]]).sum(axis=1)
            best[some] = np.maximum(self._stand[some], self._hit[some])
        self._hits = self._hit > self._stand[:-1]
        self._splits: dict[int, list[tuple[float, float]]] = {}

    def _returns(self, numbers: Ints, gone: Ints) -> Floats:
        """The return from standing on each hand, with its row of `gone` out of the shoe."""
        live = self.dealer.chance_of(self.dealer.holes, gone)
        beaten, tied = self.dealer.against(gone, self.hands.totals[numbers])
        returns: Floats = 2 * (live - beaten - tied) + self.rules.tie_returns * tied
        if self.rules.payoffs is None:
            return returns
        paid = self.rules.payoffs[numbers]
        return np.where(paid > 0, paid * live, returns)

    def _doubled(self, number: int) -> tuple[Ints, Floats]:
        """The hands in which a double can end, and the chance of each."""
        after, chances = self.hands.after, self._next
        ends, weights = after[number, 1:], chances[number, 1:]
        if self.rules.redraws_two and sum(self.hands.cards[number]) == 9:
            two = after[number, 2]
            if chances[two] @ self._stand[after[two]] > self._stand[two]:
                ends = np.append(np.delete(ends, 1), after[two, 1:])
                weights = np.append(np.delete(weights, 1), weights[1] * chances[two, 1:])
        return ends, weights

    def values(self, hand: Cards, verbs: Collection[str]) -> dict[str, float]:
        """The expected value of each of `verbs`, except a split."""
        n = self.hands.number[hand]
        risk = self.risk[n]
        values = {"stand": self._stand[n] - risk, "hit": self._hit[n] - risk}
        if "double" in verbs:
            ends, chances = self._doubled(n)
            values["double"] = 2 * (chances @ self._stand[ends] - risk)
        values["surrender"] = self.live[n] / 2 - risk
        return {verb: float(value) for verb, value in values.items() if verb in verbs}

    def split(self, value: int, alike: int) -> float:
        """A split's expected value, with `alike` more cards in the shoe that would pair again.

        The order in which cards reach the hands makes no difference to a fixed strategy, so this
        is a sum over single hands, each with some number of pairing cards out of the shoe.
        """
        most = self.rules.most_hands(value)
        if value not in self._splits:
            self._splits[value] = self._split_hands(value, max(1, 2 * most - 3))
        cards, once, again = int(self.dealer.shoe.sum()) - 2, 0.0, 0.0
        free, bound = _resplits(most)
        for out, (dealt, paired) in enumerate(self._splits[value][: min(alike + 1, cards)]):
            unpaired = dealt - paired * (alike - out) / (cards - out)
            weighted = free[out] * dealt + bound[out] * unpaired
            again += weighted * perm(alike, out) / perm(cards, out)
            once += 2 * dealt * (out == 0)
        return max(once, again)

    def _split_hands(self, value: int, many: int) -> list[tuple[float, float]]:
        """By pairing cards removed: one split hand's value, and its value if it pairs again."""
        counts, dealer, one = self.hands.counts, self.dealer, np.eye(11, dtype=np.int64)[value]
        outs = np.arange(min(many, dealer.shoe[value] - 1))
        at_risk = dealer.holes if self.rules.peek else dealer.holes | dealer.naturals

        def reached(numbers: Ints, held: int) -> tuple[Ints, Floats]:
            """For each hand and each of `outs`: the cards gone, and the chance of an order."""
            drawn = np.repeat(counts[numbers] - held * one, len(outs), axis=0)
            before = np.tile((outs + held + 1)[:, None] * one, (len(numbers), 1))
            return before + drawn, dealer.in_order(drawn, before)

        evs = []
        for held, seconds in enumerate((VALUES, [value])[: 1 + (many > 1)], 1):
            starts, stakes, ends = self._plan(value, seconds)
            numbers = np.flatnonzero((ends > 0) & self._possible)
            gone, chances = reached(numbers, held)
            returns = chances * self._returns(np.repeat(numbers, len(outs)), gone)
            gone, chances = reached(starts, held)
            risks = chances * dealer.chance_of(at_risk, gone)
            shape = -1, len(outs)
            evs.append(ends[numbers] @ returns.reshape(shape) - stakes @ risks.reshape(shape))
        # Without resplitting, the second value is never read.
        return list(zip(evs[0].tolist(), evs[-1].tolist(), strict=True))

    def _plan(self, value: int, seconds: Sequence[int]) -> tuple[Ints, Floats, Floats]:
        """A split hand's first two cards, its stake on each, and the stakes that end on each hand.

        Those count every order of drawing. The hand is played as it would be if not split.
        """
        table = self.hands
        starts = np.array([table.number[joined(bytes([value]), second)] for second in seconds])
        stakes, ends, growing = np.ones(len(starts)), *np.zeros((2, table.bust + 1))
        for place, (second, n) in enumerate(zip(seconds, starts, strict=True)):
            values = self.values(table.cards[n], self.rules.verbs(value, second, True))
            verb = max(values, key=values.__getitem__)
            if verb == "double":
                stakes[place] = 2
                np.add.at(ends, self._doubled(n)[0], 2)
            elif verb == "hit":
                np.add.at(growing, table.after[n, 1:], 1)
            else:
                ends[n] += 1
        for some in table.by_size:
            hitting = some[self._hits[some] & (growing[some] > 0)]
            if len(hitting):
                np.add.at(growing, table.after[hitting, 1:].ravel(), growing[hitting].repeat(10))
                growing[hitting] = 0
        return starts, stakes, (ends + growing)[:-1]


@cache
def _resplits(most: int) -> tuple[Counter[int], Counter[int]]:
    """Inclusion-exclusion weights of a single hand, by pairing cards out, for up to `most` hands.

    The first is for hands that take any second card, the other for those that did not pair.
    P(another hand did not pair) is expanded as 1 - P(it paired).
    """
    free: Counter[int] = Counter()
    bound: Counter[int] = Counter()

    def deal(paired: int, unpaired: int) -> None:
        waiting = 2 + paired - unpaired
        if waiting and 2 + paired < most:
            deal(paired + 1, unpaired)
            deal(paired, unpaired + 1)
            return
        for k in range(unpaired + 1):
            free[paired + k] += waiting * (-1) ** k * comb(unpaired, k)
        for k in range(unpaired):
            bound[paired + k] += unpaired * (-1) ** k * comb(unpaired - 1, k)

    deal(0, 0)
    return free, bound
