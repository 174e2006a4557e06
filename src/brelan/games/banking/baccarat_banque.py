"""Baccarat Banque: Baccara with an auctioned bank, and punters who choose only on 5."""

from typing import Annotated, ClassVar

from brelan.games.banking.parts.baccarat import ON_FIVE, PLAYED_BY
from brelan.games.banking.parts.bank import BANCO, BANK, STAKE, STANDING, KeepBank, NameBank
from brelan.games.banking.parts.two_tables import LEFT, RIGHT, Stake, TwoTableOptions, TwoTables
from brelan.kernel import CHIPS, STOCK, About, Script, Table
from brelan.mechanics.auction import Lot, auction
from brelan.mechanics.banks import first_able


class BanqueOptions(TwoTableOptions, frozen=True, kw_only=True):
    bank_ends_with_shoe: Annotated[
        bool, About("The bank is auctioned again whenever the shoe is finished.")
    ] = False
    ties_go_over: Annotated[
        bool, About("Stakes on a hand that ties stay for the next coup, instead of going back.")
    ] = True
    limit_bancos: Annotated[bool, About("Nobody goes banco more than twice running.")] = True


class BaccaratBanque(TwoTables[BanqueOptions]):
    id = "baccarat-banque"
    name = "Baccarat Banque"
    summary = "Whoever will risk the most holds the bank against two hands, until it breaks."
    other_names = ("Baccarat à deux tableaux",)
    revision = 2
    earlier_rules: ClassVar = {
        1: {"bank_ends_with_shoe": True, "ties_go_over": False, "limit_bancos": False}
    }
    option_type = BanqueOptions
    punters_rule = ON_FIVE

    @property
    def ties_go_over(self) -> bool:
        return self.options.ties_go_over

    def shoe_ends_bank(self, t: Table) -> bool:
        return self.options.bank_ends_with_shoe and len(t[STOCK]) < self.options.cut

    def shuffle(self, t: Table) -> None:
        if t[STANDING] and self.shoe_ends_bank(t):
            t[STANDING] = 0
            t.say(f"The shoe was finished, and with it @{t.dealer}'s bank.")
        super().shuffle(t)

    def deal(self, t: Table) -> Script:
        return self.open_bank, self.coup, self.count_bank

    def open_bank(self, t: Table) -> Script:
        if self.all_staked(t):
            return None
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

    def staking(self, t: Table) -> Script:
        if self.all_staked(t):
            return self.after_tie(t)
        return (*(super().staking(t) or ()), self.count_banco)

    def count_banco(self, t: Table) -> None:
        if self.options.limit_bancos:
            super().count_banco(t)

    def after_tie(self, t: Table) -> Script:
        """A hand that tied keeps its player. If the other did not, it is staked on afresh."""
        both = all(self.staked(t, hand) for hand in (RIGHT, LEFT))
        t.say("The stakes stayed as they lay, after the tie.")
        seats = [seat for seat in t.seats()[:-1] if t[CHIPS[seat]] or self.staked_by(t, seat)]
        t[BANCO] = self.lone_staker(t)
        for hand, nearest in ((RIGHT, seats[::-1]), (LEFT, seats)):
            seat = next((seat for seat in nearest if t[STAKE[seat][hand]]), nearest[0])
            t[PLAYED_BY[hand]] = seat
            if not t[STAKE[seat][hand]] and self.most_stake(t, seat) > 0:
                self.take_up(t, hand, seat)
        if both or t[BANCO] is not None:
            return None
        return (*map(Stake, self.punters(t)), self.count_fresh_banco)

    def count_fresh_banco(self, t: Table) -> None:
        """A coup that settles a tie may add to a run of bancos, but does not end one."""
        if self.lone_staker(t) is not None:
            self.count_banco(t)

    def count_bank(self, t: Table) -> None:
        if self.all_staked(t) and not self.shoe_ends_bank(t):
            return
        self.return_stakes(t)
        if t[BANK] >= self.least_bank:
            t[STANDING] = t[BANK]
        else:
            t.say(f"@{t.dealer} lost the bank.", moment="The bank is broken")
        self.take_back_bank(t)

    def next_dealer(self, t: Table) -> int:
        return t.dealer
