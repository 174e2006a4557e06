"""Bezique."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated

from brelan.games.bezique._melds import Meld, bezique, fours, marriage, sequence
from brelan.games.bezique._play import ORDER, BeziqueGame, brisques
from brelan.kernel import About, Notes, Options, Pack, Script, Table, count, do
from brelan.kernel.cards import SUITS, make, parse, standard
from brelan.mechanics.dealing import deal_packets
from brelan.mechanics.targets import has_clear_winner
from brelan.mechanics.tricks import TRUMPS, WON


class BeziqueOptions(Options, frozen=True, kw_only=True):
    target: Annotated[int, About("The score that wins; 0 plays one deal.")] = 1500
    turn_up: Annotated[
        bool, About("Turn a card for trumps. Otherwise the first marriage makes them, with no dix.")
    ] = True
    dix_with_meld: Annotated[bool, About("A dix and a meld may score on the same trick.")] = True
    announce: Annotated[bool, About("A meld may be laid down to be scored later.")] = True


@cache
def _melds(trumps: int | None) -> tuple[Meld, ...]:
    royal = SUITS if trumps is None else (trumps,)
    return (
        *(marriage(suit, suit in royal) for suit in SUITS),
        *(sequence(suit, 250) for suit in royal),
        bezique("Bezique", 40, 1, parse("QS JD")),
        bezique("Double bezique", 500, 2, parse("QS JD")),
        *fours(),
    )


class Bezique(BeziqueGame[BeziqueOptions]):
    id = "bezique"
    name = "Bezique"
    summary = "Win a trick to declare a meld; the spade queen and diamond jack are the prize."
    other_names = ("Bézique", "Two-Handed Bezique", "Besigue")
    option_type = BeziqueOptions

    def make_pack(self) -> Pack:
        return Pack(standard(ORDER, copies=2))

    def usual_deals(self) -> None:
        return None

    def deal(self, t: Table) -> Script:
        trumps = (self.turn_up_trumps,) if self.options.turn_up else ()
        return (do(deal_packets, (3, 3, 2)), *trumps, self.first_trick)

    def melds(self, t: Table) -> Iterable[Meld]:
        return _melds(t[TRUMPS])

    def may_announce(self) -> bool:
        return self.options.announce

    def dix(self, t: Table) -> int | None:
        trumps = t[TRUMPS]
        return make(7, trumps) if self.options.turn_up and trumps is not None else None

    def dix_ends_turn(self) -> bool:
        return not self.options.dix_with_meld

    def count_up(self, t: Table, last_trick: int) -> None:
        for seat in t.seats():
            won = brisques(t[WON[seat]])
            t.score(seat, 10 * won, f"{count(won, 'brisque')} (aces and tens)")
        t.score(last_trick, 10, "Last trick")

    def is_decided(self, t: Table) -> bool:
        return not self.options.target or has_clear_winner(t, self.options.target)

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        if self.options.target:
            notes.fact("Game", f"{self.options.target:,}")
        for seat in t.seats():
            if won := brisques(t[WON[seat]]):
                notes.seat(seat, count(won, "brisque"))
