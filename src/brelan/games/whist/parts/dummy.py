"""Playing thirteen tricks with a dummy, and telling afterwards who held what."""

from functools import cache
from typing import Any

from brelan.kernel import EVERYONE, HAND, Cards, Script, Table, Var
from brelan.mechanics.following import Ranking
from brelan.mechanics.tricks import Hand, Tricks

# Each trick so far, after marks for the four hands in the order that they played to it.
PLAYED = Var("played", b"", seen=EVERYONE)
_MARK = 200  # No card has this number, or the three after it.
ORDER_AFTER = tuple(bytes(_MARK + (lead + n) % 4 for n in range(4)) for lead in range(4))


def how_many_held(t: Table, cards: Cards) -> list[int]:
    """How many of some cards each of the four hands played."""
    played = t[PLAYED]
    holders = cards.translate(bytes.maketrans(played[4:], played[:-4]))
    return list(map(holders.count, ORDER_AFTER[0]))


class _Remembering:
    def __init__(self, ranks: Ranking, hands: tuple[Hand, ...]) -> None:
        self.rules = Tricks(ranks, hands, taken=self._taken)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Remembering, (self.rules.ranks, self.rules.hands)

    def _taken(self, t: Table, winner: int, trick: Cards) -> Tricks:
        t.values[PLAYED] += trick + ORDER_AFTER[winner]
        return self.rules


@cache
def remembering(ranks: Ranking, hands: tuple[Hand, ...]) -> Tricks:
    """Plain trick play, keeping the record that `how_many_held` reads."""
    return _Remembering(ranks, hands).rules


class WithDummy:
    """Declarer plays his partner's hand, which goes down after the opening lead."""

    def __init__(self, ranks: Ranking, declarer: int) -> None:
        self._ranks, self._declarer, self.dummy = ranks, declarer, (declarer + 2) % 4
        hands = tuple(Hand(n, declarer if n == self.dummy else n, HAND[n]) for n in range(4))
        self.opening = Tricks(ranks, hands, led=self._lay_down)
        self.rest = remembering(ranks, hands)
        self._hand = HAND[self.dummy]
        self._laid_down = f"@{self.dummy} laid down the dummy, for @{declarer} to play."

    def __reduce__(self) -> tuple[type["WithDummy"], tuple[Ranking, int]]:
        return WithDummy, (self._ranks, self._declarer)

    def _lay_down(self, t: Table, leader: int, card: int) -> Script:
        t.reveal(self._hand)
        t.say(self._laid_down)
        return self.rest.follow(leader, card)


with_dummy = cache(WithDummy)
