"""Games in which one hand's worth hangs on the others, so that each ending is a whole deal."""

from collections import Counter
from functools import cache

import numpy as np

from brelan.bots.poker.estimate.bits import (
    RANK_BITS,
    RANK_SETS,
    TOP,
    Array,
    bits,
    by_number,
    by_suit,
    rank_bit,
    running,
    shuffles,
)
from brelan.bots.poker.estimate.opponent_model import Prospects, likelihood, sorts
from brelan.bots.poker.estimate.ranges import Field, Rival, Sitting
from brelan.bots.poker.estimate.rankings import high
from brelan.games.poker import beat_your_neighbor as neighbor
from brelan.games.poker import butcher_boy as butcher
from brelan.games.vying.bouillotte import CARRE, FAVORI, RETOURNE, SIMPLE
from brelan.kernel import HAND, Cards
from brelan.kernel.cards import ACE, RANKS, rank
from brelan.mechanics.chips import DEALT_IN
from brelan.mechanics.pots import LIVE

_POINTS = sum((RANK_SETS >> r - 2 & 1) * (11 if r == ACE else min(r, 10)) for r in RANKS)
_BRELAN = 1 << 30
_RESPECT = 0.9
_CALLED = 0.55  # Of Butcher Boy's many rounds, the share that are bet and called.
_DEALS_STUDIED = 15_000  # To learn what each Bouillotte hand is worth.


def _among(chance: Array, rivals: int) -> Prospects:
    """A chance against so many rivals, as it would be against more or fewer."""
    return lambda n: (chance / (chance + (1 - chance) * n / rivals)).reshape(1, 1, -1)


def _rival(ours: Array, theirs: Array, weights: Array, seen: Prospects) -> Rival:
    return Rival(weights / weights.sum(0), seen, (np.sign(ours - theirs)[None, None] + 1) / 2)


def _face_up(sitting: Sitting, seats: list[int], scores: Array, later: list[int]) -> Field:
    """Everyone knows every chance, so bets tell only what sort of player makes them."""
    story, ours = sitting.story, scores[seats.index(sitting.seat)]
    tally = story.tally + Counter((act.seat, act.verb) for act in story.acts)
    best = scores == scores.max(0)
    shares = (best / best.sum(0)).mean(1)
    rivals = {
        seat: _rival(
            ours, scores[n], sorts(tally, seat)[:, None, None], _among(shares[n], len(seats) - 1)
        )
        for n, seat in enumerate(seats)
        if seat != sitting.seat
    }
    return Field(rivals, np.full(len(ours), 1 / len(ours)), 0, later, face_up=True)


def beat_your_neighbor(sitting: Sitting) -> Field:
    """The best full hand wins, whichever order the cards are turned in."""
    t, seats = sitting.t, list(sitting.t[LIVE])
    deals = sitting.afford(0.3 + 0.15 * len(seats), 100, 10_000)
    deck = running(shuffles(sitting.pool, deals, sitting.rng))
    ends = np.cumsum([0, *(len(t[neighbor.PILE[seat]]) for seat in seats)])
    turned = np.array([[bits(t[neighbor.TURNED[seat]])] for seat in seats])
    rounds = min(len(seats) - 1, 2)
    later = [sitting.game.limits[0]] * rounds
    return _face_up(sitting, seats, high(turned + np.diff(deck[:, ends]).T), later)


