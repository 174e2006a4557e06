"""Bango."""

from collections.abc import Sequence
from typing import Annotated, Literal

from brelan.kernel import (
    EVERYONE,
    POT,
    STOCK,
    About,
    Ask,
    ChipOptions,
    Choice,
    Game,
    Move,
    Offer,
    Pack,
    Script,
    Table,
    Zone,
    do,
    who,
)
from brelan.kernel.cards import RANK_NAMES, rank, standard
from brelan.mechanics.chips import (
    DEALT_IN,
    able_to_pay,
    check_ante,
    note_sitting_out,
    share,
    share_what_is_left,
    take_antes,
)
from brelan.mechanics.dealing import deal_each
from brelan.scene import Notes

ROW = Zone("row", "front", "row", seen=EVERYONE)
MATCHED = Zone("matched", "taken", "packet", seen=EVERYONE)
CALLED = Zone("called", "discard", "pile", seen=EVERYONE, label="Called")
ROW_SIZE = 5


class BangoOptions(ChipOptions, frozen=True, kw_only=True):
    ante: Annotated[int, About("What each player pays into the pot.", 1)] = 1
    packs: Annotated[
        Literal[1, 2] | None, About("If not set, one pack for up to five players and two for more.")
    ] = None


class Bango(Game[BangoOptions]):
    id = "bango"
    name = "Bango"
    summary = "Bingo with cards: turn down your five as their ranks are called."
    seats = range(2, 13)
    usual_seats = 4
    option_type = BangoOptions
    counts = "chips"
    automatic = True

    def check(self) -> None:
        check_ante(self.options.ante, self.options.chips)

    def seats_allowed(self) -> Sequence[int]:
        return range(2, 11) if self.options.packs == 1 else self.seats

    def make_pack(self) -> Pack:
        return Pack(standard(copies=self.options.packs or (1 if self.players <= 5 else 2)))

    def deal(self, t: Table) -> Script:
        take_antes(t, self.options.ante)
        return do(deal_each, ROW_SIZE, t[DEALT_IN], ROW), Turn(t.dealer)

    def next_dealer(self, t: Table) -> int:
        return able_to_pay(t, self.options.ante)[0]

    def is_decided(self, t: Table) -> bool:
        return len(able_to_pay(t, self.options.ante)) < 2

    def finish(self, t: Table) -> None:
        share_what_is_left(t)

    def describe(self, t: Table, notes: Notes) -> None:
        notes.zone(STOCK)
        notes.zone(CALLED)
        notes.account(POT)
        note_sitting_out(t, notes)
        for seat in t[DEALT_IN]:
            notes.seat(seat, f"{len(t[ROW[seat]])} to go" if t[ROW[seat]] else "Bango!")


class Turn(Ask, frozen=True):
    question = "You are calling. Turn the next card."

    def offers(self, t: Table) -> Sequence[Offer]:
        return (Choice("turn", label="Turn a card", target=STOCK),)

    def act(self, t: Table, move: Move) -> Script:
        (called,) = t.draw(STOCK, CALLED)
        t.say(f"@{self.seat} turned {t.signs(called)}.", call=RANK_NAMES[rank(called)].capitalize())
        for seat in t[DEALT_IN]:
            if matches := [card for card in t[ROW[seat]] if rank(card) == rank(called)]:
                t.move(matches, ROW[seat], MATCHED[seat], says="{who} turned down {cards}.")
        if winners := [seat for seat in t[DEALT_IN] if not t[ROW[seat]]]:
            won = "took" if len(winners) == 1 else "split"
            t.say(f"{who(winners)} turned down all five, and {won} {t[POT]}.", moment="Bango!")
            share(t, POT, winners, "The pot")
        elif t[STOCK]:
            return (self,)
        else:
            t.say("The pack ran out with no winner, so the pot was carried over.")
        return None
