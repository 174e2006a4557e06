"""The betting as one seat witnessed it: who did what, at what price, with which cards on show."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice
from typing import Any

from msgspec import Struct

from brelan.games.poker.bet_or_drop import BetOrDrop
from brelan.games.poker.bobtail_opener import BobtailOpener
from brelan.games.poker.parts.stud import HOLE
from brelan.kernel import POT, STOCK, Cards, Table, View, Zone
from brelan.kernel.cards import HIDDEN
from brelan.kernel.events import Acted, Event, Moved, Paid, Said, Shuffled
from brelan.mechanics.betting import Vying
from brelan.mechanics.chips import DEALT_IN
from brelan.mechanics.dealing import MUCK, THROWN
from brelan.mechanics.pots import BET

MEMORY = 3000  # Events, which is some twenty deals.
_VERBS = {"Check": "check", "Call": "call", "Fold": "fold", "Bet": "bet", "Raise": "raise"}


class Spot(Struct, frozen=True):
    """What a player faces when it is his turn."""

    rivals: float
    bets: int  # In this round so far, counting a blind.
    blind: bool
    cost: int  # To stay in.
    pot: float  # As it would be if everyone paid that.
    may_raise: bool
    staked: bool  # He has put chips in already, in this round.


class Act(Struct, frozen=True):
    seat: int
    verb: str  # A bet is a "call" where there is no checking, being the only way to stay in.
    spot: Spot
    round: int
    cards: Mapping[Zone, Cards]


class BettingHistory:
    """This deal's `acts`, the `pool` of cards not seen in it, and each seat's `tally` of verbs."""

    def __init__(self, view: View[Vying[Any]]) -> None:
        events = view.deal_events()
        self.acts = _Reader(view.table, events).acts
        self.frenzy = self._is_frenzy(view)
        self.pool = sorted(view.out_of_sight().keys() - _gone(events))
        self.tally: Counter[tuple[int, str]] = Counter()  # In earlier deals.
        verb = None
        for event in islice(reversed(view.events), len(events), len(events) + MEMORY):
            if type(event) is Said:
                verb = "stand" if event.call == "I stand pat" else _verb(event)
            elif verb and type(event) is Acted:
                self.tally[event.seat, verb] += 1
                verb = None

    def _is_frenzy(self, view: View[Vying[Any]]) -> bool:
        """Whether three rivals or more have bet or raised, and none has let a chance go by."""
        chances = [act for act in self.acts if act.seat != view.seat and act.spot.may_raise]
        if isinstance(view.game, BobtailOpener):  # Whoever checked may have lacked openers.
            chances = [act for act in chances if act.round or act.verb != "check"]
        return len({act.seat for act in chances}) > 2 and all(
            act.verb in ("bet", "raise") or (act.verb == "call" and not act.spot.bets)
            for act in chances
        )

    def of(self, seat: int) -> list[Act]:
        return [act for act in self.acts if act.seat == seat]


class _Reader:
    """Follows the chips and cards through a deal's events. Others' moves show only as calls."""

    def __init__(self, t: Table[Vying[Any]], events: list[Event]) -> None:
        self.acts: list[Act] = []
        self._game, self._live = t.game, len(t[DEALT_IN])
        self._stakes = [BET[seat] for seat in t.seats(0)]
        self._cards: dict[Zone, Cards] = {}
        self._chips = Counter({POT: t[POT]})
        for paid in (event for event in events if type(event) is Paid):
            # Back to what a deal that was passed out left in the pot.
            self._chips[POT] -= paid.amount * ((paid.target is POT) - (paid.source is POT))
        self._round, self._raises, self._blind, self._begun = 0, 0, False, False
        turn: tuple[int, list[int]] | None = None
        for event in events:
            if type(event) is Paid:
                self._pay(event)
            elif type(event) is Moved:
                self._move(event)
            elif type(event) is Acted:
                turn = event.seat, [self._chips[stake] for stake in self._stakes]
            elif type(event) is Said and turn:
                if verb := _verb(event):
                    self._act(verb, event.call, *turn)
                turn = None

    def _end_round(self) -> None:
        self._round, self._raises, self._begun = self._round + self._begun, 0, False

    def _pay(self, paid: Paid) -> None:
        self._chips[paid.source] -= paid.amount
        self._chips[paid.target] += paid.amount
        if paid.target is POT:
            self._end_round()

    def _move(self, moved: Moved) -> None:
        source, target, left = moved.source, moved.target, self._cards.get(moved.source, b"")
        left = left[len(moved.cards) :] if HIDDEN in left else left.translate(None, moved.cards)
        self._cards = self._cards | {
            source: left,
            target: self._cards.get(target, b"") + moved.cards,
        }
        if target is not MUCK and not any(self._chips[stake] for stake in self._stakes):
            self._end_round()  # One in which everybody checked.
        if source.name == HOLE.name and target.name == THROWN.name:
            # A hole card is twisted, so the bets that were made on it tell nothing now.
            self.acts = [act for act in self.acts if act.seat != source.owner]

    def _act(self, verb: str, words: str, seat: int, before: list[int]) -> None:
        price, after, raising = max(before), self._chips[BET[seat]], verb in ("bet", "raise")
        self._blind = self._blind if self._begun else price > 0
        if verb == "bet" and not self._may_check():
            verb, after = "call", int(words.split()[-1])  # A bet is called out before it is paid.
        price, bets = after if verb == "call" else price, self._raises + self._blind
        cost, pot = price - before[seat], self._chips[POT] + self._live * price
        # An all-in for less than a full raise leaves room for one more.
        may_raise = raising or bets <= self._game.options.max_raises
        spot = Spot(self._live - 1, bets, self._blind, cost, pot, may_raise, before[seat] > 0)
        self.acts.append(Act(seat, verb, spot, self._round, self._cards))
        self._raises += raising
        self._live -= verb == "fold"
        self._begun = True

    def _may_check(self) -> bool:
        if self._round:
            return getattr(self._game.options, "check_after_draw", True)
        return not isinstance(self._game, BetOrDrop)


def _verb(said: Said) -> str | None:
    return _VERBS.get(said.call.partition(" ")[0])


def _gone(events: list[Event]) -> set[int]:
    """Cards that were seen, and have not been shuffled back since."""
    seen: set[int] = set()
    for event in events:
        if type(event) is Moved:
            seen.update(event.cards)
        elif type(event) is Shuffled and event.zone is STOCK:
            seen.clear()
    return seen
