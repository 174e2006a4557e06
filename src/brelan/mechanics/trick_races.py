"""Trick games in which it matters who took a trick, or reached the target, first."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from brelan.kernel import EVERYONE, SCORE, Cards, Script, Table, Var, who
from brelan.kernel.card_play import FollowRule, FollowRules
from brelan.kernel.cards import SUIT_NAMES, SUITS, make, suit
from brelan.kernel.game import OptionsT
from brelan.mechanics.following import Ranking
from brelan.mechanics.tricks import TRICK, TRUMPS, WON, TrickGame, Tricks, own_hands, tricks

TAKERS = Var[tuple[int, ...]]("takers", (), seen=EVERYONE)  # Who took each trick so far.
CHAMPION = Var[int | None]("champion", None, seen=EVERYONE)  # The side that has won the match.


def same_colour(rank: int, trumps: int) -> int:
    """The card of a rank in the other suit of the trumps' colour."""
    return make(rank, SUITS[-1] - trumps)


def follow_or_trump(t: Table[Any], hand: int, ranks: Ranking) -> FollowRules:
    """A player who could follow suit may trump instead."""
    return _follow_or_trump(ranks, ranks.suit[t[TRICK][0]])


@cache
def _follow_or_trump(ranks: Ranking, led: int) -> FollowRules:
    if led == ranks.trumps:
        return (ranks.follow[led],)
    rule = f"You must follow suit with {SUIT_NAMES[led]}, or else trump."
    return (FollowRule(ranks.cards[led], rule, ranks.trump.cards),)


class RaceGame(TrickGame[OptionsT]):
    """A game in which it can matter who took a trick first, or who reached the target first."""

    def rules(self, t: Table[Any]) -> Tricks:
        return tricks(self.ranking(t), own_hands(self.rounds[0]), taken=self.taken)

    def taken(self, t: Table[Any], winner: int, trick: Cards) -> Tricks | None:
        t[TAKERS] += (winner,)
        return self.rules(t)

    def played_by(self, t: Table[Any], winner: int, trick: Cards) -> dict[int, int]:
        """Each seat's card in a trick to which everyone played."""
        leader = (winner - self.ranking(t).winner(trick)) % self.players
        return dict(zip(t.seats(leader), trick, strict=True))

    def tricks_of(self, t: Table[Any], seat: int) -> int:
        return t[TAKERS].count(seat)

    def side_tricks(self, t: Table[Any], side: int) -> int:
        return sum(self.tricks_of(t, seat) for seat in self.partners(side))

    def captured(self, t: Table[Any], side: int) -> Cards:
        return b"".join(t[WON[seat]] for seat in self.partners(side))

    def pitch(self, t: Table[Any], leader: int) -> Script:
        """Play the tricks, the first card led making trumps."""
        hands = own_hands(self.rounds[0])
        return tricks(self.ranking(t), hands, led=self._pitched).play(leader)

    def _pitched(self, t: Table[Any], leader: int, card: int) -> Script:
        t[TRUMPS] = suit(card)
        t.say(f"@{leader}'s lead made {SUIT_NAMES[suit(card)]} trumps.")
        return self.rules(t).follow(leader, card)

    def crown(self, t: Table[Any], sides: Iterable[int], target: int) -> None:
        """The first of some sides to stand at the target wins the match."""
        t[CHAMPION] = next((side for side in sides if t[SCORE[side]] >= target), None)

    def is_decided(self, t: Table[Any]) -> bool:
        return t[CHAMPION] is not None

    def results(self, t: Table[Any]) -> list[int]:
        """The side that got there first comes out ahead, even of one with more points."""
        results, side = super().results(t), t[CHAMPION]
        if side is not None:
            rival = max(points for seat, points in enumerate(results) if self.side(seat) != side)
            for seat in self.partners(side):
                results[seat] = max(results[seat], rival + 1)
        return results

    def verdict(self, t: Table[Any]) -> str:
        if tuple(self.results(t)) != self.totals(t) and t[CHAMPION] is not None:
            return f"{who(self.winners(t))} won, by counting out first."
        return super().verdict(t)
