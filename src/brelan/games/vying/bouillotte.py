"""Bouillotte."""

from collections.abc import Sequence
from typing import Annotated, Literal

from brelan.kernel import CHIPS, EVERYONE, HAND, STOCK, About, Pack, Table, Zone, listing
from brelan.kernel.cards import (
    ACE,
    HIDDEN,
    KING,
    QUEEN,
    RANK_PLURALS,
    SUIT_NAMES,
    rank,
    standard,
    suit,
)
from brelan.mechanics.betting import OneRoundOptions, Street, Vying
from brelan.mechanics.chips import DEALT_IN
from brelan.mechanics.dealing import THROWN
from brelan.mechanics.poker_hands import Value
from brelan.mechanics.pots import LIVE, Pot, pots
from brelan.mechanics.showdown import Awarded, Exhibit
from brelan.scene import Notes

RETOURNE = Zone("retourne", "board", "row", seen=EVERYONE, label="Retourne")
FAVORI, SIMPLE, CARRE = 1, 2, 3
_BRELANS = {FAVORI: "a brelan favori", SIMPLE: "a brelan", CARRE: "a brelan carré"}
_RANKS = {3: (ACE, KING, 9, 8), 4: (ACE, KING, QUEEN, 9, 8), 5: (ACE, KING, QUEEN, 9, 8, 7)}


class BouillotteOptions(OneRoundOptions, frozen=True, kw_only=True):
    favori_bonus: Annotated[
        Literal["ante"] | int, About("What a brelan favori collects from each other player.")
    ] = "ante"


def suit_totals(t: Table) -> list[int]:
    """Each suit's points in all the hands, folded ones too, and the retourne."""
    totals = [0, 0, 0, 0]
    for card in t[RETOURNE] + b"".join(t[HAND[seat]] + t[THROWN[seat]] for seat in t[DEALT_IN]):
        totals[suit(card)] += 11 if rank(card) == ACE else min(rank(card), 10)
    return totals


def point(t: Table, seats: Sequence[int]) -> tuple[int, int]:
    """The seat that wins without a brelan, and the card that it wins with."""
    totals = suit_totals(t)
    held = sorted((card, seat) for seat in seats for card in t[HAND[seat]])
    tops = {suit(card): (seat, card) for card, seat in held}
    return max(tops.values(), key=lambda top: (totals[suit(top[1])], -seats.index(top[0])))


class Bouillotte(Vying[BouillotteOptions]):
    id = "bouillotte"
    name = "Bouillotte"
    other_names = ("Brelan",)
    summary = (
        "France's three-card vying game: three of a kind wins, or else the best suit's top card."
    )
    seats = range(3, 6)
    usual_seats = 4
    option_type = BouillotteOptions
    hand_size = 3
    streets = (Street((HAND,) * hand_size, board=(RETOURNE,)),)

    def make_pack(self) -> Pack:
        return Pack(standard(_RANKS[self.players]))

    def deal_hands(self, t: Table) -> None:
        super().deal_hands(t)
        t.draw(STOCK, RETOURNE, says="The retourne was {cards}.")

    def fold(self, t: Table, seat: int) -> None:
        """A folded hand stays by its owner, as it may yet be counted."""
        t.move_all(HAND[seat], THROWN[seat])
        super().fold(t, seat)

    def value_of(self, t: Table, seat: int) -> Value:
        ranks, turned = [rank(card) for card in t[HAND[seat]]], rank(t[RETOURNE][0])
        if ranks.count(ranks[0]) == 3:
            return CARRE if ranks[0] == turned else SIMPLE, ranks[0]
        return (FAVORI, turned) if ranks.count(turned) == 2 else ()

    def name_of(self, value: Value) -> str:
        return f"{_BRELANS[value[0]]} of {RANK_PLURALS[value[1]]}" if value else "no brelan"

    def has_brelan(self, t: Table, seats: Sequence[int]) -> bool:
        return any(self.value_of(t, seat) for seat in seats)

    def best_of(self, t: Table, seats: Sequence[int]) -> list[int]:
        return super().best_of(t, seats) if self.has_brelan(t, seats) else [point(t, seats)[0]]

    def settle(self, t: Table) -> None:
        if not all(self.has_brelan(t, pot.contestants) for pot in pots(t)):
            for seat in t[DEALT_IN]:
                t.reveal(HAND[seat])
                t.move_all(THROWN[seat], HAND[seat])
            t.say(f"Every hand was counted: {_counted(t)}.", moment="The point decides")
        super().settle(t)
        for seat in t[LIVE]:
            if self.value_of(t, seat)[:1] == (FAVORI,):
                self.pay_favori(t, seat)

    def award(self, t: Table, pot: Pot, title: str) -> None:
        if self.has_brelan(t, pot.contestants):
            super().award(t, pot, title)
            return
        seat, card = point(t, pot.contestants)
        hand = f"{t.signs(card)}, the best of the {SUIT_NAMES[suit(card)]}"
        self.pay_winners(t, [seat], pot.amount, title, hand, among=pot.contestants)

    def pay_favori(self, t: Table, holder: int) -> None:
        bonus = self.options.favori_bonus
        if each := self.options.ante if bonus == "ante" else bonus:
            t.say(f"@{holder} claimed {each} from each player.", moment="Brelan favori")
            for seat in t[DEALT_IN]:
                t.pay(CHIPS[seat], CHIPS[holder], min(each, t[CHIPS[seat]]), "Brelan favori")

    def exhibit(self, t: Table, seat: int, award: Awarded | None) -> Exhibit:
        zones, value = (HAND[seat], RETOURNE), self.value_of(t, seat)
        if value or not award:
            cards = bytes(card for card in self.cards_of(t, seat) if (rank(card),) == value[1:])
            return Exhibit(zones, cards, self.name_of(value))
        _, card = point(t, award.among)
        points = f"{SUIT_NAMES[suit(card)]}, {suit_totals(t)[suit(card)]} points"
        return Exhibit(zones, bytes([card]), f"{t.signs(card)} heads {points}")

    def describe(self, t: Table, notes: Notes) -> None:
        hands = [t[HAND[seat]] for seat in t[DEALT_IN]]
        if hands and all(hand and HIDDEN not in hand for hand in hands):
            notes.fact("Suits", _counted(t).capitalize())
        else:
            notes.fact("Wins", "A brelan, or the best suit's top card")
        super().describe(t, notes)


def _counted(t: Table) -> str:
    ranked = sorted(zip(suit_totals(t), SUIT_NAMES, strict=True), reverse=True)
    return listing(f"{name} {total}" for total, name in ranked)
