"""Baccarat with a player as banker: putting up the bank, keeping it, and going banco."""

from collections.abc import Sequence
from typing import Any, ClassVar

from brelan.games.banking.parts.baccarat import PLAYED_BY, Baccarat, BaccaratOptionsT
from brelan.kernel import (
    CHIPS,
    EVERYONE,
    Account,
    Amount,
    Ask,
    Attempt,
    BadOption,
    Choice,
    Move,
    Offer,
    Script,
    Table,
    Var,
)
from brelan.mechanics.banks import pay_out, place
from brelan.mechanics.chips import able_to_pay
from brelan.scene import Notes

BANK = Account("bank", "pot", label="Bank")
STAKE = Account("stake", "stake")  # By seat, then by spot. A hand's spot has the hand's number.
BANCO = Var[int | None]("banco", None, seen=EVERYONE)
# The size of the bank that its holder may keep. Between coups the chips go back to his stack, so
# that the score sheet counts them.
STANDING = Var("standing-bank", 0, seen=EVERYONE, keep=True)
MOST_BANCOS = 2
# Who has gone banco in the latest coups, the last one last; empty after a coup with no banco.
BANCO_RUN = Var[tuple[int, ...]]("banco-run", (), seen=EVERYONE, keep=True)


class PlayersBank(Baccarat[BaccaratOptionsT]):
    """The least bank is a chip for each of the punters' hands."""

    spots: ClassVar[int]
    banco_hint: ClassVar[str]

    @property
    def least_bank(self) -> int:
        return len(self.hand_names) - 1

    def check(self) -> None:
        if self.options.chips < self.least_bank:
            raise BadOption(f"Option chips must be at least {self.least_bank}, the least bank.")

    def punters(self, t: Table[Any]) -> list[int]:
        return [seat for seat in able_to_pay(t, 1) if seat != t.dealer]

    def staked(self, t: Table[Any], spot: int) -> int:
        return sum(t[STAKE[seat][spot]] for seat in t.seats())

    def staked_by(self, t: Table[Any], seat: int) -> int:
        return sum(t[STAKE[seat][spot]] for spot in range(self.spots))

    def all_staked(self, t: Table[Any]) -> int:
        return sum(self.staked(t, spot) for spot in range(self.spots))

    def uncovered(self, t: Table[Any]) -> int:
        return t[BANK] - self.all_staked(t)

    def may_banco(self, t: Table[Any], seat: int) -> bool:
        return t[BANCO_RUN] != (seat,) * MOST_BANCOS

    def is_held_back(self, t: Table[Any], seat: int) -> bool:
        """Whether covering the rest of the bank would be one banco too many."""
        return not self.may_banco(t, seat) and self.staked_by(t, seat) == self.all_staked(t)

    def most_stake(self, t: Table[Any], seat: int) -> int:
        return min(self.uncovered(t) - self.is_held_back(t, seat), t[CHIPS[seat]])

    def stake_prompt(self, t: Table[Any], seat: int) -> str:
        covers = f"The bank covers {self.uncovered(t)} more"
        if self.is_held_back(t, seat):
            return f"{covers}, but after two bancos running you must leave a chip of it."
        return f"{covers}."

    def banco_refusal(self, t: Table[Any], seat: int, attempt: Attempt) -> str | None:
        if self.may_banco(t, seat):
            return None
        whole = attempt.verb == "stake" and attempt.words[:1] == (str(self.uncovered(t)),)
        if attempt.verb == "banco" or (whole and self.is_held_back(t, seat)):
            return (
                "Nobody goes banco more than twice running, by call or by staking the whole bank."
            )
        return None

    def lone_staker(self, t: Table[Any]) -> int | None:
        """Who has taken on the whole bank alone, with the call or without."""
        return next((seat for seat in t.seats() if self.staked_by(t, seat) == t[BANK]), None)

    def count_banco(self, t: Table[Any]) -> None:
        """Update the run of bancos, once the stakes are made."""
        if (seat := self.lone_staker(t)) is None:
            t[BANCO_RUN] = ()
            return
        if t[BANCO] is None:
            t[BANCO] = seat
            t.say(f"@{seat} had staked the whole bank alone, which is going banco.")
        t[BANCO_RUN] = (*t[BANCO_RUN], seat)[-MOST_BANCOS:]

    def riding_on(self, t: Table[Any], hand: int) -> float:
        """The chips that one hand's result decides."""
        return self.staked(t, hand)

    def put_up(self, t: Table[Any], banker: int, bank: int) -> None:
        t.dealer = banker
        t.pay(CHIPS[banker], BANK, bank, "The bank")
        t.say(f"@{banker} put up a bank of {bank}.", call=f"A bank of {bank}")

    def new_bank(self, t: Table[Any]) -> Script:
        """Find the next banker, when one has retired."""
        raise NotImplementedError

    def take_back_bank(self, t: Table[Any]) -> None:
        t.pay(BANK, CHIPS[t.dealer], t[BANK], "The bank")

    def return_stakes(self, t: Table[Any]) -> None:
        for seat in t.seats():
            for spot in range(self.spots):
                pay_out(t, STAKE[seat][spot], BANK, 0, "")

    def is_decided(self, t: Table[Any]) -> bool:
        """The match goes on while a tie has left the bank and the stakes on the table."""
        too_few = len(able_to_pay(t, 1)) < len(self.hand_names)
        return not t[BANK] and (too_few or not able_to_pay(t, self.least_bank))

    def finish(self, t: Table[Any]) -> None:
        self.return_stakes(t)
        self.take_back_bank(t)

    def describe(self, t: Table[Any], notes: Notes) -> None:
        super().describe(t, notes)
        notes.account(BANK)
        if t[STANDING] and not t[BANK]:
            notes.fact("Bank stands at", t[STANDING])
        if (caller := t[BANCO]) is not None:
            notes.seat(caller, "Banco")


