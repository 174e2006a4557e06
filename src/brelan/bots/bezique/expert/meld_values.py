"""The expected points that a holding will still score in melds, by binomial odds of the draws.

A *line* is the melds made from the same faces, such as the bezique and its multiples. Lines are
valued independently. They compete for room in the hand, so each is charged a cost for every card
that it holds at every trick, and is followed only for as long as that pays.
"""

from collections.abc import Iterable
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from brelan.bots.bezique.expert.inference import Inference
from brelan.bots.bezique.expert.weights import Weights
from brelan.bots.card_counting import binomial_tail
from brelan.games.bezique.parts.melds import Fresh, Held, Holding, Meld, Repeat
from brelan.kernel import Cards
from brelan.kernel.cards import JOKER

_HORIZONS = (0, 2, 5, 10, 18, 30, 50, 80)  # In draws.
_CHEAP = 0.15  # The slot cost, as a share of the usual, when the hand has room to spare.
_WIN = 60  # The percentage of tricks won by a player who wants them.
_IN_TIME = 0.9  # The share of melds yet to be drawn that will also be declared.
_DELAY, _GREAT_DELAY = 0.12, 0.04  # The share of a small, and a great, meld lost by a trick's wait.


class Line(NamedTuple):
    """Melds from the lowest up, and the faces of each of their parts."""

    melds: tuple[Meld, ...]
    parts: tuple[Cards, ...]
    doubles: bool  # Whether a second set of its cards makes a higher meld.


class Outlook(NamedTuple):
    """A line's points that need no draw, its best meld to declare now, and its value in draws."""

    pending: tuple[int, ...]
    ready: int
    potential: float


class _Supply(NamedTuple):
    """The unseen cards for one part of a line."""

    copies: int
    rate: float  # How many come with each draw.
    percents: list[int]  # The chance that any one has come, at each horizon.


@lru_cache(maxsize=64)
def _lines(melds: tuple[Meld, ...], repeats: bool) -> tuple[list[Line], list[list[int]]]:
    """The lines, and which of them use each card. A meld that cannot repeat is a line alone."""
    grouped: dict[tuple[tuple[Cards, ...], int], list[Meld]] = {}
    for meld in melds:
        # A double of the same level, as at Binochle, is only two singles, and is valued as those.
        line = grouped.setdefault((_faces(meld), 0 if repeats else meld.level), [])
        if repeats or not line:
            line.append(meld)
    doubled = {_faces(meld) for meld in melds if meld.level > 1 and not repeats}
    lines = [
        Line(tuple(line), parts, level == 1 and parts in doubled)
        for (parts, level), line in grouped.items()
    ]
    faces = [b"".join(line.parts) for line in lines]
    return lines, [[n for n, used in enumerate(faces) if card in used] for card in range(JOKER)]


def _faces(meld: Meld) -> tuple[Cards, ...]:
    return tuple([faces for faces, _ in meld.parts])


