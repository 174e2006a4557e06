"""The order of the cards in the Euchre games."""

from functools import cache

from brelan.kernel.cards import JACK, JOKER, make, suit
from brelan.mechanics.following import ACE_HIGH, Ranking, ranking, same_colour


@cache
def with_bowers(trumps: int) -> Ranking:
    """The joker, if there is one, and the two jacks of the trumps' colour head the trumps."""
    rest = (make(rank, trumps) for rank in ACE_HIGH if rank != JACK)
    order = (JOKER, make(JACK, trumps), same_colour(JACK, trumps), *rest)
    return ranking(trumps, trump_cards=bytes(order))


class _JokerAlone(Ranking):
    """No trumps but the joker, which is a suit by itself."""

    def __init__(self) -> None:
        super().__init__(ACE_HIGH, None, b"")
        self.trumps = self.suit[JOKER] = suit(JOKER)
        self.strength[JOKER], self.cards[suit(JOKER)] = 1, frozenset({JOKER})
        self.beaters = {card: cards | {JOKER} for card, cards in self.beaters.items()}
        self.above[JOKER] = self.beaters[JOKER] = frozenset()
        self.powers[JOKER] = bytes(256)
        self.powers = {c: p[:JOKER] + b"\xff" + p[JOKER + 1 :] for c, p in self.powers.items()}

    def sort_key(self, card: int) -> tuple[int, int]:
        return ranking().sort_key(card)


JOKER_ALONE = _JokerAlone()
