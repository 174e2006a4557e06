"""Bezique."""

from functools import cache
from typing import Annotated

from brelan.games.bezique.parts.melds import Meld, Once, beziques, fours, marriage, sequence
from brelan.games.bezique.parts.play import ORDER, Announce, brisques
from brelan.games.bezique.parts.to_target import ToTarget, ToTargetOptions
from brelan.kernel import About, Pack, Script, Table, count, do
from brelan.kernel.cards import SUITS, make, standard
from brelan.mechanics.dealing import deal_packets
from brelan.mechanics.tricks import TRUMPS, WON
from brelan.scene import Notes


class BeziqueOptions(ToTargetOptions, frozen=True, kw_only=True):
    turn_up: Annotated[
        bool, About("Turn a card for trumps. Otherwise the first marriage makes them, with no dix.")
    ] = True
    dix_with_meld: Annotated[bool, About("A dix and a meld may score on the same trick.")] = True
    announce: Announce = True


@cache
def _melds(trumps: int | None) -> tuple[Meld, ...]:
    royal = SUITS if trumps is None else (trumps,)
    return (
        *(marriage(suit, suit in royal) for suit in SUITS),
        *(sequence(suit, 250) for suit in royal),
        *beziques(2),
        *fours(),
    )


class Bezique(ToTarget[BeziqueOptions]):
    id = "bezique"
    name = "Bezique"
    summary = "Win a trick to declare a meld; the spade queen and diamond jack are the prize."
    other_names = ("Bézique", "Two-Handed Bezique", "Besigue")
    option_type = BeziqueOptions
    reuse = Once

    def make_pack(self) -> Pack:
        return Pack(standard(ORDER, copies=2))

    def deal(self, t: Table) -> Script:
        trumps = (self.turn_up_trumps,) if self.options.turn_up else ()
        return (do(deal_packets, (3, 3, 2)), *trumps, self.first_trick)

    def melds(self, t: Table) -> tuple[Meld, ...]:
        return _melds(t[TRUMPS])

    def may_announce(self) -> bool:
        return self.options.announce

    def dix(self, t: Table) -> int | None:
        trumps = t[TRUMPS]
        return make(7, trumps) if self.options.turn_up and trumps is not None else None

    def dix_ends_turn(self) -> bool:
        return not self.options.dix_with_meld

    def count_cards(self, t: Table, seat: int) -> None:
        why = f"{count(brisques(t[WON[seat]]), 'brisque')}: aces and tens won"
        t.score(seat, self.card_points(t[WON[seat]]), why)

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        for seat in t.seats():
            if won := brisques(t[WON[seat]]):
                notes.seat(seat, count(won, "brisque"))
