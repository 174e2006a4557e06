"""What each rival may hold, and how that compares with the ways our own hand may end."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec import Struct

from brelan.bots.poker.estimate.betting_history import BettingHistory
from brelan.bots.poker.estimate.bits import Array
from brelan.bots.poker.estimate.opponent_model import Prospects
from brelan.kernel import View
from brelan.mechanics.betting import Vying
from brelan.mechanics.pots import LIVE

_MARKS = 200  # Points at which a spread of scores is measured.


class Sitting:
    """One decision: what is known, and what may be spent on it."""

    def __init__(self, view: View[Vying[Any]], seed: int, effort: int) -> None:
        assert view.seat is not None
        self.view, self.t, self.game, self.seat = view, view.table, view.game, view.seat
        self.rng, self.effort, self.story = (
            np.random.default_rng(seed),
            effort,
            BettingHistory(view),
        )
        self.pool = np.array(self.story.pool)
        self.rivals = [seat for seat in self.t[LIVE] if seat != self.seat]

    def afford(self, each: float, least: int, most: int) -> int:
        """How many of something the effort buys, if one costs so many quick moves."""
        return max(least, min(most, int(self.effort / each)))


class Rival(Struct, frozen=True):
    """A rival's possible hands, against each of our own endings."""

    weights: Array  # By sort of player, hand and ending. They add up to 1 for each ending.
    prospects: Prospects
    beaten: Array  # By way, hand and ending: the chance that ours is the better.
    barred: Array | None = None  # By hand: those that may not open the betting.


class Field(Struct, frozen=True):
    """All that the price of a move depends on, but for the chips."""

    rivals: dict[int, Rival]
    odds: Array  # Of each of our endings.
    respect: float
    later: Sequence[int] = ()  # The limits of the rounds to come.
    face_up: bool = False  # If so, an ending is the whole deal's, and nobody will see it coming.


class Range(Struct, frozen=True):
    """Hands that one seat may hold, each with several ways that it may end."""

    weights: Array  # By sort of player and hand.
    scores: Array  # By way, hand and ending.
    standing: Array  # Likewise: the chance of beating one rival, as the hand's owner sees it.
    barred: Array | None = None

    def beaten_by(self, ours: Array, among: Array | None = None) -> Array:
        """By way, the chance that each of our scores beats this seat, a tie counting half.

        `among` gives each hand's chance of contesting each way; one that does not is beaten.
        """
        shares = self.weights.sum(0) / self.weights.sum() / self.scores.shape[2]
        found = []
        for way, scores in enumerate(self.scores):
            order = scores.argsort(None, kind="stable")
            each = shares if among is None else shares * among[way]
            below = np.append(0, each[order // scores.shape[1]].cumsum())
            ladder = scores.take(order)
            rungs = ladder.searchsorted(ours[way]), ladder.searchsorted(ours[way], "right")
            found.append(1 - below[-1] + (below[rungs[0]] + below[rungs[1]]) / 2)
        return np.array(found).clip(0, 1)

    def against(self, ours: Array, most: int) -> Rival:
        weights, keep = self.weights / self.weights.sum(), np.arange(self.scores.shape[1])
        if len(keep) > most:
            # Evenly through the likely hands, from worst to best.
            order = self.standing[0].sum(1).argsort(kind="stable")
            keep = order[weights.sum(0)[order].cumsum().searchsorted(_midpoints(most))]
            weights = weights[:, keep] / weights[:, keep].sum(0) / most
        gaps = np.sign(ours[:, None, None, :] - self.scores[:, keep, :, None])
        barred = None if self.barred is None else self.barred[keep, None]
        seen = prospects(self.standing[:, keep])
        return Rival(
            weights[:, :, None], lambda n: seen(n)[:, :, None], (gaps.mean(2) + 1) / 2, barred
        )


def _midpoints(number: int) -> Array:
    return (np.arange(number) + 0.5) / number


def prospects(standing: Array) -> Prospects:
    logs, even = np.log(standing), np.full(standing.shape[2], 1 / standing.shape[2])
    return lambda rivals: np.einsum("whe,e->wh", np.exp(logs * rivals), even)


def standings(scores: Sequence[Array], weights: Sequence[Array] | None = None) -> list[Array]:
    """For each seat's scores, the chance of beating a typical one of the other seats."""
    found = [np.empty(each.shape) for each in scores]
    for way in range(len(scores[0])):
        marks = [
            _marks(each[way], None if weights is None else weights[n])
            for n, each in enumerate(scores)
        ]
        grid = np.unique(np.concatenate(marks))
        logs = np.log(
            [
                (each.searchsorted(grid) + each.searchsorted(grid, "right") + 1) / (2 * _MARKS + 2)
                for each in marks
            ]
        )
        others = np.exp((logs.sum(0) - logs) / (len(scores) - 1))
        for n, each in enumerate(scores):
            found[n][way] = others[n].take(grid.searchsorted(each[way]), mode="clip")
    return found


def _marks(scores: Array, weights: Array | None) -> Array:
    if weights is None:
        return np.asarray(np.sort(scores, None)[(_midpoints(_MARKS) * scores.size).astype(int)])
    order = scores.argsort(None, kind="stable")
    below = weights[order // scores.shape[1]].cumsum()
    return np.asarray(scores.take(order[below.searchsorted(_midpoints(_MARKS) * below[-1])]))


def chances(ranges: Sequence[Range], ours: Array) -> Array:
    """The share of the pot that each of our scores takes, if everyone stays to the end."""
    shares: Array = np.prod([each.beaten_by(ours) for each in ranges], 0).mean(0)
    return shares


def field_of(
    sitting: Sitting, ranges: dict[int, Range], ours: Array, respect: float, later: Sequence[int]
) -> Field:
    """Our endings, thinned to a few that stand for the rest, against each rival's range."""
    ours, most = ours.reshape(len(ours), -1), sitting.afford(20, 16, 60)
    ours = ours[:, np.lexsort(ours)]
    firsts = np.flatnonzero(np.append(True, (ours[:, 1:] != ours[:, :-1]).any(0)))
    if len(firsts) <= most:
        ours, odds = ours[:, firsts], np.diff(firsts, append=ours.shape[1]) / ours.shape[1]
    else:
        if len(ours) > 1:
            ours = ours[:, chances(list(ranges.values()), ours).argsort(kind="stable")]
        ours, odds = (
            ours[:, (_midpoints(most) * ours.shape[1]).astype(int)],
            np.full(most, 1 / most),
        )
    hands = sitting.afford(5 * len(ranges), 40, 600)
    rivals = {seat: each.against(ours, hands) for seat, each in ranges.items()}
    return Field(rivals, odds, respect, later)
