"""Games in which nobody knows more than anyone else, so that there is no bluffing."""

import random
from collections import Counter

from brelan.bots.poker.steady.chances import as_dealt, chance_of_winning, own_seat
from brelan.bots.poker.steady.wagers import wager
from brelan.bots.steady import register_steady
from brelan.games.poker.beat_your_neighbor import BeatYourNeighbor
from brelan.games.poker.butcher_boy import DEAD, HELD, ButcherBoy, due
from brelan.kernel import View
from brelan.kernel.cards import rank
from brelan.mechanics.pots import LIVE

RACES = 60


@register_steady(BeatYourNeighbor)
def beat_your_neighbor(view: View[BeatYourNeighbor], rng: random.Random) -> str:
    return wager(view, rng, chance_of_winning(view, rng, as_dealt(view.table)), 0)


@register_steady(ButcherBoy)
def butcher_boy(view: View[ButcherBoy], rng: random.Random) -> str:
    t, seat = view.table, own_seat(view)
    order = [each for each in t.seats(due(t)) if each in t[LIVE]]
    owners = {rank(card): each for each in order for card in t[HELD[each]]}
    dead = set(map(rank, t[DEAD]))
    stock = [rank(card) for card in sorted(view.out_of_sight()) if rank(card) not in dead]
    wanted, wins = dict(Counter(stock)), 0
    for _ in range(RACES):
        rng.shuffle(stock)
        wins += _race(stock, wanted.copy(), owners.copy(), order) == seat
    return wager(view, rng, wins / RACES, 0)


def _race(stock: list[int], left: dict[int, int], owners: dict[int, int], order: list[int]) -> int:
    """Who gets the last card of a rank first."""
    known = len(owners)
    for drawn in stock:
        owners.setdefault(drawn, order[(len(owners) - known) % len(order)])
        left[drawn] -= 1
        if not left[drawn]:
            break
    return owners[drawn]