def butcher_boy(sitting: Sitting) -> Field:
    """A seat scores by how soon one of its ranks runs out."""
    t = sitting.t
    seats = [seat for seat in t.seats(butcher.due(t)) if seat in t[LIVE]]
    owners = {rank(card): n for n, seat in enumerate(seats) for card in t[butcher.HELD[seat]]}
    left = Counter(map(rank, sitting.story.pool))
    for dead in t[butcher.DEAD]:
        del left[rank(dead)]
    deals = sitting.afford(0.2 + 0.15 * len(seats), 100, 10_000)
    # Each card comes at a random moment, and a rank is complete when its last does.
    moments = [sitting.rng.random((number, deals)) for number in left.values()]
    new = [n for n, each in enumerate(left) if each not in owners]
    holders = np.repeat([[owners.get(each, 0)] for each in left], deals, 1)
    if new:
        firsts = np.array([moments[n].min(0) for n in new])
        holders[new] = firsts.argsort(0).argsort(0) % len(seats)
    spare = 1 - np.array([each.max(0) for each in moments])
    scores = np.array([(spare * (holders == n)).max(0) for n in range(len(seats))])
    # Every card before the last brings a round of betting, unless it is the first of its rank.
    dealt = np.array([(each < 1 - scores.max(0)).sum(0) for each in moments])
    rounds = int(_CALLED * (dealt.sum() - np.count_nonzero(dealt[new])) / deals + 0.5)
    return _face_up(sitting, seats, scores, [sitting.game.limits[1]] * rounds)


def points(hands: Array, others: Array | int, retourne: int) -> Array:
    """Bouillotte's scores, by live seat from the eldest and by deal. `others` are folded cards."""
    suits, turned = by_suit(hands), rank_bit(rank(retourne))
    counted = by_suit(hands.sum(0) + others + (1 << retourne))
    scores = np.zeros_like(hands)
    for held, every in zip(suits, counted, strict=True):
        # Of two suits that count the same, the one whose top card is nearer the eldest wins.
        worth = np.take(_POINTS, every) * 8 + 7 - held.argmax(0)
        scores = np.maximum(scores, (worth << RANK_BITS | TOP[1].take(held)) * (held > 0))
    _, twice, thrice, _ = by_number(suits)
    brelan = np.where(thrice, np.where(thrice == turned, CARRE, SIMPLE), FAVORI * (twice == turned))
    return np.where(brelan, brelan * _BRELAN + twice, scores)


@cache
def _worths(pack: Cards, players: int, retourne: int) -> tuple[Array, Array]:
    """Every hand in order, and how often it wins when all stay in."""
    pool = np.array([card for card in pack if card != retourne])
    deck = running(shuffles(pool, _DEALS_STUDIED, np.random.default_rng(0)))
    hands = np.diff(deck[:, : 3 * players + 1 : 3]).T
    scores = points(hands, 0, retourne)
    every, which, times = np.unique(hands.ravel(), return_inverse=True, return_counts=True)
    wins = np.bincount(which, (scores == scores.max(0)).ravel())
    return every, (wins + 1 / players) / (times + 1)


def bouillotte(sitting: Sitting) -> Field:
    """Folded hands count towards the point, so a fold is evidence too."""
    t, story, seats = sitting.t, sitting.story, sitting.t[DEALT_IN]
    # The suits are renamed to make the retourne a club, so that one table serves for all four.
    swap = t[RETOURNE][0] & 48
    retourne, others = t[RETOURNE][0] ^ swap, [seat for seat in seats if seat != sitting.seat]
    deals = sitting.afford(0.2 + 0.4 * len(others), 100, 10_000)
    deck = running(shuffles(sitting.pool ^ swap, deals, sitting.rng))
    hands = {seat: deck[:, 3 * n + 3] - deck[:, 3 * n] for n, seat in enumerate(others)}
    hands[sitting.seat] = np.full(deals, bits(card ^ swap for card in t[HAND[sitting.seat]]))
    folded = sum(hands[seat] for seat in seats if seat not in t[LIVE])
    live = points(np.array([hands[seat] for seat in t[LIVE]]), folded, retourne)
    scores = dict(zip(t[LIVE], live, strict=True))
    every, worths = _worths(sitting.game.pack.cards, len(seats), retourne)
    odds, rivals = np.ones(deals), {}
    for seat in others:
        seen = _among(worths.take(every.searchsorted(hands[seat]), mode="clip"), len(others))
        weights = sorts(story.tally, seat, frenzy=story.frenzy)[:, None, None] * np.ones(deals)
        for act in story.of(seat):
            weights *= likelihood(act, seen, _RESPECT)
        odds *= weights.sum(0)[0]
        if seat in scores:
            rivals[seat] = _rival(scores[sitting.seat], scores[seat], weights, seen)
    return Field(rivals, odds / odds.sum(), _RESPECT)
