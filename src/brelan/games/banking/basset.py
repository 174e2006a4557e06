"""Basset: cards fall by turns for the banker and the punters, who have staked on their ranks."""

from typing import ClassVar

from brelan.games.banking.parts.couches import (
    BANKERS,
    COUCH,
    LADDERS,
    PUNTERS,
    STAKE,
    UNIT,
    BassetOptions,
    BassetTable,
    Couch,
    LayCouches,
    PayOrRide,
    cards_left,
    collect,
    index,
    spot_name,
    turned,
)
from brelan.games.banking.parts.house import AgainstTheHouse
from brelan.kernel import HOUSE, STOCK, BadOption, Script, Table, do
from brelan.kernel.cards import RANK_NAMES, rank
from brelan.mechanics.banks import pay_out
from brelan.mechanics.chips import DEALT_IN, able_to_pay
from brelan.scene import Notes
from brelan.scene.widgets import Listing

LAST_LATE_BET, LAST_WIN, LAST_CARD = 47, 50, 52  # Cards are numbered from 1, as turned.


class Basset(AgainstTheHouse[BassetOptions]):
    id = "basset"
    name = "Basset"
    summary = "Faro's Venetian parent: back a rank, then pocket the win or let it ride."
    other_names = ("Bassette", "Bassetta")
    confidence = "partly sourced"
    seats = range(1, 9)
    usual_seats = 4
    option_type = BassetOptions
    defaults: ClassVar = {"chips": 300, "deals": 3}

    @property
    def least_stake(self) -> int:
        return self.options.least_couch

    def check(self) -> None:
        if self.least_stake > self.options.max_bet:
            raise BadOption(f"Options min_bet and max_bet must have a multiple of {UNIT} between.")
        super().check()

    def usual_deals(self) -> int:
        return 3

    def deal(self, t: Table) -> Script:
        t[DEALT_IN] = able_to_pay(t, self.least_stake)
        return (*map(LayCouches, t[DEALT_IN]), self.bankers_card)

    def turn(self, t: Table, for_banker: bool) -> tuple[int, int, list[int]]:
        """Turn a card. Returns its number, its rank, and the seats that have staked on it."""
        number = len(turned(t)) + 1
        whose = "the banker" if for_banker else "nobody" if number == LAST_CARD else "the punters"
        says = f"Card {number}, for {whose}: {{cards}}."
        on = rank(t.draw(STOCK, BANKERS if for_banker else PUNTERS, says=says)[0])
        return number, on, [seat for seat in t[DEALT_IN] if t[STAKE[seat][on]]]

    def bankers_card(self, t: Table) -> Script:
        number, on, losers = self.turn(t, for_banker=True)
        for seat in losers:
            lost, how = t[STAKE[seat][on]], ""
            if t[COUCH[seat][on]].fasse == number:
                lost = int(lost * self.options.fasse_share)
                how = ": only part of the stake, as it was the fasse"
            pay_out(t, STAKE[seat][on], HOUSE, -lost, f"Lost on the {RANK_NAMES[on]}")
            t.say(f"@{seat} lost {lost} on the {RANK_NAMES[on]}{how}.")
        late = self.options.late_bets and number <= LAST_LATE_BET
        return (*(map(LayCouches, t[DEALT_IN]) if late else ()), self.punters_card)

    def punters_card(self, t: BassetTable) -> Script:
        number, on, backers = self.turn(t, for_banker=False)
        wins = []
        for seat in backers:
            couch = t[COUCH[seat][on]]
            if number == LAST_CARD or number < couch.fasse:
                collect(t, seat, on)
            else:
                t[COUCH[seat][on]] = Couch(wins=couch.wins + 1)
                wins.append(do(self.pay_or_ride, seat, on))
        return None if number == LAST_CARD else (*wins, self.bankers_card)

    def pay_or_ride(self, t: BassetTable, seat: int, on: int) -> Script:
        ask, top = PayOrRide(seat, on), len(LADDERS[self.options.ladder])
        if len(turned(t)) < LAST_WIN and t[COUCH[seat][on]].wins < top and len(ask.offers(t)) > 1:
            return (ask,)
        collect(t, seat, on)
        return None

    def describe(self, t: Table, notes: Notes) -> None:
        self.note_out_of_chips(t, notes, t[DEALT_IN])
        notes.zone(STOCK, "Pack")
        notes.zone(BANKERS, note="Loses", tone="red")
        notes.zone(PUNTERS, note="Wins" if t[STOCK] else "Void", tone="green")
        notes.fact("Turned", f"{len(turned(t))} of {LAST_CARD}")
        riding = []
        for on, left in cards_left(t).items():
            notes.spot(spot_name(on), (STAKE[seat][on] for seat in t.seats()), f"{left} left")
            for seat in t.seats():
                if won := self.options.winnings(t[STAKE[seat][on]], t[COUCH[seat][on]].wins):
                    riding.append((f"@{seat}", index(on), str(won)))
        if riding:
            notes.widget(Listing("Winnings riding", ("Punter", "On", "Chips"), tuple(riding)))
