"""Baccarat with a player as banker: modest stakes, and the usual third-card rules.

The banker draws if that has the higher expected value, given the third cards that he can see.
"""

import random
from itertools import islice
from typing import Any

from brelan.bots.banking.steady.stakes import amounts, bankroll, bid_or_sell
from brelan.bots.steady import register_steady
from brelan.games.banking.baccara import Baccara
from brelan.games.banking.baccarat_banque import BaccaratBanque
from brelan.games.banking.chemin_de_fer import CheminDeFer
from brelan.games.banking.parts.baccarat import DOWN, NATURAL, PLAYED_BY, THIRD, ThirdCard, point
from brelan.games.banking.parts.bank import BANK, STANDING
from brelan.kernel import Amount, Table, View
from brelan.kernel.events import Announced, DealBegan, Shown

_CARD = {pips: (4 if pips == 0 else 1) / 13 for pips in range(10)}  # The chance of each value.
TWO_CARD_WAYS = {made: 25 if made == 0 else 16 for made in range(8)}  # Ways in 169 to each point.
DRAWS_ON_FIVE = 9 / 11  # A punter's mixed equilibrium, from Kemeny and Snell.
_BLUNDERS = {"draw": (7,), "stand": (0, 1, 2)}  # The points on which each is plainly wrong.
_MEMORY = 600  # Events searched for a blunder: a dozen coups or more.


@register_steady(Baccara, BaccaratBanque, CheminDeFer)
def policy(view: View[Any], rng: random.Random) -> str:
    t, ask, legal, chips = view.table, view.ask, view.legal_moves(), bankroll(view)
    if isinstance(ask, ThirdCard):
        made = point(t[DOWN[ask.hand]])
        if ask.seat == t.dealer:
            return "draw" if _banker_should_draw(t, made) else "stand"
        return "draw" if made < 5 or (made == 5 and rng.random() < DRAWS_ON_FIVE) else "stand"
    if "banco" in legal:
        if t[BANK] <= chips / 2 and banker_has_blundered(view):
            return "banco"
        return "banco" if t[BANK] <= chips / 4 and rng.random() < 0.2 else "pass"
    if "keep" in legal:
        return "retire" if t[STANDING] > chips / 2 else "keep"
    offer = rng.choice(spots_to_back(view))
    if offer.verb == "bid":
        return bid_or_sell(view, chips * rng.uniform(0.15, 0.35))
    if offer.verb == "bank" or banker_has_blundered(view):
        return offer.near(chips / 5)
    return offer.near(chips * rng.uniform(0.02, 0.06))


def banker_has_blundered(view: View[Any]) -> bool:
    """Whether he has lately stood on 2 or less, or drawn on 7. Such a banker has lost his edge."""
    banks, cards = DOWN[len(view.game.hand_names) - 1], b""
    for event in islice(reversed(view.events), _MEMORY):
        if isinstance(event, Shown) and event.zone is banks:
            cards = event.cards
        elif isinstance(event, DealBegan):
            cards = b""
        elif cards and isinstance(event, Announced) and event.verb in _BLUNDERS:
            # The last decision before the hands are shown is the banker's.
            if event.seat == view.table.dealer and point(cards) in _BLUNDERS[event.verb]:
                return True
            cards = b""
    return False


def spots_to_back(view: View[Any]) -> list[Amount]:
    """A punter who plays one of two hands backs that hand, or the line, and not the other."""
    players = [view.table[PLAYED_BY[hand]] for hand in range(len(view.game.hand_names) - 1)]
    if view.seat not in players:
        return amounts(view)
    others = [hand for hand, seat in enumerate(players) if seat != view.seat]
    return [offer for offer in amounts(view) if offer.value not in others]


def _banker_should_draw(t: Table[Any], made: int) -> bool:
    against = [
        (t.game.riding_on(t, hand) * chance, his)
        for hand in range(len(t.game.hand_names) - 1)
        if not t[NATURAL[hand]]
        for his, chance in _point_chances(t[THIRD[hand]]).items()
    ]

    def ev(mine: int) -> float:
        return sum(chips * ((mine > his) - (mine < his)) for chips, his in against)

    return sum(chance * ev((made + pips) % 10) for pips, chance in _CARD.items()) > ev(made)


def _point_chances(third: bytes) -> dict[int, float]:
    """The distribution of a punter's final point, given his third card or that he stood."""
    draws = {made: DRAWS_ON_FIVE if made == 5 else made < 5 for made in TWO_CARD_WAYS}
    ways = {
        (made + point(third)) % 10: number * (draws[made] if third else 1 - draws[made])
        for made, number in TWO_CARD_WAYS.items()
    }
    return {made: number / sum(ways.values()) for made, number in ways.items()}
