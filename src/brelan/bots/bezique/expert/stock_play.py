"""Heuristic evaluation of each card or declaration while the stock lasts, in points of lead."""

from typing import Any, NamedTuple

from brelan.bots.bezique.expert.inference import Inference
from brelan.bots.bezique.expert.meld_values import MeldValues, Outlook
from brelan.bots.bezique.expert.weights import Weights
from brelan.games.bezique.parts.melds import Held
from brelan.games.bezique.parts.play import DIX_POINTS, TABLE, BeziqueGame, Declare, PlayCard
from brelan.kernel import HAND, SCORE, STOCK, Move, View
from brelan.kernel.cards import ACE, ALONE, TEN, make, rank, suit
from brelan.mechanics.dealing import TURN_UP
from brelan.mechanics.tricks import TRICK, TRUMPS

# What keeping a counting card gains, as a share of its points: by rank, if lower, and if a trump.
_BANKED = {ACE: 0.5, TEN: -0.1}
_LOW_BANKED, _TRUMP_BANKED = -0.6, 1.2
_GOOD = 60  # Points from which a made meld is not broken up for another's inflated potential.
_FEEDS_TEN = 0.4  # The share of a ten that is given away by leading under it.


def will_to_win(draws: int, stake: int) -> tuple[float, float]:
    """The chances that an opponent who can will beat a lead in its suit, and will trump it."""
    will = 0.15 + 0.25 * 0.6**draws
    return min(1.0, will + 0.055 * stake), min(1.0, will + 0.04 * stake)


class Play(NamedTuple):
    """A card's value, and the parts of it that a reason quotes."""

    value: float
    wins: float  # The chance of winning the trick.
    outlooks: list[Outlook]