class MeldValues:
    """The value of every line of a holding, with `draws` to come in time to be melded."""

    def __init__(
        self, holding: Holding, melds: Iterable[Meld], inference: Inference, weights: Weights
    ) -> None:
        self.inference, self.weights = inference, weights
        self.draws = (inference.stock - 1) // 2
        self._repeats = isinstance(holding, Repeat)
        self._horizons = [*(n for n in _HORIZONS if n < self.draws), self.draws]
        self._potentials: dict[object, float] = {}
        self._supplies: dict[Cards, _Supply] = {}
        self.evaluate(holding, melds)

    def after(self, holding: Holding, melds: Iterable[Meld]) -> "MeldValues":
        """The values once something has been declared. The copy shares this one's caches."""
        after = copy(self)
        after.evaluate(holding, melds)
        return after

    def evaluate(self, holding: Holding, melds: Iterable[Meld]) -> None:
        self.holding = holding
        self.lines, self._uses = _lines(tuple(melds), self._repeats)
        held: dict[int, list[Held]] = {}
        for group in holding.groups:
            held.setdefault(group[0].card, []).extend(group)
        self._faces = bytes([one.card for group in holding.groups for one in group])
        self._scored: dict[object, set[Held]] = {}
        for old in holding.ledger:
            self._scored.setdefault(old.meld.parts, set()).update(old.cards)
        self._serving = [self._serve(line, held) for line in self.lines]
        self.outlooks = list(map(self._outlook, self.lines, self._serving))

    def without(self, one: Held) -> list[Outlook]:
        """The outlooks once a card has been played."""
        outlooks = self.outlooks.copy()
        for n in self._uses[one.card]:
            parts = self._serving[n]
            for at, part in enumerate(parts):
                if one in part:
                    left = [*parts[:at], part.copy(), *parts[at + 1 :]]
                    left[at].remove(one)
                    outlooks[n] = self._outlook(self.lines[n], left)
        return outlooks

    def worth(self, outlooks: list[Outlook]) -> tuple[float, float]:
        """The total of some lines' values, and what a chance to declare at once would add."""
        pending = sorted((points for each in outlooks for points in each.pending), reverse=True)
        later = self._queue(pending)
        # A meld that must be broken before it can score again waits a trick longer.
        stuck = sum([self._delay(made[0]) for made, ready, _ in outlooks if made and not ready])
        gain = 0.0
        if ready := max(each.ready for each in outlooks):
            pending.remove(ready)
            gain = ready + self._queue(pending) - later
        return later - stuck + sum(each.potential for each in outlooks), gain

    def _queue(self, pending: list[int]) -> float:
        """The expected points of some made melds, each of which must wait for a trick won."""
        net = (max(0.0, points - n * self._delay(points)) for n, points in enumerate(pending, 1))
        return sum(binomial_tail(n, self.draws, _WIN)[0] * left for n, left in enumerate(net, 1))

    def _delay(self, points: int) -> float:
        return max(min(_DELAY * points, self.weights.delay), _GREAT_DELAY * points)

    def _serve(self, line: Line, held: dict[int, list[Held]]) -> list[list[Held]]:
        """For each part of a line, the held cards that may still score in it."""
        used, top = self.holding.used, line.melds[-1]
        too_high = top.level + self._repeats
        parts = ([one for card in faces for one in held.get(card, ())] for faces in line.parts)
        return [[c for c in part if not c.copy or used(c, top.kind) < too_high] for part in parts]

    def _outlook(self, line: Line, parts: list[list[Held]]) -> Outlook:
        if self._repeats:
            return self._repeating(line, parts)
        (meld,), held = line.melds, tuple(map(len, parts))
        sets = min(have // number for have, (_, number) in zip(held, meld.parts, strict=True))
        if sets:
            cards = [one for part in parts for one in part]
            fresh = isinstance(self.holding, Fresh)
            if all(one.copy and (fresh or self.holding.used(one, meld.kind)) for one in cards):
                # Every card is held, but the meld cannot score without a new one.
                return Outlook((), 0, self._potential((meld,), line, (held[0] - 1, *held[1:])) / 2)
            held = tuple([have - sets * meld.parts[0][1] for have in held])
            if line.doubles and min(map(self._faces.count, b"".join(line.parts))) > 1:
                sets -= 1  # The last set goes to the double, which it would spoil by scoring alone.
        potential = self._potential((meld,), line, held) if any(held) else 0.0
        return Outlook((meld.points,) * sets, meld.points * bool(sets), potential)

    def _repeating(self, line: Line, parts: list[list[Held]]) -> Outlook:
        """Climb to the highest meld that the cards make; then each spare card scores it again."""
        melds, held, done, fresh = line.melds, tuple(map(len, parts)), 0, True
        for floor in range(len(melds) - 1, -1, -1):
            wanted = melds[floor].parts
            if (used := self._scored.get(wanted)) is None:
                continue
            scored = [len(used.intersection(part)) for part in parts]
            if any(scored):
                melds, number = melds[floor:], wanted[0][1]
                if min(scored) >= number:
                    done = 1 + sum(scored) - number * len(parts)
                    fresh = all(a - b >= number for a, b in zip(held, scored, strict=True))
                break
        made = [meld for meld in melds if meld.parts[0][1] <= min(held)]
        pending, ready = [meld.points for meld in made], 0
        if made:
            pending += [made[-1].points] * (sum(held) - made[-1].parts[0][1] * len(parts))
            pending = pending[done:] if len(made) == 1 else pending[bool(done) :]
            remarries = (made[0].kind, made[0].level) == ("marriage", 1)
            ready = pending[-1] if pending and (fresh or remarries or len(made) > 1) else 0
        return Outlook(tuple(pending), ready, self._potential(melds, line, held))

    def _potential(self, melds: tuple[Meld, ...], line: Line, held: tuple[int, ...]) -> float:
        """What draws should add to a line, less its slot cost, at the best horizon."""
        key = melds[0].points, melds[0].parts, held
        if (potential := self._potentials.get(key)) is None:
            supplies = list(map(self._supply, line.parts))
            potential = self._potentials[key] = self._best_gain(melds, held, supplies)
        return potential

    def _supply(self, faces: Cards) -> _Supply:
        if (supply := self._supplies.get(faces)) is None:
            unseen, in_stock = self.inference.unseen, self.inference.in_stock
            left = [card for card in faces if card in in_stock]
            copies = sum([unseen[card] for card in left])
            rate = sum([unseen[card] * in_stock[card] for card in left]) / self.inference.stock
            percents = [round(100 * rate * draws / (copies or 1)) for draws in self._horizons]
            supply = self._supplies[faces] = _Supply(copies, rate, percents)
        return supply

    def _best_gain(
        self, melds: tuple[Meld, ...], held: tuple[int, ...], supplies: list[_Supply]
    ) -> float:
        scores = self._scores(melds, held, supplies)
        if scores[-1] <= scores[0]:
            return 0.0
        room, cards = melds[-1].parts[0][1] * len(held) - 0.5, sum(held)
        rate = sum([supply.rate for supply in supplies])
        share, slot_cost = _IN_TIME * self.weights.multiplier(melds[0]), self.weights.slot_cost / 2
        before, taken, cost = 0, 0.0, 0.0
        low = usual = high = 0.0  # Averaged over three slot costs, since that cost varies.
        for draws, points in zip(self._horizons, scores, strict=True):
            later = min(room, cards + rate * draws)
            if not self._repeats:
                later *= 1 - points / melds[0].points  # Once it is made, its cards are free.
            cost += (taken + later) * (draws - before) * slot_cost
            before, taken, gain = draws, later, share * (points - scores[0])
            if (net := gain - _CHEAP * cost) > low:
                low, usual, high = (net, max(usual, gain - cost), max(high, gain - 2 * cost))
        return (low + usual + high) / 3

    def _scores(
        self, melds: tuple[Meld, ...], held: tuple[int, ...], supplies: list[_Supply]
    ) -> list[float]:
        """The expected total that a line's cards could score, at each horizon."""
        totals, below = [0.0] * len(self._horizons), 0
        for meld in melds:
            number = meld.parts[0][1]
            parts = [
                (number - have, copies, percents)
                for have, (copies, _, percents) in zip(held, supplies, strict=True)
            ]
            if any(wanted > copies for wanted, copies, _ in parts):
                break
            # Spare cards repeat only the highest meld made, so the one below gives them up.
            once = meld.points - below * len(held)
            again, below = (meld.points - below) * self._repeats, meld.points
            for n in range(len(totals)):
                chance, spare = 1.0, 0.0
                for wanted, copies, percents in parts:
                    enough, over = binomial_tail(wanted, copies, percents[n])
                    chance, spare = chance * enough, spare * enough + chance * over
                totals[n] += once * chance + again * spare
        return totals
