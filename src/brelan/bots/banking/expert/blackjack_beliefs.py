"""Bayesian inference of sociable Blackjack's down cards, from the count and from the bets."""

from collections import Counter
from itertools import islice, pairwise

from brelan.bots.banking.expert.blackjack_values import is_natural, normalised
from brelan.bots.banking.steady.blackjack import Chances, best_total
from brelan.games.banking.blackjack import Blackjack
from brelan.games.banking.parts.pips import PIPS, pips
from brelan.games.banking.parts.sociable import BET, DOWN, HANDS, UP
from brelan.kernel import STOCK, View
from brelan.kernel.cards import standard
from brelan.kernel.events import Announced, DealBegan, Moved, Paid, Shown, Shuffled

_SHORT = 8  # Cards. With fewer in the pack, draws are partly from the used ones.
_PACK = Counter(map(pips, standard()))
# By first card: the chance of a bet above the least, and of the dealer's double. Both allow bluffs.
_RAISES = dict.fromkeys(range(2, 9), 0.15) | {1: 0.9, 9: 0.45, 10: 0.7}
_DOUBLES = dict.fromkeys(range(2, 9), 0.05) | {1: 0.95, 9: 0.15, 10: 0.8}
_PRIOR_RATE, _PRIOR_HANDS = 0.36, 3  # Prior doubling rate, and its weight in hands.
_MEMORY = 2000  # Events searched for the dealer's earlier doubles.


class Beliefs:
    """`down` is the prior for a down card, and `cards` the distribution of the next one drawn."""

    def __init__(self, view: View[Blackjack]) -> None:
        self.table, events = view.table, view.deal_events()
        self.doubled = any(isinstance(e, Announced) and e.verb == "double all" for e in events)
        self.bluff_rate = _bluff_rate(view)
        self.first_bets = {e.target: e.amount for e in reversed(events) if isinstance(e, Paid)}
        self.doubled_down = {
            moved.source
            for e, moved in pairwise(events)
            if isinstance(e, Announced) and e.verb == "double down" and isinstance(moved, Moved)
        }
        unseen, fresh = set(view.out_of_sight()), set(view.out_of_sight())
        for event in reversed(view.events):
            if isinstance(event, Shuffled):
                break
            if isinstance(event, Moved | Shown):
                fresh.difference_update(event.cards)
        short = max(0.0, 1 - len(self.table[STOCK]) / _SHORT)
        self.down, used = _chances(fresh), _chances(unseen)
        self.cards = {n: (1 - short) * self.down[n] + short * used[n] for n in _PACK}

    def holes(self, doubled: bool) -> Chances:
        """The joint chance of each down card of the dealer's and of his doubling, or not."""
        doubles = {n: p + (1 - p) * self.bluff_rate for n, p in _DOUBLES.items()}
        return {n: p * (doubles[n] if doubled else 1 - doubles[n]) for n, p in self.down.items()}

    def first_card(self, seat: int) -> Chances:
        """The posterior for a player's first card, given his bet."""
        if self.table.game.options.limit == 1:
            return self.down
        raised = self.first_bets.get(BET[seat][0], 1) > 1
        return normalised(
            {n: p * (_RAISES[n] if raised else 1 - _RAISES[n]) for n, p in self.down.items()}
        )

    def totals(self, seat: int, hand: int) -> Chances:
        """The posterior for a standing hand's total, given its bet, its hits and its stand."""
        t = self.table
        up, showing = t[UP[seat][hand]].translate(PIPS), pips(t[UP[t.dealer][0]][0])
        blind = DOWN[seat][hand] in self.doubled_down
        totals: dict[int, float] = dict.fromkeys(range(22), 0)
        for down, chance in (
            self.down if blind or t[HANDS[seat]] > 1 else self.first_card(seat)
        ).items():
            if down + sum(up) > 21 or (len(up) == 1 and is_natural(down, up[0])):
                continue
            for size in () if blind else range(1, len(up) + 1):
                hits = _hit_chance(bytes([down]) + up[:size], showing, t.game.options.payoffs)
                chance *= hits if size < len(up) else 1 - hits
            totals[best_total(down + sum(up), 1 in (down, *up))] += chance
        return normalised(totals)


def _bluff_rate(view: View[Blackjack]) -> float:
    """How often the dealer doubles whatever he holds, estimated from his earlier hands."""
    dealer, hands, doubles = view.table.dealer, 0, 0
    earlier = len(view.deal_events()) + 1
    for event in islice(reversed(view.events), earlier, earlier + _MEMORY):
        if isinstance(event, DealBegan):
            hands += event.dealer == dealer
        elif isinstance(event, Announced) and event.verb == "double all":
            doubles += event.seat == dealer
    rate = (doubles + _PRIOR_RATE * _PRIOR_HANDS) / (max(hands, doubles) + _PRIOR_HANDS)
    return max(0.0, (rate - _PRIOR_RATE) / (1 - _PRIOR_RATE))


def _chances(cards: set[int]) -> dict[int, float]:
    """Additive smoothing keeps every value possible, so no evidence has zero likelihood."""
    counts = Counter(map(pips, cards))
    return normalised({n: counts[n] + 1e-4 * _PACK[n] for n in _PACK})


def _hit_chance(hand: bytes, showing: int, payoffs: bool) -> float:
    """How often a sensible player takes a card."""
    hard, made = sum(hand), best_total(sum(hand), 1 in hand)
    if hard <= 11 and (made < 18 or (payoffs and len(hand) == 4)):
        return 0.98
    if made > 16:
        return 0.5 if made == 18 != hard else 0.01
    if showing > 6 or showing == 1 or (payoffs and len(hand) == 4):
        return 0.9
    return 0.7 if made < 14 else 0.25
