"""Ranges in draw poker, where the number of cards that a player takes says most of all."""

import numpy as np

from brelan.bots.poker.estimate.bits import (
    RANK_BITS,
    SIZE,
    TOP,
    Array,
    by_number,
    by_suit,
    of_ranks,
    rank_bit,
    running,
    shuffles,
)
from brelan.bots.poker.estimate.opponent_model import likelihood, sorts
from brelan.bots.poker.estimate.ranges import Field, Range, Sitting, field_of, prospects, standings
from brelan.bots.poker.estimate.rankings import KIND, bobtails, high, rankings
from brelan.games.poker.best_flush import BestFlush
from brelan.games.poker.bobtail_opener import BobtailOpener
from brelan.games.poker.parts.draw import DREW
from brelan.kernel import HAND
from brelan.kernel.cards import ACE, JACK
from brelan.mechanics.betting import OPENER
from brelan.mechanics.poker_hands import PAIR, STRAIGHT
from brelan.mechanics.pots import LIVE

RESPECT = 0.9  # The betting is all there is to go on.
_BOBTAIL = 0.72  # It is played like a middling pair.
_KICKER = 0.12  # How often a player keeps one card more than the usual draw would.
_ODD_DRAW = 0.001  # And how often he draws any other number, as when he stands pat on nothing.
_SUSPICION = 4  # Pat hands are rare, so each that he has claimed lately multiplies that.


def _pair_of(rank: int) -> int:
    return PAIR * KIND | rank_bit(rank) << RANK_BITS


class Hands:
    """Five-card hands, with the order in which their owners would keep the cards."""

    def __init__(self, cards: Array, *, flushes_only: bool, most: int) -> None:
        self.held = held = (1 << cards).sum(1)
        suits = by_suit(held)
        self.score, self.bobtail = high(held), np.zeros(len(held), bool)
        if flushes_only:
            best = np.array([SIZE.take(suit) << RANK_BITS | suit for suit in suits]).argmax(0)
            keep = held & 0x7FFF << 16 * best
        else:
            once, twice, _, _ = by_number(suits)
            flushes, run = bobtails(suits)
            flush = sum(each << 2 + 16 * suit for suit, each in enumerate(flushes))
            doubled = held & of_ranks(twice & run)
            four = np.where(flush, flush, held & of_ranks(run) ^ doubled & -doubled)
            tops = np.where(once & rank_bit(ACE), rank_bit(ACE), TOP[2].take(once))
            keep = held & of_ranks(np.where(twice, twice, tops))
            self.bobtail = four > 0
            keep = np.where(self.bobtail & (self.score < _pair_of(JACK)), four, keep)
            keep = np.where(self.score >= STRAIGHT * KIND, held, keep)
        self.usual = np.minimum(5 - np.bitwise_count(keep).astype(int), most)
        order = np.sort((keep[:, None] >> cards & 1) << 10 | (cards & 15) << 6 | cards)
        self._kept = running(order[:, ::-1] & 63)

    def keeping(self, draws: Array) -> Array:
        kept: Array = self._kept[np.arange(len(self._kept)), 5 - draws]
        return kept


class Draws:
    """Every seat may hold any of the same hands, each with its own cards to draw."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, t, game = sitting, sitting.t, sitting.game
        (self.ranking,) = rankings(game)
        self._closing = game.closing_round not in t.agenda  # type: ignore[attr-defined]
        self.later = [] if self._closing else [game.limits[1]]
        dear = 0.3 + 0.1 * len(t[LIVE]) + 0.015 * len(sitting.story.acts)
        rows = shuffles(sitting.pool, sitting.afford(dear, 200, 20_000), sitting.rng)
        self._hands, self._stock = self.read(rows[:, :5]), running(rows[:, 5:10])
        dealt = self.ranking(self._hands.held)[None, :, None]
        floor = (_BOBTAIL if game.options.max_draw else 0) * self._hands.bobtail[:, None]
        self._standing = np.maximum(standings([dealt, dealt])[0], floor)
        self._barred = None
        if isinstance(game, BobtailOpener):
            self._barred = ~self._hands.bobtail & (self._hands.score < _pair_of(game.least_pair))

    def read(self, cards: Array) -> Hands:
        game = self.sitting.game
        return Hands(cards, flushes_only=isinstance(game, BestFlush), most=game.options.max_draw)

    def _before_the_draw(self, seat: int) -> Array:
        story, seen = self.sitting.story, prospects(self._standing)
        likely = sorts(story.tally, seat, frenzy=story.frenzy and seat != self.sitting.seat)
        weights = np.outer(likely, np.ones(len(self._stock)))
        for act in story.of(seat):
            if not act.round:
                fit = likelihood(act, seen, RESPECT)
                if self._barred is not None and not act.spot.bets:
                    fit = np.where(self._barred, 1 if act.verb == "check" else 1e-9, fit)
                weights *= fit
        if (drew := self.sitting.t[DREW[seat]]) is not None:
            spare, pats = self._hands.usual - drew, 0 if drew else story.tally[seat, "stand"]
            odd = _ODD_DRAW * _SUSPICION ** min(pats, 4)
            weights *= np.where(spare, np.where((spare == 1) & (drew > 0), _KICKER, odd), 1)
        return weights

    def _endings(self, drew: int | None) -> Array:
        draws = self._hands.usual if drew is None else np.full(len(self._stock), drew)
        hands = self._hands.keeping(draws) + self._stock[np.arange(len(draws)), draws]
        return self.ranking(hands)[None, :, None]

    def ranges(self) -> dict[int, Range]:
        sitting, t = self.sitting, self.sitting.t
        seats = [*sitting.rivals, sitting.seat] if self._closing else sitting.rivals
        endings = {drew: self._endings(drew) for drew in {t[DREW[seat]] for seat in seats}}
        scores = [endings[t[DREW[seat]]] for seat in seats]
        weights = [self._before_the_draw(seat) for seat in seats]
        if not self._closing:
            barred = self._barred if t[OPENER] is None else None
            return {
                seat: Range(weights[n], scores[n], self._standing, barred)
                for n, seat in enumerate(seats)
            }
        # The others have watched our own bets and draw, and judge their hands by them.
        seen = standings(scores, [each.sum(0) for each in weights])
        for n, seat in enumerate(sitting.rivals):
            for act in sitting.story.of(seat):
                if act.round:
                    weights[n] *= likelihood(act, prospects(seen[n]), RESPECT / 2)
        return {
            seat: Range(weights[n], scores[n], seen[n]) for n, seat in enumerate(sitting.rivals)
        }

    def field(self) -> Field:
        own = self.read(np.array([list(self.sitting.t[HAND[self.sitting.seat]])]))
        ours = own.held
        if not self._closing and own.usual[0]:
            ours = own.keeping(own.usual) + self._stock[:, own.usual[0]]
        respect = RESPECT / 2 if self._closing else RESPECT
        return field_of(self.sitting, self.ranges(), self.ranking(ours)[None], respect, self.later)
