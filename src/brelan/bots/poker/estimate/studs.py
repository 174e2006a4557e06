"""Ranges in the games where cards are only ever added to a hand: stud, and one-round games."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from msgspec import Struct

from brelan.bots.poker.estimate.bits import (
    SIZE,
    TOP,
    Array,
    bits,
    by_number,
    by_suit,
    of_ranks,
    rank_bit,
    running,
    shuffles,
)
from brelan.bots.poker.estimate.opponent_model import likelihood, sorts
from brelan.bots.poker.estimate.ranges import Field, Range, Sitting, field_of, prospects, standings
from brelan.bots.poker.estimate.rankings import rankings
from brelan.games.poker.bank_night import BankNight, Twist
from brelan.games.poker.baseball import COMMON, Baseball, BuyCard, PayForThree
from brelan.games.poker.bedsprings import COLUMNS, TURNED, Bedsprings
from brelan.games.poker.bimbo import HOLE_B, UP_B, Assign, Bimbo
from brelan.games.poker.blind_stud import BlindStud
from brelan.games.poker.parts.stud import HOLE, UP, Stud
from brelan.kernel import HAND, Cards, Zone
from brelan.kernel.cards import KING, TEN
from brelan.mechanics.pots import LIVE

Lying: TypeAlias = Callable[[Zone], Cards]
"""The cards in each zone, now or at some earlier moment."""

_BATCH = 8000  # Hands ranked at once: enough to pay for the calls, and few enough for the cache.
_TOO_HIGH = sum(map(rank_bit, range(TEN, KING + 1)))  # For a low hand.


class Part(Struct, frozen=True):
    """One hand of a seat's. Its hidden cards are those from `first` to `last` of a shuffle."""

    known: int
    first: int
    last: int
    to_come: int


class Holding(Struct, frozen=True):
    parts: tuple[Part, ...]  # The best of them counts.
    twists: int = 0


def twisted(hands: Array, new: Array) -> Array:
    """After the usual twist: half of a small pair goes, or the court card that spoils a low."""
    once, twice, thrice, _ = by_number(by_suit(hands))
    small = twice * ((twice < rank_bit(9)) & (SIZE.take(twice) == 1) & (thrice == 0))
    spare: Array = hands & of_ranks(np.where(twice, small, TOP[1].take(once & _TOO_HIGH)))
    return np.where(spare, hands - (spare & -spare) + new, hands)


