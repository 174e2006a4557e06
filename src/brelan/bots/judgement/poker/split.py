"""High-low games: betting on two halves, twisting, sharing cards out, and declaring."""

import random
from bisect import bisect_left, bisect_right
from typing import Any

from brelan.bots.judgement import judges
from brelan.bots.judgement.poker.chances import endings, own_seat, share_of, unseen_cards
from brelan.bots.judgement.poker.stud import RESPECT, full_hands
from brelan.bots.judgement.poker.wagers import wager
from brelan.games.poker.bank_night import BankNight, Twist
from brelan.games.poker.bimbo import IN_HAND_B, Assign, Bimbo
from brelan.kernel import HAND, POT, Cards, View
from brelan.kernel.cards import ALONE, low_rank, rank
from brelan.mechanics.high_low import Declare
from brelan.mechanics.low_hands import low
from brelan.mechanics.pots import LIVE

HANDS_TRIED = 80  # Each is read both ways.
SURE = 0.92  # The chance each way that makes it safe to declare for both.


@judges(BankNight, Bimbo)
def high_low(view: View[Any], rng: random.Random) -> str:
    t, game, ask, seat = view.table, view.game, view.ask, own_seat(view)
    if isinstance(ask, Twist):
        return twist(view, rng, ask.fee)
    if isinstance(ask, Assign):
        return assign(view)
    sizes, hands = full_hands(t), len(t[LIVE]) * len(game.hands_of(t, seat))
    if isinstance(game, Bimbo):
        sizes |= {b[each]: sizes[a[each]] for a, b in IN_HAND_B.items() for each in t[LIVE]}
    shares = [
        (share_of(seat, game.best_of(end, t[LIVE])), share_of(seat, game.lowest_of(end, t[LIVE])))
        for end in endings(view, rng, sizes, max(12, HANDS_TRIED // hands))
    ]
    for_high, for_low = (sum(way) / len(shares) for way in zip(*shares, strict=True))
    if not isinstance(ask, Declare):
        return wager(view, rng, (for_high, for_low), RESPECT)
    if min(for_high, for_low) > SURE:
        return "declare both"
    return "declare high" if for_high >= for_low else "declare low"


def twist(view: View[BankNight], rng: random.Random, fee: int) -> str:
    """Change the card whose replacement gains most, if the gain is worth the fee."""
    t, game, seat = view.table, view.game, own_seat(view)
    rivals, highs, lows = [each for each in t[LIVE] if each != seat], [], []
    for end in endings(view, rng, full_hands(t), HANDS_TRIED // 2 // len(rivals) + 4):
        highs.append(max(game.value_of(end, each) for each in rivals))
        lows.append(min(game.low_of(end, each) for each in rivals))
    highs.sort()
    lows.sort()

    def share(cards: Cards) -> float:
        beaten = bisect_left(highs, game.value(cards))
        under = len(lows) - bisect_right(lows, low(cards, game.options.low))
        return (beaten + under) / 2 / len(highs)

    hand, unseen = game.cards_of(t, seat), sorted(unseen_cards(view), key=rank)
    spread = unseen[rng.randrange(3) :: 3]  # A third of the cards, evenly over the ranks.
    hopes = {
        card: sum(share(hand.replace(ALONE[card], ALONE[new])) for new in spread) / len(spread)
        for card in sorted(hand, key=low_rank, reverse=True)
    }
    best = max(hopes, key=hopes.__getitem__)
    if hopes[best] * (t[POT] + fee) - fee > share(hand) * t[POT]:
        return f"twist {game.pack.codes[best]}"
    return "stand"


def assign(view: View[Bimbo]) -> str:
    """Build hand A for high and hand B for low."""
    t, game, seat = view.table, view.game, own_seat(view)
    (a, b), (one, other) = game.hands_of(t, seat), t[HAND[seat]]
    size = rank if game.options.low == "deuce_to_seven" else low_rank

    def merit(for_a: int, for_b: int) -> int:
        pairs = [*map(rank, a)].count(rank(for_a)) - [*map(rank, b)].count(rank(for_b))
        return 20 * pairs - size(for_b)

    card = one if merit(one, other) >= merit(other, one) else other
    return f"put {game.pack.codes[card]} in A"
