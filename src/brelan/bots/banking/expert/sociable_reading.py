"""What a seat at sociable Blackjack can tell of the cards that it cannot see."""

from collections import Counter
from itertools import islice, pairwise

from brelan.bots.banking.expert.sociable_hands import Chances, best_total, is_natural, scaled
from brelan.games.banking.blackjack import Blackjack
from brelan.games.banking.parts.pips import PIPS, pips
from brelan.games.banking.parts.sociable import BET, DOWN, HANDS, UP
from brelan.kernel import STOCK, View
from brelan.kernel.cards import standard
from brelan.kernel.events import Announced, DealBegan, Event, Moved, Paid, Shown, Shuffled

_SHORT = 8  # With fewer cards in the pack, the used ones will soon be back.
_PACK = Counter(map(pips, standard()))
# How often each first card brings a raised bet, and the dealer's double. Some will bluff.
_RAISES = dict.fromkeys(range(2, 9), 0.15) | {1: 0.9, 9: 0.45, 10: 0.7}
_DOUBLES = dict.fromkeys(range(2, 9), 0.05) | {1: 0.95, 9: 0.15, 10: 0.8}
_USUAL_DOUBLES, _USUAL_HANDS = 0.36, 3  # What is expected of a dealer, and how firmly.
_MEMORY = 2000  # Events.


class Reading:
    def __init__(self, view: View[Blackjack]) -> None:
        self.table, events = view.table, view.deal_events()
        self.doubled = any(_is(event, "double all") for event in events)
        self.loose = _looseness(view)
        self.first_bets = {e.target: e.amount for e in reversed(events) if isinstance(e, Paid)}
        self.doubled_down = {
            moved.source
            for event, moved in pairwise(events)
            if _is(event, "double down") and isinstance(moved, Moved)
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
        """The chance of each down card of the dealer's, together with his doubling or not."""
        doubles = {n: p + (1 - p) * self.loose for n, p in _DOUBLES.items()}
        return {n: p * (doubles[n] if doubled else 1 - doubles[n]) for n, p in self.down.items()}

    def first_card(self, seat: int) -> Chances:
        """A player's, from his bet."""
        if self.table.game.options.limit == 1:
            return self.down
        raised = self.first_bets.get(BET[seat][0], 1) > 1
        return scaled(
            {n: p * (_RAISES[n] if raised else 1 - _RAISES[n]) for n, p in self.down.items()}
        )

    def totals(self, seat: int, hand: int) -> Chances:
        """Of a hand that stands, from its bet, the cards it took, and where it stopped."""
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
                hits = _hits(bytes([down]) + up[:size], showing, t.game.options.payoffs)
                chance *= hits if size < len(up) else 1 - hits
            totals[best_total(down + sum(up), 1 in (down, *up))] += chance
        return scaled(totals)


def _is(event: Event, verb: str) -> bool:
    return isinstance(event, Announced) and event.verb == verb


def _looseness(view: View[Blackjack]) -> float:
    """How often the dealer doubles whatever he holds, to judge by his earlier hands."""
    dealer, hands, doubles = view.table.dealer, 0, 0
    earlier = len(view.deal_events()) + 1
    for event in islice(reversed(view.events), earlier, earlier + _MEMORY):
        if isinstance(event, DealBegan):
            hands += event.dealer == dealer
        elif isinstance(event, Announced) and event.verb == "double all":
            doubles += event.seat == dealer
    rate = (doubles + _USUAL_DOUBLES * _USUAL_HANDS) / (max(hands, doubles) + _USUAL_HANDS)
    return max(0.0, (rate - _USUAL_DOUBLES) / (1 - _USUAL_DOUBLES))


def _chances(cards: set[int]) -> dict[int, float]:
    """A trace of every value is kept, so that nothing that happens is thought impossible."""
    counts = Counter(map(pips, cards))
    return scaled({n: counts[n] + 1e-4 * _PACK[n] for n in _PACK})


def _hits(hand: bytes, showing: int, payoffs: bool) -> float:
    """How often a sensible player takes a card."""
    hard, made = sum(hand), best_total(sum(hand), 1 in hand)
    if hard <= 11 and (made < 18 or (payoffs and len(hand) == 4)):
        return 0.98
    if made > 16:
        return 0.5 if made == 18 != hard else 0.01
    if showing > 6 or showing == 1 or (payoffs and len(hand) == 4):
        return 0.9
    return 0.7 if made < 14 else 0.25
