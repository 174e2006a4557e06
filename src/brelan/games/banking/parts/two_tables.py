"""A coup of baccarat against two hands, a right and a left, with a line between them."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from brelan.games.banking.parts.baccarat import (
    DOWN,
    FREE,
    NATURAL,
    PLAYED_BY,
    BaccaratOptions,
    DrawingRule,
    ThirdCard,
    fate_of,
)
from brelan.games.banking.parts.bank import BANCO, BANK, STAKE, Banco, PlayersBank
from brelan.kernel import About, Amount, Ask, Attempt, Choice, Move, Offer, Script, Table
from brelan.mechanics.banks import pay_out, place
from brelan.scene import Notes

RIGHT, LEFT, BANKER = 0, 1, 2
CHEVAL = 2  # A stake lies on the right, on the left, or on the line between them.
SPOTS = ("Right", "Left", "À cheval")


class TwoTableOptions(BaccaratOptions, frozen=True, kw_only=True):
    cheval: Annotated[
        Literal["whole", "halves"],
        About("A stake on the line needs both hands, or counts as half on each."),
    ] = "whole"


TwoTableOptionsT = TypeVar("TwoTableOptionsT", bound=TwoTableOptions, covariant=True)


class TwoTables(PlayersBank[TwoTableOptionsT]):
    seats = range(3, 12)
    usual_seats = 3
    hand_names = ("The right hand", "The left hand", "The bank")
    spots = len(SPOTS)
    banco_hint = "half on each hand"
    punters_rule: ClassVar[DrawingRule]

    @property
    def ties_go_over(self) -> bool:
        """Whether the stakes on a hand that ties stay there for the next coup."""
        return False

    def coup(self, t: Table) -> Script:
        t[PLAYED_BY[BANKER]] = t.dealer
        return self.staking, self.deal_hands, self.third_cards, self.settle

    def staking(self, t: Table) -> Script:
        return (*map(Banco, self.punters(t)), self.take_stakes)

    def take_stakes(self, t: Table) -> Script:
        if t[BANCO] is not None:
            return None
        punters = self.punters(t)
        for hand, seat in ((RIGHT, punters[-1]), (LEFT, punters[0])):
            self.take_up(t, hand, seat)
        return tuple(map(Stake, punters))

    def take_up(self, t: Table, hand: int, seat: int) -> None:
        t[PLAYED_BY[hand]] = seat
        place(t, STAKE[seat][hand], 1)
        t.say(f"@{seat} staked 1 to play {self.hand_names[hand].lower()}.")

    def riding_on(self, t: Table, hand: int) -> float:
        return self.staked(t, hand) + self.staked(t, CHEVAL) / 2

    def third_cards(self, t: Table) -> Script:
        if t[NATURAL[BANKER]] or (t[NATURAL[RIGHT]] and t[NATURAL[LEFT]]):
            return None
        players = [(hand, t[PLAYED_BY[hand]]) for hand in (RIGHT, LEFT)]
        punters = (ThirdCard(s, hand, self.punters_rule) for hand, s in players if s is not None)
        return (*punters, ThirdCard(t.dealer, BANKER, FREE))

    def settle(self, t: Table) -> None:
        points, fates = self.show_hands(t), []
        for hand in (RIGHT, LEFT):
            his, banks = points[hand], points[BANKER]
            outright = t[NATURAL[hand]] and not t[NATURAL[BANKER]]
            fates.append(fate_of(t, hand, BANKER))
            how = ("tied with", "beat", "lost to")[fates[-1]]
            ending = "won with its natural" if outright else f"{how} the bank, {his} to {banks}"
            t.say(f"{self.hand_names[hand]} {ending}.")
        waiting = [hand for hand in (RIGHT, LEFT) if self.ties_go_over and not fates[hand]]
        if len(waiting) == 2:
            return
        for seat in t.seats():
            for hand in (hand for hand in (RIGHT, LEFT) if hand not in waiting):
                stake = STAKE[seat][hand]
                pay_out(t, stake, BANK, fates[hand] * t[stake], self.hand_names[hand])
            if t[STAKE[seat][CHEVAL]]:
                self.settle_line(t, seat, fates, waiting)

    def settle_line(self, t: Table, seat: int, fates: list[int], waiting: list[int]) -> None:
        line = STAKE[seat][CHEVAL]
        won = t[line] * fates[RIGHT] * (fates[RIGHT] == fates[LEFT])
        if self.options.cheval == "halves":
            won = t[line] // 2 * sum(fates)
            for hand in waiting:
                t.pay(line, STAKE[seat][hand], t[line] // 2, "Stake")
        pay_out(t, line, BANK, won, "À cheval")
        fate = f"{'won' if won > 0 else 'lost'} {abs(won)}" if won else "was off"
        t.say(f"@{seat}'s stake à cheval {fate}.")

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        for spot in (RIGHT, CHEVAL, LEFT):  # Left to right on screen, where the banker faces us.
            stakes = (STAKE[seat][spot] for seat in t.seats(0))
            if spot == CHEVAL:
                notes.spot(SPOTS[spot], stakes, self.cheval_hint)
            else:
                hint = f"The banker's {SPOTS[spot].lower()}. Even money"
                notes.spot(SPOTS[spot], stakes, hint, DOWN[spot])

    @property
    def cheval_hint(self) -> str:
        if self.options.cheval == "halves":
            return "Half on each hand"
        return "Wins if both win, loses if both lose"


class Stake(Ask, frozen=True):
    def offers(self, t: Table[TwoTables[Any]]) -> Sequence[Offer] | None:
        most, stakes = t.game.most_stake(t, self.seat), STAKE[self.seat]
        if most < 1:
            return None
        offers: list[Offer] = [
            Amount("stake", 1, most, 1, name.lower(), spot, name, target=stakes[spot], thin=True)
            for spot, name in enumerate(SPOTS[:CHEVAL])
        ]
        if most >= (unit := 2 if t.game.options.cheval == "halves" else 1):
            label, hint = SPOTS[CHEVAL], t.game.cheval_hint
            line = stakes[CHEVAL]
            offers.append(
                Amount("stake", unit, most, unit, "cheval", CHEVAL, label, hint, line, thin=True)
            )
        return (*offers, Choice("pass", label="No stake"))

    def prompt(self, t: Table[TwoTables[Any]]) -> str:
        return f"Stake on a hand, or on the line. {t.game.stake_prompt(t, self.seat)}"

    def refusal(self, t: Table[TwoTables[Any]], attempt: Attempt) -> str | None:
        return t.game.banco_refusal(t, self.seat, attempt)

    def act(self, t: Table, move: Move) -> None:
        if move.verb == "stake":
            place(t, STAKE[self.seat][move.value], move.amount)
            where = ("on the right hand", "on the left hand", "à cheval, on both hands")
            t.say(f"@{self.seat} staked {move.amount} {where[move.value]}.")
