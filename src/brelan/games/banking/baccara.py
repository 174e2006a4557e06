"""Baccara: a banker against a right hand and a left."""

from typing import Annotated

from brelan.games.banking.parts.baccarat import FREE
from brelan.games.banking.parts.bank import NameBank
from brelan.games.banking.parts.two_tables import TwoTableOptions, TwoTables
from brelan.kernel import EVERYONE, About, Script, Table, Var
from brelan.mechanics.banks import first_able
from brelan.scene import Notes

COUPS_HELD = Var("coups-held", 0, seen=EVERYONE, keep=True)


class BaccaraOptions(TwoTableOptions, frozen=True, kw_only=True):
    bank_coups: Annotated[int, About("Coups before the bank passes left.", 1)] = 3


class Baccara(TwoTables[BaccaraOptions]):
    id = "baccara"
    name = "Baccara"
    summary = "Back the right hand, the left or both against the banker: nearest to nine wins."
    other_names = ("Baccarat",)
    option_type = BaccaraOptions
    punters_rule = FREE

    def deal(self, t: Table) -> Script:
        return NameBank(t.dealer), self.coup, self.take_back_bank

    def next_dealer(self, t: Table) -> int:
        t[COUPS_HELD] += 1
        due = t[COUPS_HELD] >= self.options.bank_coups
        banker = first_able(t, t.eldest if due else t.dealer, self.least_bank)
        if due or banker != t.dealer:
            t[COUPS_HELD] = 0
        return banker

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        notes.fact("This banker's coup", f"{t[COUPS_HELD] + 1} of {self.options.bank_coups}")
