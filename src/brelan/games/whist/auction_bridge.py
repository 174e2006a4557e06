"""Auction Bridge."""

from brelan.games.whist.parts.bridge import Bridge, BridgeOptions
from brelan.games.whist.parts.contract import BOOK, Contract
from brelan.games.whist.parts.old_honours import honours_of
from brelan.games.whist.parts.rubber import above, below, is_won, score_slam
from brelan.rules import Table, count

_TRICK_VALUES = (6, 7, 8, 9, 10)  # By strain.


class AuctionBridge(Bridge[BridgeOptions]):
    id = "auction-bridge"
    name = "Auction Bridge"
    summary = "Buy the contract cheaply: every odd trick counts towards game, bid or not."
    other_names = ("Auction",)

    def score(self, t: Table, contract: Contract, tricks: int) -> None:
        side, doubled, odd = self.side(contract.declarer), contract.doubled, tricks - BOOK
        if (over := odd - contract.level) < 0:
            why = f"{count(-over, 'undertrick')} in {contract}"
            above(t, 1 - side, -over * (50 << doubled), why)
        else:
            value = _TRICK_VALUES[contract.strain] << doubled
            below(t, side, odd * value, f"{count(odd, 'odd trick')} at {value}")
            above(t, side, 50 * doubled, f"Making {contract}")
            above(t, side, 50 * doubled * over, count(over, "overtrick"))
        if self.options.honours:
            held = self.honours(t, contract)
            for each in (0, 1):
                if row := honours_of(each, held, contract.trumps):
                    above(t, each, row.points, row.name)
        score_slam(t, side, tricks, 50)
        if is_won(t):
            above(t, side, 250, "Rubber")