class Studs:
    """Each shuffle of the unseen cards gives every seat one possible hand, and some endings."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, t, game = sitting, sitting.t, sitting.game
        self._ways, self.later = rankings(game), self._later()
        closed = isinstance(game, BlindStud | Bedsprings)
        self.respect = 0.5 if closed else 0.3 if isinstance(game, Stud) else 0.9
        self._now = self._stage(t.__getitem__)
        acts = [act for act in sitting.story.acts if act.seat in sitting.rivals]
        rounds = {act.round: act.cards for act in acts}
        self._stages = {
            n: self._stage(defaultdict(bytes, rounds[n]).__getitem__)
            for n in list(rounds)[-sitting.afford(200, 1, 5) :]
        }
        every = {each for stage in (self._now, *self._stages.values()) for each in stage}
        self._endings = sitting.afford(400, 10, 30)
        work = sum(
            len(each.parts) * (1 + each.twists / 2) * self._endings_of(each) for each in every
        )
        dear = 0.035 * work * len(self._ways) + 0.15 + 0.02 * len(acts) + 0.04 * len(self._now)
        rows, pool = sitting.afford(dear, 24, 8000), len(sitting.pool)
        self._hidden = max(part.last for each in self._now for part in each.parts)
        self._deck = running(shuffles(sitting.pool, rows - rows % pool or rows, sitting.rng))
        self._scores = dict(zip(every, self.scores([*map(self.hands, every)]), strict=True))

    def _later(self) -> list[int]:
        """The limits of the rounds that have yet to begin."""
        t, game = self.sitting.t, self.sitting.game
        if isinstance(game, Bedsprings):
            rounds = [2 - len(t[TURNED[column]]) for column in COLUMNS]
            rounds = [min(left, 1) for left in rounds] if game.options.turn == "column" else rounds
            return [game.limits[n > 1] for n in COLUMNS for _ in range(rounds[n])]
        if not isinstance(game, Stud):
            return []
        streets = game.streets()
        left = sum(step in game.street_steps for step in t.agenda)
        left += isinstance(self.sitting.view.ask, Assign | BuyCard | PayForThree)  # In mid-street.
        limits = [game.limits[street.limit] for street in streets[max(len(streets) - left, 0) :]]
        return limits + [game.limits[1]] * self._twist_rounds()

    def _twist_rounds(self) -> int:
        t, game = self.sitting.t, self.sitting.game
        return t.agenda.count(game.replace_cards) if isinstance(game, BankNight) else 0

    def _stage(self, lying: Lying) -> tuple[Holding, ...]:
        return tuple(self.holding(seat, lying) for seat in self.sitting.t[LIVE])

    def holding(self, seat: int, lying: Lying, *, own: bool = False) -> Holding:
        """A seat's cards as the table sees them, or else as their owner does."""
        t, game = self.sitting.t, self.sitting.game

        def part(down: Cards, up: Cards, size: int, first: int = 0) -> Part:
            to_come = max(size - len(down) - len(up), 0)
            if own:
                return Part(bits(down + up), 0, 0, to_come)
            return Part(bits(up), first, first + len(down), to_come)

        if isinstance(game, Bedsprings):
            columns = [lying(TURNED[column]) for column in COLUMNS]
            if game.options.use == "any":
                return Holding((part(lying(HAND[seat]), b"".join(columns), 15),))
            return Holding(tuple(part(lying(HAND[seat]), column, 7) for column in columns))
        if not isinstance(game, Stud):
            return Holding((part(lying(HAND[seat]), b"", game.hand_size),))
        zones = [zone for street in game.streets() for zone in street.cards]
        if isinstance(game, BlindStud):
            return Holding((part(lying(HAND[seat]), b"", len(zones)),))
        down, up, size = lying(HOLE[seat]), lying(UP[seat]) + lying(COMMON), len(zones)
        if isinstance(game, Baseball):  # Fours may have brought extra cards.
            last_down = zones[-1] is HOLE and game.street_steps[-1] in t.agenda
            ups = max(zones.count(UP) - len(t[UP[seat]] + t[COMMON]), 0)
            size = len(game.cards_of(t, seat)) + ups + last_down
        if isinstance(game, Bimbo):
            return Holding((part(down, up, 5), part(lying(HOLE_B[seat]), lying(UP_B[seat]), 5, 1)))
        to_twist = [step.seat for step in t.agenda if isinstance(step, Twist)]
        twists = self._twist_rounds() - (bool(to_twist) and seat not in to_twist)
        return Holding((part(down, up, size),), min(twists, 2))

    def _endings_of(self, holding: Holding) -> int:
        changes = holding.twists or any(part.to_come for part in holding.parts)
        return self._endings if changes else 1

    def hands(self, holding: Holding) -> Array:
        """By part, shuffle and ending, the cards that a holding comes to."""
        deck, endings = self._deck, self._endings_of(holding)
        wanted = holding.twists + sum(part.to_come for part in holding.parts)
        if not wanted and not any(part.last for part in holding.parts):
            deck = deck[:1]
        # At a full table the hidden cards are most of the pool, so the two may have to overlap.
        start = max(min(self._hidden, deck.shape[1] - 1 - wanted), 0)
        room = max(deck.shape[1] - start - wanted, 1)
        at, found = start + np.arange(endings) * room // endings, []
        for part in holding.parts:
            held = part.known + deck[:, part.last, None] - deck[:, part.first, None]
            found.append(held | deck.take(at + part.to_come, 1, mode="clip") - deck[:, at])
            at = np.minimum(at + part.to_come, deck.shape[1] - 1)
        for n in range(holding.twists):
            new = deck.take(at + n + 1, 1, mode="clip") - deck.take(at + n, 1, mode="clip")
            found[0] = twisted(found[0], new)
        return np.array(found)

    def scores(self, hands: Sequence[Array]) -> list[Array]:
        """For each holding's hands: by way, shuffle and ending, the score of the best part."""
        every = np.concatenate(hands, None)
        batches = [every[n : n + _BATCH] for n in range(0, len(every), _BATCH)]
        scores = np.array([np.concatenate([*map(way, batches)]) for way in self._ways])
        apart = np.split(scores, np.cumsum([each.size for each in hands[:-1]], dtype=int), 1)
        return [a.reshape(-1, *h.shape).max(1) for a, h in zip(apart, hands, strict=True)]

    def ranges(self) -> dict[int, Range]:
        sitting, live = self.sitting, self.sitting.t[LIVE]
        stages = {self._now, *self._stages.values()}
        seen = {stage: self._standings(stage) for stage in stages}
        found = {}
        for seat in sitting.rivals:
            n = live.index(seat)
            likely = sorts(sitting.story.tally, seat, frenzy=sitting.story.frenzy)
            weights = np.outer(likely, np.ones(len(self._deck)))
            for act in sitting.story.of(seat):
                if stage := self._stages.get(act.round):
                    weights *= likelihood(act, prospects(seen[stage][n]), self.respect)
            found[seat] = Range(weights, self._scores[self._now[n]], seen[self._now][n])
        return found

    def _standings(self, stage: Sequence[Holding]) -> list[Array]:
        if len(set(stage)) == 1:  # Nothing is on show, so all the seats look alike.
            return standings([self._scores[stage[0]]] * 2)[:1] * len(stage)
        return standings([self._scores[each] for each in stage])

    def own(self) -> Holding:
        return self.holding(self.sitting.seat, self.sitting.t.__getitem__, own=True)

    def field(self) -> Field:
        (ours,) = self.scores([self.hands(self.own())])
        return field_of(self.sitting, self.ranges(), ours, self.respect, self.later)