class NameBank(Ask, frozen=True):
    question = "You are the banker. Name the bank: the most that the punters may stake in all."

    def offers(self, t: Table[PlayersBank[Any]]) -> Sequence[Offer]:
        least = t.game.least_bank
        return (Amount("bank", least, t[CHIPS[self.seat]], least, target=BANK, thin=True),)

    def act(self, t: Table[PlayersBank[Any]], move: Move) -> None:
        t.game.put_up(t, self.seat, move.amount)


class KeepBank(Ask, frozen=True):
    def offers(self, t: Table) -> Sequence[Offer]:
        return (
            Choice("keep", label=f"Keep the bank of {t[STANDING]}"),
            Choice("retire", hint="Pocket the bank, and let another player hold it."),
        )

    def prompt(self, t: Table) -> str:
        return f"Your bank stands at {t[STANDING]}. Play on with all of it, or retire?"

    def act(self, t: Table[PlayersBank[Any]], move: Move) -> Script:
        bank, t[STANDING] = t[STANDING], 0
        if move.verb == "keep":
            t.game.put_up(t, self.seat, bank)
            return None
        t.say(f"@{self.seat} retired with a bank of {bank}.", call="The bank passes")
        return t.game.new_bank(t)


class Banco(Ask, frozen=True):
    def offers(self, t: Table[PlayersBank[Any]]) -> Sequence[Offer] | None:
        if t[BANCO] is not None or t[CHIPS[self.seat]] < t[BANK]:
            return None
        if not t.game.may_banco(t, self.seat):
            return None
        hint = f"Stake the whole bank, {t.game.banco_hint}. Nobody else may bet."
        return Choice("pass", label="No banco"), Choice("banco", label="Banco!", hint=hint)

    def prompt(self, t: Table) -> str:
        return f"Call banco, and take on the whole bank of {t[BANK]} alone?"

    def act(self, t: Table[PlayersBank[Any]], move: Move) -> None:
        if move.verb == "pass":
            return
        seat, bank, hands = self.seat, t[BANK], len(t.game.hand_names) - 1
        t[BANCO] = seat
        t.say(f"@{seat} took on the whole bank of {bank}, {t.game.banco_hint}.", moment="Banco!")
        for hand in range(hands):
            t[PLAYED_BY[hand]] = seat
            place(t, STAKE[seat][hand], bank // hands + (hand < bank % hands))
