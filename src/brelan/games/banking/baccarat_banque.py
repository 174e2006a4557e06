"""Baccarat Banque: Baccara with an auctioned bank, and punters who choose only on 5."""

from brelan.games.banking._baccarat import ON_FIVE
from brelan.games.banking._bank import BANK, STANDING, KeepBank, NameBank
from brelan.games.banking._two_tables import TwoTableOptions, TwoTables
from brelan.kernel import STOCK, Script, Table
from brelan.mechanics.auction import Lot, auction
from brelan.mechanics.banks import first_able


class BaccaratBanque(TwoTables[TwoTableOptions]):
    id = "baccarat-banque"
    name = "Baccarat Banque"
    summary = "Whoever will risk the most holds the bank against two hands, until it breaks."
    other_names = ("Baccarat à deux tableaux",)
    punters_latitude = ON_FIVE

    def shuffle(self, t: Table) -> None:
        if t[STANDING] and len(t[STOCK]) < self.options.cut:
            t[STANDING] = 0
            t.say(f"The shoe was finished, and with it @{t.dealer}'s bank.")
        super().shuffle(t)

    def deal(self, t: Table) -> Script:
        return self.open_bank, self.coup, self.count_bank

    def open_bank(self, t: Table) -> Script:
        if t[STANDING]:
            return (KeepBank(t.dealer),)
        return (NameBank(t.dealer),) if t.stacked and not t.deals_played else self.new_bank(t)

    def new_bank(self, t: Table) -> Script:
        t.say("The bank was put up for auction, to go to whoever would risk most.")
        lot = Lot("the bank", self.put_up, least=self.least_bank, step=self.least_bank)
        return (*(auction(t, lot, t.seats()) or ()), self.fill_vacancy)

    def fill_vacancy(self, t: Table) -> None:
        if not t[BANK]:
            self.put_up(t, first_able(t, t.eldest, self.least_bank), self.least_bank)

    def count_bank(self, t: Table) -> None:
        if t[BANK] >= self.least_bank:
            t[STANDING] = t[BANK]
        else:
            t.say(f"@{t.dealer} lost the bank.", moment="The bank is broken")
        self.take_back_bank(t)

    def next_dealer(self, t: Table) -> int:
        return t.dealer
