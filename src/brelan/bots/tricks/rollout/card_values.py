"""A linear estimate of a hand's tricks: rough but fast, and usable as a bias for sampling."""

from functools import cache

from brelan.mechanics.following import Ranking

# A card's chance in a hundred of taking a trick, from the top of its suit down.
_TRUMP = (100, 88, 76, 66, 58, 52, 47, 43, 40, 37, 35, 33, 31, 30, 29)
_PLAIN = (75, 48, 26, 14, 9, 7, 6, 5, 4, 3, 2, 1, 0)
_SLOPE = 1.4  # Above 1, as good cards help each other. Fitted to expert's bids at Blackout.


@cache
def card_tricks(ranks: Ranking, hands: int) -> tuple[float, ...]:
    """What each card adds to a hand's tricks, at a table of so many."""
    chances = {
        card: (_TRUMP if card in ranks.trump.cards else _PLAIN)[len(above)]
        for card, above in ranks.above.items()
    }
    mean = sum(chances.values()) / len(chances)
    return tuple((1 + _SLOPE * (chances.get(card, 0) / mean - 1)) / hands for card in range(256))
