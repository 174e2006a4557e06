"""Playing thirteen tricks with a dummy, and recording which hand held each card."""

from functools import cache
from typing import Any

from brelan.kernel import EVERYONE, HAND, Cards, Script, Table, Var
from brelan.mechanics.following import Ranking
from brelan.mechanics.tricks import Hand, Tricks

# The deal's tricks, each preceded by four markers that give the hands' order of play.
PLAYED = Var("played", b"", seen=EVERYONE)
_MARKER = 200  # Hand 0's. It and the next three are not card numbers.
ORDER_AFTER = tuple(bytes(_MARKER + (lead + n) % 4 for n in range(4)) for lead in range(4))


def how_many_held(t: Table, cards: Cards) -> list[int]:
    """How many of some cards each of the four hands played."""
    played = t[PLAYED]
    # Each card lies four bytes after its hand's marker.
    holders = cards.translate(bytes.maketrans(played[4:], played[:-4]))
    return list(map(holders.count, ORDER_AFTER[0]))


class _Recorder:
    def __init__(self, ranks: Ranking, hands: tuple[Hand, ...]) -> None:
        self.rules = Tricks(ranks, hands, taken=self._taken)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Recorder, (self.rules.ranks, self.rules.hands)

    def _taken(self, t: Table, winner: int, trick: Cards) -> Tricks:
        t[PLAYED] += trick + ORDER_AFTER[winner]
        return self.rules


@cache
def recorded_tricks(ranks: Ranking, hands: tuple[Hand, ...]) -> Tricks:
    """Plain trick play that keeps `PLAYED`, since honours are scored after the play."""
    return _Recorder(ranks, hands).rules


class WithDummy:
    """Declarer plays his partner's hand, which goes down after the opening lead."""

    def __init__(self, ranks: Ranking, declarer: int) -> None:
        self._ranks, self._declarer, self.dummy = ranks, declarer, (declarer + 2) % 4
        hands = tuple(Hand(n, declarer if n == self.dummy else n, HAND[n]) for n in range(4))
        self.opening = Tricks(ranks, hands, led=self._lay_down)
        self.rest = recorded_tricks(ranks, hands)

    def __reduce__(self) -> tuple[type["WithDummy"], tuple[Ranking, int]]:
        return WithDummy, (self._ranks, self._declarer)

    def _lay_down(self, t: Table, leader: int, card: int) -> Script:
        t.reveal(HAND[self.dummy])
        t.say(f"@{self.dummy} laid down the dummy, for @{self._declarer} to play.")
        return self.rest.follow(leader, card)


with_dummy = cache(WithDummy)
