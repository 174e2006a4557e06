"""Expert's calls at bridge: the system where it speaks, and sampled deals where it leaves a choice.

A call is tried by finishing the auction as the system would bid it, and estimating the tricks.
"""

from collections.abc import Sequence
from functools import cached_property
from math import prod
from typing import Any

from brelan.bots.advice import Advice
from brelan.bots.bridge.bidding.auction import DOUBLE, INVITES, PASS
from brelan.bots.bridge.bidding.fitting import Picture, Shuffler
from brelan.bots.bridge.bidding.hands import Hand
from brelan.bots.bridge.bidding.making import Making
from brelan.bots.bridge.bidding.reading import CALL_OF, calls_of, move_for, turn_at
from brelan.bots.bridge.bidding.stakes import Stakes, chance_of
from brelan.bots.bridge.bidding.system import Turn
from brelan.bots.bridge.bidding.tricks import Layout
from brelan.bots.tricks.expert.card_play import TrickPlay
from brelan.bots.tricks.steady.card_play import Memory
from brelan.games.whist.parts.contract import BID_NAMES, NO_TRUMP, Contract
from brelan.kernel import HAND, Move, Table, count
from brelan.kernel.cards import HIDDEN, SUIT_NAMES
from brelan.kernel.state import State

_NAMES = (*BID_NAMES, "a pass", "a double", "a redouble")
_GIVE = 2  # The points by which a hand may miss a call and still be worth trying with it.
_FIRST_STIR, _STIR = 10, 2  # Swaps for each unseen card.
# In quick moves.
_RULES_COST, _LAYOUT_COSTS, _SCORING_COSTS = 70, 35, 5


class ReadsAuction(TrickPlay[Any]):
    """Samples in which the unseen hands are such as would have made the calls."""

    _world: State | None = None

    @cached_property
    def turn(self) -> Turn:
        return turn_at(self.view.table)

    @cached_property
    def pictures(self) -> dict[int, Picture]:
        """For each hand that the seat cannot see."""
        t, shown = self.view.table, self.turn.auction.shown
        return {seat: Picture(shown[seat]) for seat in range(4) if HIDDEN in t[HAND[seat]]}

    def fit(self, world: Table[Any]) -> float:
        return prod(p.fit(self.whole_hand(world, seat)) for seat, p in self.pictures.items())

    def sample_world(self) -> State:
        """One sample, stirred on towards `fit`. Fresh ones would seldom suit a tight auction."""
        zones, stir = [HAND[seat] for seat in self.pictures], _STIR
        if self._world is None:
            self._world, stir = (
                self.view.sample(self.rng.getrandbits(64), events=False),
                _FIRST_STIR,
            )
            t, lacks = self._world.table, Memory(self.view).lacks
            t.last_deal = True
            self._shuffler = Shuffler(
                [t[zone] for zone in zones],
                [self.played.get(zone, b"") for zone in zones],
                [lacks[zone] for zone in zones],
                list(self.pictures.values()),
            )
        world = self._world.copy()
        swaps = stir * sum(len(world.table[zone]) for zone in zones)
        self.spent += 2 + swaps // 2
        world.table.values.update(zip(zones, self._shuffler.stir(self.rng, swaps), strict=True))
        return world


class Estimates(TrickPlay[Any]):
    """A search that stops where the play would begin, and estimates the tricks."""

    max_samples = 160

    @cached_property
    def stakes(self) -> Stakes:
        return Stakes(self.view.table, self.seat % 2)

    def worth(self, t: Table[Any]) -> float:
        """Asked only of the table as it stands."""
        return self.stakes.standing

    def estimate(self, layout: Layout, contract: Contract | None, value: int = 0) -> float:
        before = self.stakes.scorings
        worth = self.stakes.expected(layout, contract, value)
        self.spent += 3 + _SCORING_COSTS * (self.stakes.scorings - before)
        return worth

    @property
    def unit(self) -> str:
        return "points gained on the others, by estimated tricks"


def verdict(contract: Contract, call: int, ours: bool, chance: float) -> str:
    """Why a call is good, given how often the contract that it leaves is made."""
    name, often = "their " * (not ours) + BID_NAMES[contract.bid], 5 * round(20 * chance)
    makes = {0: "hardly ever makes", 100: "nearly always makes"}.get(
        often, f"makes about {often}% of the time"
    )
    rest = "no other call is clearly better"
    if call >= PASS:
        rest = f"nothing is clearly better than {_NAMES[call]}"
    return f"In deals that fit the auction {name} {makes}, and {rest}."


