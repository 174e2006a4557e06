"""Punto Banco: casino baccarat, in which both hands draw by rule and anyone may back either."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import Annotated, ClassVar

from brelan.games.banking.parts.baccarat import (
    DOWN,
    NATURAL,
    THIRD,
    Baccarat,
    BaccaratOptions,
    point,
)
from brelan.games.banking.parts.house import AgainstTheHouse
from brelan.games.banking.parts.roads import bead_plate, big_road
from brelan.kernel import (
    CHIPS,
    EVERYONE,
    HOUSE,
    STOCK,
    About,
    Account,
    Amount,
    Ask,
    Attempt,
    Choice,
    Move,
    Offer,
    Script,
    Table,
    Var,
)
from brelan.kernel.cards import rank
from brelan.mechanics.banks import pay_out, place
from brelan.mechanics.chips import DEALT_IN, able_to_pay
from brelan.scene import Notes

PLAYER, BANKER, TIE, PLAYER_PAIR, BANKER_PAIR = range(5)  # The first two are hands as well.
SPOTS = ("Player", "Banker", "Tie", "Player pair", "Banker pair")
PAIR_PAYS = 11
# The player's third cards against which the banker draws on 3 to 7.
_DRAWS_AGAINST = ((0, 1, 2, 3, 4, 5, 6, 7, 9), range(2, 8), range(4, 8), range(6, 8), ())

STAKE = Account("stake", "stake")  # By seat, then by spot.
LAST_BETS = Var[tuple[int, ...]]("last-bets", (), seen=EVERYONE, keep=True)  # By seat.
RESULTS = Var("results", "", seen=EVERYONE, keep=True)  # P, B or T for each coup of this shoe.


class PuntoBancoOptions(BaccaratOptions, frozen=True, kw_only=True):
    commission: Annotated[int, About("Per cent kept from a winning bet on Banker.", 0, 50)] = 5
    tie_pays: Annotated[int, About("The odds to 1 paid on a tie.", 1, 100)] = 8


def player_draws(made: int) -> bool:
    return made <= 5


def banker_draws(made: int, third: int | None) -> bool:
    """`third` is what the player's third card counts; None if he stood."""
    if third is None:
        return made <= 5
    return made <= 2 or third in _DRAWS_AGAINST[made - 3]


