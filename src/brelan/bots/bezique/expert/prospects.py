"""What a holding can still expect from melds.

A *line* is the melds made from the same faces, such as the bezique and its multiples. Each line is
reckoned apart. They compete for room in the hand, so each pays a *rent* for every card that it
holds at every trick, and is followed only for as long as that pays.
"""

from collections.abc import Iterable
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from brelan.bots.bezique.expert.reading import Reading
from brelan.bots.bezique.expert.scales import Scale
from brelan.bots.drawing_odds import odds
from brelan.games.bezique.parts.melds import Fresh, Held, Holding, Meld, Repeat
from brelan.kernel import Cards
from brelan.kernel.cards import JOKER

_HORIZONS = (0, 2, 5, 10, 18, 30, 50, 80)  # In draws.
_CHEAP = 0.15  # The rent, as a share of the usual, when the hand has room to spare.
_WIN = 60  # The percentage of tricks won by a player who wants them.
_IN_TIME = 0.9  # The share of melds yet to be drawn that will also be declared.
_DELAY, _GREAT_DELAY = 0.12, 0.04  # What waiting a trick risks, of a small meld and a great one.


class Line(NamedTuple):
    """Melds from the lowest up, and the faces of each of their parts."""

    melds: tuple[Meld, ...]
    parts: tuple[Cards, ...]
    doubles: bool  # Whether a second set of its cards makes a higher meld.


class Outlook(NamedTuple):
    """What a line holds: points that need no draw, the best that can be declared now, and hopes."""

    pending: tuple[int, ...]
    ready: int
    hopes: float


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
        # Of one level, as at Binochle, a double is only two singles, and is reckoned as those.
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


class Prospects:
    """A holding's outlook in every line, with `draws` to come that are in time to be melded."""

    def __init__(
        self, holding: Holding, melds: Iterable[Meld], reading: Reading, stock: int, scale: Scale
    ) -> None:
        self.reading, self.stock, self.scale = reading, stock, scale
        self.draws = (stock - 1) // 2
        self._repeats = isinstance(holding, Repeat)
        self._horizons = [*(n for n in _HORIZONS if n < self.draws), self.draws]
        self._hopes: dict[object, float] = {}
        self._supplies: dict[Cards, _Supply] = {}
        self._take_up(holding, melds)

    def after(self, holding: Holding, melds: Iterable[Meld]) -> "Prospects":
        """The prospects once something has been declared. They share the sums already done."""
        after = copy(self)
        after._take_up(holding, melds)
        return after

    def _take_up(self, holding: Holding, melds: Iterable[Meld]) -> None:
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
        """What some outlooks come to; and how much more, given a chance to declare at once."""
        pending = sorted((points for each in outlooks for points in each.pending), reverse=True)
        later = self._queue(pending)
        # A meld that must be broken before it can score again waits a trick longer.
        stuck = sum(
            [self._delay(waiting[0]) for waiting, ready, _ in outlooks if waiting and not ready]
        )
        gain = 0.0
        if ready := max(each.ready for each in outlooks):
            pending.remove(ready)
            gain = ready + self._queue(pending) - later
        return later - stuck + sum(each.hopes for each in outlooks), gain

    def _queue(self, pending: list[int]) -> float:
        """Each meld needs a trick of its own, and takes up room until it has had one."""
        return sum(
            odds(place, self.draws, _WIN)[0] * max(0.0, points - place * self._delay(points))
            for place, points in enumerate(pending, 1)
        )

    def _delay(self, points: int) -> float:
        return max(min(_DELAY * points, self.scale.delay), _GREAT_DELAY * points)

    def _serve(self, line: Line, held: dict[int, list[Held]]) -> list[list[Held]]:
        """For each part of a line, the cards whose past leaves them some use in it."""
        holding, top = self.holding, line.melds[-1]
        too_high = top.level + self._repeats
        return [
            [
                one
                for card in faces
                for one in held.get(card, ())
                if not (one.copy and holding.used(one, top.kind) >= too_high)
            ]
            for faces in line.parts
        ]

    def _outlook(self, line: Line, parts: list[list[Held]]) -> Outlook:
        if self._repeats:
            return self._repeating(line, parts)
        (meld,), held = line.melds, tuple(map(len, parts))
        sets = min(have // number for have, (_, number) in zip(held, meld.parts, strict=True))
        if sets:
            cards = [one for part in parts for one in part]
            fresh = isinstance(self.holding, Fresh)
            if all(one.copy and (fresh or self.holding.used(one, meld.kind)) for one in cards):
                # It is all here, but wants a new card.
                return Outlook((), 0, self._hope((meld,), line, (held[0] - 1, *held[1:])) / 2)
            held = tuple([have - sets * meld.parts[0][1] for have in held])
            if line.doubles and min(map(self._faces.count, b"".join(line.parts))) > 1:
                sets -= 1  # The last set goes to the double, which it would spoil by scoring alone.
        hopes = self._hope((meld,), line, held) if any(held) else 0.0
        return Outlook((meld.points,) * sets, meld.points * bool(sets), hopes)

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
        return Outlook(tuple(pending), ready, self._hope(melds, line, held))

    def _hope(self, melds: tuple[Meld, ...], line: Line, held: tuple[int, ...]) -> float:
        """What drawing should add to a line, less the rent, if it is followed for the best time."""
        key = melds[0].points, melds[0].parts, held
        if (hope := self._hopes.get(key)) is None:
            hope = self._hopes[key] = self._following(
                melds, held, list(map(self._supply, line.parts))
            )
        return hope

    def _supply(self, faces: Cards) -> _Supply:
        if (supply := self._supplies.get(faces)) is None:
            unseen, in_stock = self.reading.unseen, self.reading.in_stock
            left = [card for card in faces if card in in_stock]
            copies = sum([unseen[card] for card in left])
            rate = sum([unseen[card] * in_stock[card] for card in left]) / self.stock
            percents = [round(100 * rate * draws / (copies or 1)) for draws in self._horizons]
            supply = self._supplies[faces] = _Supply(copies, rate, percents)
        return supply

    def _following(
        self, melds: tuple[Meld, ...], held: tuple[int, ...], supplies: list[_Supply]
    ) -> float:
        scores = self._scores(melds, held, supplies)
        if scores[-1] <= scores[0]:
            return 0.0
        room, cards = melds[-1].parts[0][1] * len(held) - 0.5, sum(held)
        rate = sum([supply.rate for supply in supplies])
        share, rent = _IN_TIME * self.scale.liking(melds[0]), self.scale.rent / 2
        before, taken, rented = 0, 0.0, 0.0
        cheap = usual = dear = 0.0  # Room will not always cost the same.
        for draws, points in zip(self._horizons, scores, strict=True):
            later = min(room, cards + rate * draws)
            if not self._repeats:
                later *= 1 - points / melds[0].points  # Once it is made, its cards are free.
            rented += (taken + later) * (draws - before) * rent
            before, taken, gain = draws, later, share * (points - scores[0])
            if (net := gain - _CHEAP * rented) > cheap:
                cheap, usual, dear = net, max(usual, gain - rented), max(dear, gain - 2 * rented)
        return (cheap + usual + dear) / 3

    def _scores(
        self, melds: tuple[Meld, ...], held: tuple[int, ...], supplies: list[_Supply]
    ) -> list[float]:
        """The mean of all that a line's cards could score, at each horizon."""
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
                    enough, over = odds(wanted, copies, percents[n])
                    chance, spare = chance * enough, spare * enough + chance * over
                totals[n] += once * chance + again * spare
        return totals