class Calling(Estimates, ReadsAuction):
    """One call at a table of four."""

    min_z = 2.0  # Partner trusts the system, so it is left only for a clear gain.

    def advise(self) -> Advice:
        self.hand = Hand(self.view.table[HAND[self.seat]])
        self.rule = self.turn.choose(self.hand)
        self._layouts: list[Layout] = []
        self._after: dict[tuple[Turn, int], Turn] = {}
        advice, steady = self.search(), self.steady()
        if advice.move == steady or CALL_OF[advice.move] in self.choices:
            return advice
        # A call outside the system was only to be rated: it would mislead partner too much.
        moves = sorted(advice.moves, key=lambda rated: rated.move != steady)
        return Advice(tuple(moves), self.reason(steady), advice.unit)

    def steady(self) -> Move:
        return move_for(self.view, self.rule.call)

    @cached_property
    def choices(self) -> list[int]:
        auction = self.turn.auction
        if isinstance(auction, Making):
            return [CALL_OF[move] for move in self.view.legal_moves()]
        if not self.rule.judged:
            return []
        calls = self.turn.near_misses(self.hand, _GIVE)
        if auction.allows(DOUBLE) and auction.level > 1 and self.turn.is_for_penalties():
            calls.append(DOUBLE)
        return calls if auction.forced else [*calls, PASS]

    def candidates(self, steady: Move) -> Sequence[Move]:
        return [move_for(self.view, call) for call in self.choices]

    def sample_world(self) -> State:
        world = super().sample_world()
        cards = [world.table[HAND[seat]] for seat in range(4)]
        self._hands = [Hand(each) for each in cards]
        self._layouts.append(Layout(cards))
        self.spent += _LAYOUT_COSTS
        return world

    def play_out(self, world: State) -> float:
        turn = self._next(self.turn, calls_of(world.table)[-1][1])
        while not turn.auction.is_over:
            self.spent += 2
            turn = self._next(turn, turn.choose(self._hands[turn.auction.seat]).call)
        auction = turn.auction
        value = auction.value if isinstance(auction, Making) else 0
        return self.estimate(self._layouts[-1], auction.contract, value)

    def _next(self, turn: Turn, call: int) -> Turn:
        if (turn, call) not in self._after:
            self.spent += _RULES_COST
            self._after[turn, call] = turn.after(call)
        return self._after[turn, call]

    def reason(self, move: Move) -> str:
        call, auction = CALL_OF[move], self.turn.auction
        contract = auction.contract_after(call)
        if isinstance(auction, Making):
            return self._making_reason(call, contract)
        rule = self.turn.read(call).last
        if contract and self._layouts and self.choices and rule.natural and rule.asks < INVITES:
            chance = sum(chance_of(each, contract) for each in self._layouts) / len(self._layouts)
            return verdict(contract, call, contract.declarer % 2 == self.seat % 2, chance)
        strain = call % 5 if call < PASS and rule.natural else NO_TRUMP
        held = count(self.hand.high, "high-card point")
        if strain != NO_TRUMP:
            held += f" and {count(self.hand.shape[strain], SUIT_NAMES[strain][:-1])}"
        says = self.turn.says(call)
        if call == PASS and says.startswith(("has ", "is ", "sees ")):
            return f"You have {held}, and nothing that the system would bid here."
        return f"You have {held}, and {_NAMES[call]} {says}."

    def _making_reason(self, call: int, contract: Contract | None) -> str:
        if contract is None:
            return "In sampled deals, no choice of yours clearly beats your partner's."
        strain, layouts = contract.strain, self._layouts
        tricks = sum(each.tricks(contract.declarer % 2, strain) for each in layouts) / len(layouts)
        if contract.declarer % 2 != self.seat % 2:
            tricks = 13 - tricks
        how = "at no trump" if strain == NO_TRUMP else f"with {SUIT_NAMES[strain]} as trumps"
        takes = f"Your side should take about {tricks:.1f} tricks {how}"
        if call < PASS:
            low = tricks < 6.5
            return f"{takes}, and " + (
                "nothing else loses less." if low else "nothing else clearly pays more."
            )
        return f"{takes}, so a double " + ("should pay." if call == DOUBLE else "is not worth it.")
