"""Expert's calls and dummy at Build-Up, tried by finishing the auctions and the building."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from brelan.bots.advice import Advice
from brelan.bots.bridge.bidding.auction import DOUBLE, PASS, Terms, bid
from brelan.bots.bridge.bidding.reading import CALL_OF, calls_of, terms_of
from brelan.bots.bridge.bidding.stakes import chance_of
from brelan.bots.bridge.bidding.tricks import Layout
from brelan.bots.bridge.bidding.two_handed import (
    call_alone,
    expected_tricks,
    is_last_auction,
    to_put,
)
from brelan.bots.bridge.expert.calls import Estimates, verdict
from brelan.bots.tricks.expert.card_play import at_least
from brelan.games.whist.build_up import DUMMY
from brelan.games.whist.parts.bridge import IN_PLAY
from brelan.games.whist.parts.contract import BIDS, BOOK, CONTRACT, NO_TRUMP, Contract, MakeCall
from brelan.kernel import HAND, Move, Table
from brelan.kernel.cards import SUITS, suit
from brelan.kernel.state import State

_STRAINS = 2  # How many are tried.
_ZONES = (HAND[0], HAND[1], DUMMY[0], DUMMY[1])


class Building(Estimates):
    min_z = 1.0
    sample_cost = 50
    max_tries = 16

    def advise(self) -> Advice:
        self._layouts: dict[int, list[Layout]] = {}  # By the call that was tried.
        return self.search()

    @cached_property
    def terms(self) -> Terms:
        return terms_of(self.view.table)

    @cached_property
    def his_call(self) -> int | None:
        """His last bid, or the double that stands."""
        t = self.view.table
        if (standing := t[CONTRACT]) and standing.declarer == self.seat and standing.doubled:
            return DOUBLE
        calls = reversed(calls_of(t))
        return next((call for seat, call in calls if seat != self.seat and call < PASS), None)

    def fit(self, world: Table[Any]) -> float:
        """He bid about his best strain, and not far beyond his tricks; or he can beat ours."""
        if self.his_call is None:
            return 1
        tricks, ours = expected_tricks(world, 1 - self.seat)
        if self.his_call == DOUBLE and (standing := world[CONTRACT]):
            return at_least(BOOK + standing.level, ours[standing.strain] + 2, 0.35)
        level, strain = BIDS[self.his_call]
        best = at_least(tricks[strain], max(tricks) - 0.7 - 0.5 * (strain == NO_TRUMP), 0.25)
        return best * at_least(tricks[strain], BOOK + level - 0.8, 0.35)

    def candidates(self, steady: Move) -> Sequence[Move]:
        t, legal = self.view.table, self.view.legal_moves()
        if not isinstance(self.view.ask, MakeCall):
            runs = ([move for move in legal if suit(move.card) == s] for s in SUITS)
            return [min(run, key=lambda move: move.card) for run in runs if run]
        tricks, games = expected_tricks(t, self.seat)[0], self.terms.game[self.seat]
        strains = sorted(range(5), key=lambda s: 0.4 * games[s] - tricks[s])[:_STRAINS]
        standing, wanted = t[CONTRACT], {PASS, DOUBLE}
        for strain in strains:
            cheapest = standing.level + (strain <= standing.strain) if standing else 1
            levels = (cheapest, games[strain], 6, 7) if is_last_auction(t) else (cheapest,)
            wanted |= {bid(n, strain) for n in levels if BOOK + n < tricks[strain] + 2 - (n > 5)}
        return [move for move in legal if CALL_OF[move] in wanted]

    def play_out(self, world: State) -> float:
        t = world.table
        tried = calls_of(t)[-1][1]
        while (ask := world.ask) is not None and not t[IN_PLAY]:
            self.spent += 5
            if isinstance(ask, MakeCall):
                call = call_alone(t, ask.seat, self.terms.game[ask.seat])
                world.apply(next(move for move in world.legal_moves() if CALL_OF[move] == call))
            else:
                card = to_put(t, ask.seat)
                world.apply(next(move for move in world.legal_moves() if move.card == card))
        if t[CONTRACT] is None:
            return self.stakes.standing
        layout = Layout([t[zone] for zone in _ZONES])
        self.spent += 35
        self._layouts.setdefault(tried, []).append(layout)
        return self.estimate(layout, t[CONTRACT])

    def reason(self, move: Move) -> str:
        t = self.view.table
        standing = t[CONTRACT]
        if not isinstance(self.view.ask, MakeCall):
            left = sum(suit(card) == suit(move.card) for card in t[HAND[self.seat]]) - 1
            name, trumps = t.signs(move.card), standing.trumps if standing else None
            if left < 3 and trumps not in (None, suit(move.card)):
                return f"Parting with {name} shortens the suit, so that you can ruff it."
            return f"In sampled deals, your two hands did best with {name} on the dummy."
        call = CALL_OF[move]
        contract = Contract(*BIDS[call], self.seat) if call < PASS else standing
        if contract is None or not (layouts := self._layouts.get(call)):
            return "In sampled deals, no bid is clearly better than a pass."
        chance = sum(chance_of(layout, contract) for layout in layouts) / len(layouts)
        return verdict(contract, call, contract.declarer == self.seat, chance)
