"""What a contract is worth as the score stands, by the game's own scoring."""

from functools import cache
from statistics import NormalDist
from typing import Any

from msgspec.structs import replace

from brelan.bots.bridge.bidding.tricks import Layout
from brelan.games.whist.auction_bridge import AuctionBridge
from brelan.games.whist.bridge_whist import VALUE, BridgeWhist
from brelan.games.whist.contract_bridge import ContractBridge
from brelan.games.whist.parts.contract import BOOK, NO_TRUMP, Contract
from brelan.games.whist.parts.dummy import ORDER_AFTER, PLAYED
from brelan.games.whist.parts.rubber import GAMES, is_won, part_score
from brelan.kernel import SCORE, Table

# What a game in hand is worth, and the points below the line that make one.
_A_GAME = {ContractBridge: (350, 100), AuctionBridge: (125, 30), BridgeWhist: (50, 30)}
_STEPS = 5  # To a trick, in the estimates for which a worth is kept.


@cache
def chances(steps: int, strain: int) -> tuple[tuple[int, float], ...]:
    """The chance of each number of tricks, given an estimate. No trump is harder to foresee."""
    curve = NormalDist(steps / _STEPS, 1.3 if strain == NO_TRUMP else 1.0)
    edges = [0.0, *(curve.cdf(tricks + 0.5) for tricks in range(13)), 1.0]
    odds = {n: p for n in range(14) if (p := edges[n + 1] - edges[n]) > 0.004}
    return tuple((n, p / sum(odds.values())) for n, p in odds.items())


def chance_of(layout: Layout, contract: Contract) -> float:
    """That a contract is made."""
    steps = round(_STEPS * layout.tricks(contract.declarer % 2, contract.strain))
    return sum(p for n, p in chances(steps, contract.strain) if n >= BOOK + contract.level)


def prospects(t: Table[Any], side: int) -> float:
    """What games and part scores in hand are likely to bring a side later in the rubber.

    A game ahead wins three rubbers in four, so it is worth about half the bonus.
    """
    if is_won(t):
        return 0
    worth, below = next(row for kind, row in _A_GAME.items() if isinstance(t.game, kind))
    games = t[GAMES].count(side) - t[GAMES].count(1 - side)
    return worth * (games + (part_score(t, side) - part_score(t, 1 - side)) / below / 2)


def is_last_deal(t: Table[Any]) -> bool:
    return bool(t.deals_played + 1 == t.game.deal_limit)


class Stakes:
    """For one side, on one deal. Every worth is its lead over the other side afterwards."""

    def __init__(self, t: Table[Any], side: int) -> None:
        self._table, self._side, self._last = t, side, is_last_deal(t)
        self._results: dict[tuple[Contract, int, int], float] = {}
        self._worths: dict[tuple[Contract, int, int], float] = {}
        self.standing = self._lead(t.copy())
        """If the deal is thrown in."""
        self.scorings = 0

    def expected(self, layout: Layout, contract: Contract | None, value: int = 0) -> float:
        """`value` is that of an odd trick, at Bridge Whist."""
        if contract is None:
            return self.standing
        side, strain = contract.declarer % 2, contract.strain
        tricks = layout.tricks(side, strain)
        worth = self._worth(contract, round(_STEPS * tricks), value)
        # Good opponents often smell a contract that is going well down, though the system does not.
        short = BOOK + contract.level - tricks
        if side == self._side and short > 1.5 and not contract.doubled and not value:
            doubled = self._worth(replace(contract, doubled=1), round(_STEPS * tricks), 0)
            worth += (doubled - worth) * (0.5 if contract.level > 2 else 0.2)
        return worth + self._honours(layout, strain)

    def _worth(self, contract: Contract, steps: int, value: int) -> float:
        if (key := (contract, steps, value)) not in self._worths:
            odds = chances(steps, contract.strain)
            self._worths[key] = sum(p * self._result(contract, n, value) for n, p in odds)
        return self._worths[key]

    def _result(self, contract: Contract, tricks: int, value: int) -> float:
        if (key := (contract, tricks, value)) not in self._results:
            self._results[key] = self._settle(contract, tricks, value, b"")
        return self._results[key]

    def _honours(self, layout: Layout, strain: int) -> float:
        """They score whatever the result, so any will do to find what they add."""
        if strain not in layout.honours:
            contract, marks = Contract(1, strain, 0), ORDER_AFTER[0]
            played = b"".join([marks + bytes(trick) for trick in zip(*layout.cards, strict=True)])
            with_them = self._settle(contract, BOOK, 2, played + marks)
            layout.honours[strain] = with_them - self._result(contract, BOOK, 2)
        return layout.honours[strain]

    def _settle(self, contract: Contract, tricks: int, value: int, played: bytes) -> float:
        self.scorings += 1
        t = self._table.copy()
        t[VALUE], t[PLAYED] = value, played
        t.game.score(t, contract, tricks)
        return self._lead(t)

    def _lead(self, t: Table[Any]) -> float:
        if self._last:
            t.game.finish(t)
        lead = t[SCORE[self._side]] - t[SCORE[1 - self._side]]
        return lead + (0 if self._last else prospects(t, self._side))
