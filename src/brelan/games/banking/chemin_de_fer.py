"""Chemin de Fer: one hand against a bank that travels round the table."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from brelan.games.banking.parts.baccarat import (
    DOWN,
    FREE,
    NATURAL,
    ON_FIVE,
    PLAYED_BY,
    BaccaratOptions,
    ThirdCard,
)
from brelan.games.banking.parts.bank import (
    BANCO,
    BANCO_RUN,
    BANK,
    STAKE,
    STANDING,
    Banco,
    KeepBank,
    NameBank,
    PlayersBank,
)
from brelan.kernel import (
    EVERYONE,
    About,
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
from brelan.mechanics.banks import first_able, pay_out, place
from brelan.scene import Notes

PUNTERS, BANKER = 0, 1
LOST_BANCO = Var[int | None]("lost-banco", None, seen=EVERYONE, keep=True)


class CheminDeFerOptions(BaccaratOptions, frozen=True, kw_only=True):
    whole_bank_is_banco: Annotated[
        bool, About("Staking the whole bank alone counts as going banco.")
    ] = True


class CheminDeFer(PlayersBank[CheminDeFerOptions]):
    id = "chemin-de-fer"
    name = "Chemin de Fer"
    summary = "The bank grows while it wins and moves on when it loses. Dare you call banco?"
    other_names = ("Baccarat Chemin de Fer",)
    seats = range(2, 12)
    usual_seats = 4
    revision = 2
    earlier_rules: ClassVar = {1: {"whole_bank_is_banco": False}}
    option_type = CheminDeFerOptions
    defaults: ClassVar = {"packs": 6}
    hand_names = ("The punters' hand", "The bank")
    spots = 1
    banco_hint = "alone"

    def deal(self, t: Table) -> Script:
        coup = (self.take_up_hands, self.deal_hands, self.third_cards, self.settle)
        if self.staked(t, PUNTERS):
            t.say("The stakes stayed as they lay, after the tie.")
            return coup
        opening = KeepBank(t.dealer) if t[STANDING] else NameBank(t.dealer)
        return (opening, self.call_banco, self.take_stakes, *coup)

    def new_bank(self, t: Table) -> Script:
        t.dealer = first_able(t, t.eldest, self.least_bank)
        return (NameBank(t.dealer),)

    def call_banco(self, t: Table) -> Script:
        return tuple(map(Banco, sorted(self.punters(t), key=lambda seat: seat != t[LOST_BANCO])))

    def take_stakes(self, t: Table) -> Script:
        if t[BANCO] is not None:
            return (self.count_banco,)
        counts = self.options.whole_bank_is_banco
        # Somebody must oppose a bank of one chip, even if it takes a third banco.
        if not counts or not any(self.most_stake(t, seat) for seat in self.punters(t)):
            t[BANCO_RUN] = ()
        able = [seat for seat in self.punters(t) if self.most_stake(t, seat)]
        stakes = tuple(Stake(seat, last=seat == able[-1]) for seat in able)
        return (*stakes, self.count_banco) if counts else stakes

    def take_up_hands(self, t: Table) -> None:
        player = max(t.seats(), key=lambda seat: t[STAKE[seat][PUNTERS]])
        t[PLAYED_BY[PUNTERS]], t[PLAYED_BY[BANKER]] = player, t.dealer
        if t[BANCO_RUN]:
            t[BANCO] = player  # It still stands after a tie.
        else:
            t.say(f"@{player} had the highest stake, and played for the punters.")

    def third_cards(self, t: Table) -> Script:
        player = t[PLAYED_BY[PUNTERS]]
        if player is None or t[NATURAL[PUNTERS]] or t[NATURAL[BANKER]]:
            return None
        return ThirdCard(player, PUNTERS, ON_FIVE), ThirdCard(t.dealer, BANKER, FREE)

    def settle(self, t: Table) -> None:
        if not (fate := self.compare(t)):
            return
        for seat in t.seats():
            stake = STAKE[seat][PUNTERS]
            pay_out(t, stake, BANK, fate * t[stake], "Against the bank")
        t[LOST_BANCO] = t[BANCO] if fate < 0 else None
        if fate < 0:
            t[STANDING] = t[BANK]
            t.say(f"@{t.dealer}'s bank grew to {t[BANK]}.")
        else:
            t.say(f"@{t.dealer} paid the punters, and gave up the bank.", call="The bank passes")
        self.take_back_bank(t)

    def next_dealer(self, t: Table) -> int:
        return t.dealer if t[BANK] or t[STANDING] else first_able(t, t.eldest, self.least_bank)

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        stakes = (STAKE[seat][PUNTERS] for seat in t.seats(0))
        notes.spot("Punters", stakes, "Pays even money", DOWN[PUNTERS])


class Stake(Ask, frozen=True):
    last: bool

    def obliged(self, t: Table[CheminDeFer]) -> bool:
        return self.last and not t.game.staked(t, PUNTERS)

    def offers(self, t: Table[CheminDeFer]) -> Sequence[Offer] | None:
        if (most := t.game.most_stake(t, self.seat)) < 1:
            return None
        stake = Amount("stake", 1, most, target=STAKE[self.seat][PUNTERS], thin=True)
        return (stake,) if self.obliged(t) else (stake, Choice("pass", label="No stake"))

    def prompt(self, t: Table[CheminDeFer]) -> str:
        covers = t.game.stake_prompt(t, self.seat)
        if not self.obliged(t):
            return f"{covers} The highest stake plays the hand."
        must = f"Nobody has staked against the bank of {t[BANK]}, so you must."
        return f"{must} {covers}" if t.game.is_held_back(t, self.seat) else must

    def refusal(self, t: Table[CheminDeFer], attempt: Attempt) -> str | None:
        if attempt.verb == "banco":
            return "Banco is called before the stakes, and by nobody more than twice running."
        if attempt.verb == "pass" and self.obliged(t):
            return self.prompt(t)
        return t.game.banco_refusal(t, self.seat, attempt)

    def act(self, t: Table, move: Move) -> None:
        if move.verb == "stake":
            place(t, STAKE[self.seat][PUNTERS], move.amount)
            t.say(f"@{self.seat} staked {move.amount}.")