class StockPlay:
    def __init__(self, view: View[BeziqueGame[Any]], seat: int, weights: Weights) -> None:
        game, t = self.game, self.t = view.game, view.table
        self.seat, self.weights = seat, weights
        self.inference, self.ranking = Inference(view, seat), game.ranking(t)
        self.draws = (len(t[STOCK]) - 1) // 2
        holding = game.holding(t, seat)
        self.now = MeldValues(holding, game.melds(t), self.inference, self.weights)
        threats = *game.futures(t, 1 - seat), *filter(None, [self.inference.broken])
        self.threat = max(threats, key=lambda meld: meld.points, default=None)
        self._suits = list(map(suit, game.hand(t, seat)))
        self._usual_trumps = (len(self._suits) - isinstance(view.ask, PlayCard)) // 4
        self._trumps = t[TRUMPS]  # Or the suit that we mean to make them.
        self._holds: dict[frozenset[int], float] = {}

    def declaring(self, move: Move) -> float:
        """A declaration's points, and all that the holding can expect after it."""
        t = self.t.copy()
        Declare(self.seat).act(t, move)
        after = self.now.after(self.game.holding(t, self.seat), self.game.melds(t))
        points = t[SCORE[self.seat]] - self.t[SCORE[self.seat]]
        made = t[TRUMPS]
        trumps = self._usual_trumps if made is None else self._suits.count(made)
        reluctance = self.weights.trump / 4 * (not points)  # Prefer sure points.
        melds = after.worth(after.outlooks)[0]
        return points + melds + trumps * self.weights.long_suit - reluctance

    def plays(self, moves: list[Move]) -> dict[Move, Play]:
        game, t, weights, draws = self.game, self.t, self.weights, self.draws
        prize = weights.prize(draws, self.threat.points if self.threat else 0)
        if not draws and t[TURN_UP]:
            prize -= self.keeping(t[TURN_UP][0])  # It goes to the loser.
        dix, deferred = game.dix(t), self._plan_trumps() if t[TRUMPS] is None else []
        dixes = 0 if dix is None else t[HAND[self.seat]].count(dix)
        good = max([each.ready for each in self.now.outlooks if each.ready >= _GOOD], default=0)
        plays = {}
        for move in moves:
            one = move.value or Held(move.card)
            outlooks = self.now.without(one)
            broken = max(0, good - max(each.ready for each in outlooks))
            for line in deferred:
                outlooks[line] = outlooks[line]._replace(ready=0)
            worth, gain = self.now.worth(outlooks)
            if dixes > (one == (dix, 0)):
                risk, points = 0.4 ** min(draws, 2), self._dix()
                worth, gain = worth + points * (1 - risk), gain + points * risk
            wins, stake = self._chance(one.card), game.card_points(t[TRICK] + ALONE[one.card])
            value = worth - self.keeping(one.card) - weights.overrating * broken
            value += wins * (gain + prize)
            value += weights.cards * (stake * (2 * wins - 1) - self._feeding(one.card))
            plays[move] = Play(value, wins, outlooks)
        return plays

    def _plan_trumps(self) -> list[int]:
        """Choose the suit to make trumps, and give the lines that we would not declare yet."""
        game, t, lines = self.game, self.t, self.now.lines
        made = (n for n, outlook in enumerate(self.now.outlooks) if outlook.ready)
        ready = [n for n in made if game.fixes_trumps(t, lines[n].melds[0])]
        if not ready:
            return []
        moves = Declare(self.seat).moves(t) or ()
        waiting = self.declaring(moves[moves.index("pass")])
        fixing = (m for m in moves if m.verb == "declare" and game.fixes_trumps(t, m.value.meld))
        welcome = {move.value.meld.suit for move in fixing if self.declaring(move) >= waiting}
        self._trumps = max(sorted(welcome), key=self._suits.count, default=None)
        return [n for n in ready if lines[n].melds[0].suit not in welcome]

    def _dix(self) -> int:
        """What the dix is worth, with the turn-up that it would take."""
        card = self.t[TURN_UP]
        return DIX_POINTS + self.game.card_points(card) + 10 * (rank(card[0]) >= TEN)

    def keeping(self, card: int) -> float:
        """What a card is worth in later tricks."""
        weights, strength = self.weights, self.ranking.strength[card] / 8
        points = weights.cards * self.game.card_points(ALONE[card])
        if suit(card) != self._trumps:
            return points * _BANKED.get(rank(card), _LOW_BANKED) + 0.3 * weights.trump * strength**3
        scarcity = (len(self._suits) / (2.5 * self._suits.count(suit(card)) + 2)) ** 0.6
        late: float = scarcity * (1 + weights.late_trump * 0.8**self.draws)
        return weights.trump * (0.55 + 0.9 * strength) * late + _TRUMP_BANKED * points

    def _feeding(self, card: int) -> float:
        """What a low lead gives away, by letting the other hand save a ten."""
        ten = make(TEN, suit(card))
        if self.t[TRICK] or suit(card) == self.t[TRUMPS] or ten not in self.ranking.above[card]:
            return 0.0
        return _FEEDS_TEN * self.game.card_points(ALONE[ten]) * self.may_hold(frozenset([ten]))

    def _chance(self, card: int) -> float:
        """The chance of winning the trick. A lead loses only if the opponent can and will."""
        t, ranking = self.t, self.ranking
        if t[TRICK]:
            return ranking.beats(card, t[TRICK][0])
        to_beat, to_trump = will_to_win(self.draws, self.game.card_points(ALONE[card]))
        chance = 1 - self.may_hold(ranking.above[card]) * to_beat
        if t[TRUMPS] not in (None, suit(card)):
            chance *= 1 - self.may_hold(ranking.trump.cards) * to_trump
        return chance

    def may_hold(self, cards: frozenset[int]) -> float:
        """The chance that the other player has one of some cards."""
        if cards not in self._holds:
            shown = not cards.isdisjoint(self.t[TABLE[1 - self.seat]])
            self._holds[cards] = 1.0 if shown else 1 - self.inference.lacks(cards)
        return self._holds[cards]
