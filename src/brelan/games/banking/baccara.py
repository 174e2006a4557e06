"""Baccara: a banker against a right hand and a left."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from brelan.games.banking._baccarat import (
    DOWN,
    FREE,
    NATURAL,
    PLAYED_BY,
    Baccarat,
    BaccaratOptions,
    Latitude,
    ThirdCard,
)
from brelan.kernel import (
    CHIPS,
    EVERYONE,
    About,
    Account,
    Amount,
    Ask,
    BadOption,
    Choice,
    Move,
    Notes,
    Offer,
    Script,
    Table,
    Var,
)
from brelan.mechanics.banks import first_able, pay_out, place
from brelan.mechanics.chips import able_to_pay

RIGHT, LEFT, BANKER = 0, 1, 2
CHEVAL = 2  # A stake lies on the right, on the left, or on the line between them.
SPOTS = ("Right", "Left", "À cheval")
LEAST_BANK = 2

BANK = Account("bank", "pot", label="Bank")
STAKE = Account("stake", "stake")  # By seat, then by spot.
COUPS_HELD = Var("coups-held", 0, seen=EVERYONE, keep=True)


class TwoTableOptions(BaccaratOptions, frozen=True, kw_only=True):
    cheval: Annotated[
        Literal["whole", "halves"],
        About("A stake on the line needs both hands, or counts as half on each."),
    ] = "whole"


class BaccaraOptions(TwoTableOptions, frozen=True, kw_only=True):
    bank_coups: Annotated[int, About("Coups before the bank passes left.", 1)] = 3


class Baccara(Baccarat[BaccaraOptions]):
    id = "baccara"
    name = "Baccara"
    summary = "Back the right hand, the left or both against the banker: nearest to nine wins."
    other_names = ("Baccarat",)
    seats = range(3, 12)
    usual_seats = 3
    option_type = BaccaraOptions
    hand_names = ("The right hand", "The left hand", "The bank")
    punters_latitude: ClassVar[Latitude] = FREE

    def check(self) -> None:
        if self.options.chips < LEAST_BANK:
            raise BadOption(f"Option chips must be at least {LEAST_BANK}, the least bank.")

    def deal(self, t: Table) -> Script:
        return NameBank(t.dealer), self.coup, self.return_bank

    def punters(self, t: Table) -> list[int]:
        return [seat for seat in able_to_pay(t, 1) if seat != t.dealer]

    def coup(self, t: Table) -> Script:
        t[PLAYED_BY[BANKER]] = t.dealer
        calls = map(Banco, self.punters(t))
        return (*calls, self.take_stakes, self.deal_hands, self.third_cards, self.settle)

    def take_stakes(self, t: Table) -> Script:
        if t[PLAYED_BY[RIGHT]] is not None:
            return None
        punters = self.punters(t)
        for hand, seat in ((RIGHT, punters[-1]), (LEFT, punters[0])):
            t[PLAYED_BY[hand]] = seat
            place(t, STAKE[seat][hand], 1)
        return tuple(map(Stake, punters))

    def uncovered(self, t: Table) -> int:
        return t[BANK] - sum(t[STAKE[seat][spot]] for seat in t.seats() for spot in range(3))

    def riding_on(self, t: Table, hand: int) -> float:
        """The chips that hang on one hand."""
        return sum(t[STAKE[seat][hand]] + t[STAKE[seat][CHEVAL]] / 2 for seat in t.seats())

    def third_cards(self, t: Table) -> Script:
        if t[NATURAL[BANKER]] or (t[NATURAL[RIGHT]] and t[NATURAL[LEFT]]):
            return None
        players = [(hand, t[PLAYED_BY[hand]]) for hand in (RIGHT, LEFT)]
        punters = (
            ThirdCard(s, hand, self.punters_latitude) for hand, s in players if s is not None
        )
        return (*punters, ThirdCard(t.dealer, BANKER, FREE))

    def settle(self, t: Table) -> None:
        points, fates = self.show_hands(t), []
        for hand in (RIGHT, LEFT):
            his, banks = points[hand], points[BANKER]
            outright = t[NATURAL[hand]] and not t[NATURAL[BANKER]]
            fates.append(1 if outright else (his > banks) - (his < banks))
            how = ("tied with", "beat", "lost to")[fates[-1]]
            ending = "won with its natural" if outright else f"{how} the bank, {his} to {banks}"
            t.say(f"{self.hand_names[hand]} {ending}.")
        for seat in t.seats():
            for hand in (RIGHT, LEFT):
                stake = STAKE[seat][hand]
                pay_out(t, stake, BANK, fates[hand] * t[stake], self.hand_names[hand])
            if staked := t[STAKE[seat][CHEVAL]]:
                whole = staked * fates[RIGHT] * (fates[RIGHT] == fates[LEFT])
                won = staked // 2 * sum(fates) if self.options.cheval == "halves" else whole
                pay_out(t, STAKE[seat][CHEVAL], BANK, won, "À cheval")
                fate = f"{'won' if won > 0 else 'lost'} {abs(won)}" if won else "was off"
                t.say(f"@{seat}'s stake à cheval {fate}.")

    def return_bank(self, t: Table) -> None:
        t.pay(BANK, CHIPS[t.dealer], t[BANK], "The bank")

    def next_dealer(self, t: Table) -> int:
        t[COUPS_HELD] += 1
        due = t[COUPS_HELD] >= self.options.bank_coups
        banker = first_able(t, t.eldest if due else t.dealer, LEAST_BANK)
        if due or banker != t.dealer:
            t[COUPS_HELD] = 0
        return banker

    def is_decided(self, t: Table) -> bool:
        return len(able_to_pay(t, 1)) < 3 or not able_to_pay(t, LEAST_BANK)

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        notes.account(BANK)
        for spot in (LEFT, CHEVAL, RIGHT):
            stakes = (STAKE[seat][spot] for seat in t.seats(0))
            if spot == CHEVAL:
                notes.spot(SPOTS[spot], stakes, self.cheval_hint)
            else:
                notes.spot(SPOTS[spot], stakes, "Pays even money", DOWN[spot])

    @property
    def cheval_hint(self) -> str:
        if self.options.cheval == "halves":
            return "Half on each hand"
        return "Wins if both win, loses if both lose"


class NameBank(Ask, frozen=True):
    question = "You are the banker. Name the bank: the most that the punters may stake in all."

    def offers(self, t: Table) -> Sequence[Offer]:
        return (Amount("bank", LEAST_BANK, t[CHIPS[self.seat]], 2, target=BANK),)

    def act(self, t: Table, move: Move) -> None:
        t.pay(CHIPS[self.seat], BANK, move.amount, "The bank")
        t.say(f"@{self.seat} put up a bank of {move.amount}.", call=f"A bank of {move.amount}")


class Banco(Ask, frozen=True):
    def offers(self, t: Table) -> Sequence[Offer] | None:
        if t[PLAYED_BY[RIGHT]] is not None or t[CHIPS[self.seat]] < t[BANK]:
            return None
        hint = "Stake the whole bank, half on each hand, and play both alone."
        return Choice("pass", label="No banco"), Choice("banco", label="Banco!", hint=hint)

    def prompt(self, t: Table) -> str:
        return f"Call banco, and take on the whole bank of {t[BANK]} alone?"

    def act(self, t: Table, move: Move) -> None:
        if move.verb == "pass":
            return
        bank = t[BANK]
        t.say(
            f"@{self.seat} took on the whole bank of {bank} alone, half on each hand.",
            moment="Banco!",
        )
        for hand, stake in ((RIGHT, bank - bank // 2), (LEFT, bank // 2)):
            t[PLAYED_BY[hand]] = self.seat
            place(t, STAKE[self.seat][hand], stake)


class Stake(Ask, frozen=True):
    def offers(self, t: Table[Baccara]) -> Sequence[Offer] | None:
        most, stakes = min(t.game.uncovered(t), t[CHIPS[self.seat]]), STAKE[self.seat]
        if most < 1:
            return None
        offers: list[Offer] = [
            Amount("stake", 1, most, 1, SPOTS[spot].lower(), spot, SPOTS[spot], target=stakes[spot])
            for spot in (RIGHT, LEFT)
        ]
        if most >= (unit := 2 if t.game.options.cheval == "halves" else 1):
            label, hint = SPOTS[CHEVAL], t.game.cheval_hint
            line = stakes[CHEVAL]
            offers.append(Amount("stake", unit, most, unit, "cheval", CHEVAL, label, hint, line))
        return (*offers, Choice("pass"))

    def prompt(self, t: Table[Baccara]) -> str:
        return f"Stake on a hand, or on the line. The bank covers {t.game.uncovered(t)} more."

    def act(self, t: Table, move: Move) -> None:
        if move.verb == "stake":
            place(t, STAKE[self.seat][move.value], move.amount)
            where = ("on the right hand", "on the left hand", "à cheval, on both hands")
            t.say(f"@{self.seat} staked {move.amount} {where[move.value]}.")
