"""Chemin de Fer: one hand against a bank that travels round the table."""

from collections.abc import Sequence
from typing import ClassVar

from brelan.games.banking._baccarat import (
    DOWN,
    FREE,
    NATURAL,
    ON_FIVE,
    PLAYED_BY,
    BaccaratOptions,
    ThirdCard,
)
from brelan.games.banking._bank import (
    BANCO,
    BANK,
    STAKE,
    STANDING,
    Banco,
    KeepBank,
    NameBank,
    PlayersBank,
)
from brelan.kernel import (
    CHIPS,
    EVERYONE,
    Amount,
    Ask,
    Attempt,
    Choice,
    Move,
    Notes,
    Offer,
    Script,
    Table,
    Var,
)
from brelan.mechanics.banks import first_able, pay_out, place

PUNTERS, BANKER = 0, 1
MOST_BANCOS = 2
# Who has gone banco in the latest coups, the last one last; empty after a coup with no banco.
BANCO_RUN = Var[tuple[int, ...]]("banco-run", (), seen=EVERYONE, keep=True)
LOST_BANCO = Var[int | None]("lost-banco", None, seen=EVERYONE, keep=True)


class CheminDeFer(PlayersBank[BaccaratOptions]):
    id = "chemin-de-fer"
    name = "Chemin de Fer"
    summary = "The bank grows while it wins and moves on when it loses. Dare you call banco?"
    other_names = ("Baccarat Chemin de Fer",)
    seats = range(2, 12)
    usual_seats = 4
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
        callers = [s for s in self.punters(t) if t[BANCO_RUN] != (s,) * MOST_BANCOS]
        return tuple(map(Banco, sorted(callers, key=lambda seat: seat != t[LOST_BANCO])))

    def take_stakes(self, t: Table) -> Script:
        if (caller := t[BANCO]) is not None:
            t[BANCO_RUN] = (*t[BANCO_RUN], caller)[-MOST_BANCOS:]
            return None
        t[BANCO_RUN] = ()
        punters = self.punters(t)
        return tuple(Stake(seat, last=seat == punters[-1]) for seat in punters)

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

    def is_decided(self, t: Table) -> bool:
        return not t[BANK] and super().is_decided(t)

    def finish(self, t: Table) -> None:
        for seat in t.seats():
            pay_out(t, STAKE[seat][PUNTERS], BANK, 0, "")
        self.take_back_bank(t)

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        stakes = (STAKE[seat][PUNTERS] for seat in t.seats(0))
        notes.spot("Punters", stakes, "Pays even money", DOWN[PUNTERS])


class Stake(Ask, frozen=True):
    last: bool

    def obliged(self, t: Table[CheminDeFer]) -> bool:
        return self.last and not t.game.staked(t, PUNTERS)

    def offers(self, t: Table[CheminDeFer]) -> Sequence[Offer] | None:
        if (most := min(t.game.uncovered(t), t[CHIPS[self.seat]])) < 1:
            return None
        stake = Amount("stake", 1, most, target=STAKE[self.seat][PUNTERS])
        return (stake,) if self.obliged(t) else (stake, Choice("pass", label="No stake"))

    def prompt(self, t: Table[CheminDeFer]) -> str:
        if self.obliged(t):
            return f"Nobody has staked against the bank of {t[BANK]}, so you must."
        return f"The bank covers {t.game.uncovered(t)} more. The highest stake plays the hand."

    def refusal(self, t: Table[CheminDeFer], attempt: Attempt) -> str | None:
        if attempt.verb == "banco":
            return "Banco is called before the stakes, and by nobody more than twice running."
        return self.prompt(t) if attempt.verb == "pass" and self.obliged(t) else None

    def act(self, t: Table, move: Move) -> None:
        if move.verb == "stake":
            place(t, STAKE[self.seat][PUNTERS], move.amount)
            t.say(f"@{self.seat} staked {move.amount}.")
