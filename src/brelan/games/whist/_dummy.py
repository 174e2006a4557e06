"""Playing thirteen tricks with a dummy, and telling afterwards who held what."""

from functools import cache

from brelan.kernel import EVERYONE, HAND, Cards, Script, Table, Var
from brelan.mechanics.following import Ranking
from brelan.mechanics.tricks import Hand, Tricks

PLAYED = Var("played", b"", seen=EVERYONE)  # The tricks so far, in order.


def hands_played(t: Table, ranks: Ranking, leader: int) -> list[Cards]:
    """The cards that each of the four hands has played, given the opening leader."""
    played, turned = t[PLAYED], b""
    for start in range(0, len(played), 4):
        trick = played[start : start + 4]
        turned += trick[-leader:] + trick[:-leader]
        leader = (leader + ranks.winner(trick)) % 4
    return [turned[hand::4] for hand in range(4)]


class WithDummy:
    """Declarer plays his partner's hand, which goes down after the opening lead."""

    def __init__(self, ranks: Ranking, declarer: int) -> None:
        self._ranks, self._declarer, self.dummy = ranks, declarer, (declarer + 2) % 4
        hands = tuple(Hand(n, declarer if n == self.dummy else n, HAND[n]) for n in range(4))
        self.opening = Tricks(ranks, hands, led=self._lay_down)
        self.rest = Tricks(ranks, hands, taken=self._taken)

    def __reduce__(self) -> tuple[type["WithDummy"], tuple[Ranking, int]]:
        return WithDummy, (self._ranks, self._declarer)

    def _lay_down(self, t: Table, leader: int, card: int) -> Script:
        t.reveal(HAND[self.dummy])
        t.say(f"@{self.dummy} laid down the dummy, for @{self._declarer} to play.")
        return self.rest.follow(leader, card)

    def _taken(self, t: Table, winner: int, trick: Cards) -> Tricks:
        t.values[PLAYED] = t.values.get(PLAYED, b"") + trick
        return self.rest


with_dummy = cache(WithDummy)