class PuntoBanco(AgainstTheHouse[PuntoBancoOptions], Baccarat[PuntoBancoOptions]):
    id = "punto-banco"
    name = "Punto Banco"
    summary = "Casino baccarat: back Player, Banker or a tie, and follow the shoe on the roads."
    seats = range(1, 8)
    usual_seats = 1
    option_type = PuntoBancoOptions
    defaults: ClassVar = {"packs": 8, "chips": 2000}
    hand_names = ("Player", "Banker")

    @cached_property
    def odds(self) -> tuple[Fraction | int, ...]:
        """What a chip wins on each spot."""
        on_banker = 1 - Fraction(self.options.commission, 100)
        return 1, on_banker, self.options.tie_pays, PAIR_PAYS, PAIR_PAYS

    @property
    def least_stake(self) -> int:
        return self.odds[BANKER].denominator

    def terms(self, spot: int) -> str:
        if spot == BANKER and self.options.commission:
            return f"1 to 1, less {self.options.commission}%"
        return f"{self.odds[spot]} to 1"

    def shuffle(self, t: Table) -> None:
        if len(t[STOCK]) < self.options.cut:
            t[RESULTS] = ""
        super().shuffle(t)

    def deal(self, t: Table) -> Script:
        t[DEALT_IN] = able_to_pay(t, self.least_stake)
        return (*map(PlaceBets, t[DEALT_IN]), self.deal_hands, self.third_cards, self.settle)

    def third_cards(self, t: Table) -> None:
        if t[NATURAL[PLAYER]] or t[NATURAL[BANKER]]:
            return
        self.draw_if(t, PLAYER, player_draws(point(t[DOWN[PLAYER]])))
        third = point(t[THIRD[PLAYER]]) if t[THIRD[PLAYER]] else None
        self.draw_if(t, BANKER, banker_draws(point(t[DOWN[BANKER]]), third))

    def draw_if(self, t: Table, hand: int, draws: bool) -> None:
        name, made = self.hand_names[hand], point(t[DOWN[hand]])
        if draws:
            t.draw(STOCK, THIRD[hand], says=f"{name} had {made}, and drew {{cards}}.")
        else:
            t.say(f"{name} stood on {made}.")

    def settle(self, t: Table) -> None:
        fate = self.compare(t)
        t[RESULTS] += "TPB"[fate]
        pairs = (len(set(map(rank, t[DOWN[hand]]))) == 1 for hand in (PLAYER, BANKER))
        fates = (fate, -fate, *(1 if won else -1 for won in (not fate, *pairs)))
        for seat in t[DEALT_IN]:
            for spot, name in enumerate(SPOTS):
                if staked := t[STAKE[seat][spot]]:
                    won = int(staked * (self.odds[spot] if fates[spot] > 0 else fates[spot]))
                    pay_out(t, STAKE[seat][spot], HOUSE, won, name)
                    how = ("got back", "won", "lost")[fates[spot]]
                    t.say(f"@{seat} {how} {abs(won) or staked} on {name}.")

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        self.note_out_of_chips(t, notes, t[DEALT_IN])
        for spot in (PLAYER_PAIR, PLAYER, TIE, BANKER, BANKER_PAIR):
            stakes = (STAKE[seat][spot] for seat in t.seats())
            notes.spot(SPOTS[spot], stakes, self.terms(spot), DOWN[spot] if spot < TIE else None)
        notes.widget(bead_plate(t[RESULTS]))
        notes.widget(big_road(t[RESULTS]))


class PlaceBets(Ask, frozen=True):
    def bets(self, t: Table) -> tuple[int, ...]:
        return tuple(t[STAKE[self.seat][spot]] for spot in range(len(SPOTS)))

    def offers(self, t: Table[PuntoBanco]) -> Sequence[Offer]:
        unit, chips, stakes = t.game.least_stake, t[CHIPS[self.seat]], STAKE[self.seat]
        bet = partial(Amount, "bet", unit, chips, unit, thin=True)
        offers: list[Offer] = [
            bet(name.lower(), spot, name, t.game.terms(spot), stakes[spot])
            for spot, name in enumerate(SPOTS)
            if chips >= unit and not t[stakes[spot]]
        ]
        if any(self.bets(t)):
            last = self.seat == t[DEALT_IN][-1]
            return (*offers, Choice("done", label="Deal" if last else "No more bets"))
        if 0 < (again := sum(t[LAST_BETS[self.seat]])) <= chips:
            offers.append(Choice("repeat", label=f"Same again: {again}"))
        return (*offers, Choice("done", label="Watch this coup"))

    def prompt(self, t: Table) -> str:
        if any(self.bets(t)):
            return "Add another bet, or play the coup."
        return "Which hand will come nearer to 9? Back Player or Banker, a tie, or a pair."

    def refusal(self, t: Table, attempt: Attempt) -> str | None:
        taken = [name.lower() for name, bet in zip(SPOTS, self.bets(t), strict=True) if bet]
        if attempt.verb == "bet" and " ".join(attempt.words[1:]) in taken:
            return "You may make only one bet on each spot."
        return None

    def act(self, t: Table, move: Move) -> Script:
        if move.verb == "bet":
            self._bet(t, move.value, move.amount)
            return (self,)
        if move.verb == "repeat":
            for spot, amount in enumerate(t[LAST_BETS[self.seat]]):
                self._bet(t, spot, amount)
        elif any(self.bets(t)):
            t[LAST_BETS[self.seat]] = self.bets(t)
        return None

    def _bet(self, t: Table, spot: int, amount: int) -> None:
        if amount:
            place(t, STAKE[self.seat][spot], amount)
            t.say(f"@{self.seat} bet {amount} on {SPOTS[spot]}.")
