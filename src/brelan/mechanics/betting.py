"""Games of bet and showdown: the betting round, folding, and the course of the match."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from brelan.kernel import (
    CHIPS,
    EVERYONE,
    HAND,
    POT,
    About,
    Amount,
    Ask,
    Attempt,
    Cards,
    ChipOptions,
    Choice,
    Game,
    Move,
    Notes,
    Offer,
    Script,
    Table,
    Var,
    Zone,
    end_deal,
    who,
)
from brelan.kernel.cards import HIDDEN
from brelan.kernel.words import sentence_case
from brelan.mechanics.chips import DEALT_IN, share, share_what_is_left
from brelan.mechanics.dealing import MUCK
from brelan.mechanics.poker_hands import Value, high, name_of
from brelan.mechanics.pots import (
    BET,
    LIVE,
    PAID,
    Pot,
    at_stake,
    close_pots,
    collect,
    pay_in,
    pots,
    put_up,
)

OPENER = Var[int | None]("opener", None, seen=EVERYONE)  # Who made the deal's first bet.


class BettingOptions(ChipOptions, frozen=True, kw_only=True):
    chips: Annotated[int, About("Each player's chips at the start.", 1)] = 200
    betting: Annotated[
        Literal["fixed", "spread"], About("Bets are exactly the limit, or anything up to it.")
    ] = "fixed"
    max_raises: Annotated[int, About("Raises in a round, after the opening bet.", 0, 100)] = 3
    check_raise: Annotated[bool, About("A player who has checked may still raise.")] = True


class AnteOptions(BettingOptions, frozen=True, kw_only=True):
    ante: Annotated[int, About("What each player pays before the deal.")] = 1


class OneRoundOptions(AnteOptions, frozen=True, kw_only=True):
    big_bet: Annotated[int, About("The limit on a bet or a raise.", 1)] = 4


class LimitOptions(AnteOptions, frozen=True, kw_only=True):
    small_bet: Annotated[int, About("The limit in the early rounds.", 1)] = 2
    big_bet: Annotated[int, About("The limit in the late rounds.", 1)] = 4


BettingOptionsT = TypeVar("BettingOptionsT", bound=BettingOptions, covariant=True)
LimitOptionsT = TypeVar("LimitOptionsT", bound=LimitOptions, covariant=True)


class Round(Struct, frozen=True):
    """A betting round so far."""

    limit: int
    least: int  # The smallest full bet or raise.
    price: int = 0
    bets: int = 0  # Full bets and raises; a blind is the first.
    blind: bool = False
    may_check: bool = True
    faced: tuple[tuple[int, int], ...] = ()  # (seat, the price as he left it), for each act.


class Vying(Game[BettingOptionsT]):
    """A deal's script has `self.ante_up`, cards and `do(self.bet, …)`, then `self.showdown`."""

    option_type = LimitOptions
    counts = "chips"

    def zones_of(self, seat: int) -> Sequence[Zone]:
        """Where a seat's cards lie."""
        return (HAND[seat],)

    def cards_of(self, t: Table[Any], seat: int) -> Cards:
        """All the cards that a seat may use."""
        return b"".join(t[zone] for zone in self.zones_of(seat))

    def value(self, cards: Cards) -> Value:
        return high(cards)

    def value_of(self, t: Table[Any], seat: int) -> Value:
        """What a seat's cards are worth at a showdown."""
        return self.value(self.cards_of(t, seat))

    def best_of(self, t: Table[Any], seats: Sequence[int]) -> list[int]:
        """Those among some seats who would win a showdown between them."""
        values = [self.value_of(t, seat) for seat in seats]
        best = max(values)
        return [seat for seat, value in zip(seats, values, strict=True) if value == best]

    def name_of(self, value: Value) -> str:
        return name_of(value)

    def may_open(self, t: Table[Any], seat: int) -> bool:
        """Whether a seat's cards allow it the first bet of a round."""
        return True

    def in_match(self, t: Table[Any]) -> tuple[int, ...]:
        return tuple(seat for seat in t.seats() if t[CHIPS[seat]] or t[PAID[seat]])

    def ante_up(self, t: Table[Any]) -> None:
        t[LIVE] = t[DEALT_IN] = self.in_match(t)
        for seat in t[LIVE]:
            pay_in(t, seat, getattr(self.options, "ante", 0), "Ante")

    def bet(
        self, t: Table[Any], limit: int, first: int, *, blind: int = 0, may_check: bool = True
    ) -> Script:
        """A round from the seat `first`. `blind` is the price that blinds already posted set."""
        least = limit if self.options.betting == "fixed" else 1
        round_ = Round(limit, least, blind, int(blind > 0), blind > 0, may_check)
        return self.next_bet(t, round_, t.seats(first))

    def next_bet(self, t: Table[Any], round_: Round, waiting: Sequence[int]) -> Script:
        able = [seat for seat in t[LIVE] if t[CHIPS[seat]]]
        waiting = [seat for seat in waiting if seat in able]
        if len(able) == 1 and t[BET[able[0]]] >= max(t[BET[seat]] for seat in t[LIVE]):
            waiting = []
        if waiting and len(t[LIVE]) > 1:
            return (Bet(waiting[0], round_, tuple(waiting[1:]), len(able) > 1),)
        self.collect(t)
        return None

    def fold(self, t: Table[Any], seat: int) -> None:
        t[LIVE] = tuple(live for live in t[LIVE] if live != seat)
        for zone in self.zones_of(seat):
            t.move_all(zone, MUCK)

    def collect(self, t: Table[Any]) -> None:
        """After a round, or an exit between rounds. The last player left takes the pot."""
        collect(t)
        if len(t[LIVE]) == 1:
            t.say(f"{who(t[LIVE])} took the pot of {t[POT]} without showing.")
            t.pay(POT, CHIPS[t[LIVE][0]], t[POT], "The pot, unopposed")
            close_pots(t)
            end_deal(t)

    def showdown(self, t: Table[Any]) -> None:
        for seat in t[LIVE]:
            for zone in self.zones_of(seat):
                t.reveal(zone)
            if t.events is not None:
                t.say(f"@{seat} showed {self.reading(t, seat)}.")
        every = pots(t)
        for n, pot in reversed(list(enumerate(every))):
            self.award(t, pot, "side pot" if n else "main pot" if len(every) > 1 else "pot")
        close_pots(t)

    def reading(self, t: Table[Any], seat: int) -> str:
        """What a seat holds, in words."""
        return self.name_of(self.value_of(t, seat))

    def award(self, t: Table[Any], pot: Pot, title: str) -> None:
        winners = self.best_of(t, pot.contestants)
        self.pay_winners(t, winners, pot.amount, title, self.reading(t, winners[0]))

    def pay_winners(
        self, t: Table[Any], winners: Sequence[int], amount: int, title: str, hand: str
    ) -> None:
        verb = "took" if len(winners) == 1 else "shared"
        t.say(f"{who(winners)} {verb} the {title} of {amount} with {hand}.")
        share(t, POT, winners, f"The {title}, with {hand}", amount)

    def usual_deals(self) -> int:
        return 2 * self.players

    def next_dealer(self, t: Table[Any]) -> int:
        return self.in_match(t)[0]

    def is_decided(self, t: Table[Any]) -> bool:
        return len(self.in_match(t)) < self.seats[0]

    def finish(self, t: Table[Any]) -> None:
        share_what_is_left(t)

    def sort_key(self, t: Table[Any], card: int) -> tuple[int, ...]:
        return (-(card & 15),)

    def describe(self, t: Table[Any], notes: Notes) -> None:
        every = pots(t) if t[POT] else []
        sides = " + ".join(str(pot.amount) for pot in every)
        notes.account(POT, f"Pots: {sides}" if len(every) > 1 else "Pot")
        for seat in t.seats():
            cards = self.cards_of(t, seat)
            if seat not in t[LIVE]:
                notes.seat(seat, "Folded" if seat in t[DEALT_IN] else "Out", out=True)
                continue
            if t[POT] and not t[CHIPS[seat]]:
                notes.seat(seat, "All in")
            if cards and HIDDEN not in cards:
                notes.seat(seat, sentence_case(self.reading(t, seat)))


class Bet(Ask, frozen=True):
    round: Round
    waiting: tuple[int, ...]
    contested: bool  # Somebody else still has chips.

    def owed(self, t: Table) -> int:
        return min(self.round.price - t[BET[self.seat]], t[CHIPS[self.seat]])

    def no_raise(self, t: Table[Vying[Any]]) -> str | None:
        """Why the seat may not bet or raise, if it may not."""
        now, options = self.round, t.game.options
        faced = [price for seat, price in now.faced if seat == self.seat]
        if t[CHIPS[self.seat]] <= now.price - t[BET[self.seat]]:
            return "You have no chips to raise with."
        if not self.contested:
            return "Everyone else is all in."
        if now.bets > options.max_raises:
            return f"A round allows only {options.max_raises} raises."
        if 0 in faced and not options.check_raise:
            return "Having checked, you may only call or fold."
        if faced and now.price - faced[-1] < now.least:
            return "An all-in for less than a full bet does not reopen the betting."
        if not now.price and not t.game.may_open(t, self.seat):
            return "Your hand is not good enough to open."
        return None

    def offers(self, t: Table[Vying[Any]]) -> Sequence[Offer]:
        now, owed = self.round, self.owed(t)
        offers: list[Offer]
        if owed:
            offers = [Choice("fold"), Choice("call", label=f"Call {owed}")]
        else:
            offers = [Choice("check" if now.may_check or now.price else "fold")]
        if not self.no_raise(t):
            all_in = t[BET[self.seat]] + t[CHIPS[self.seat]]
            low, top = min(now.price + now.least, all_in), min(now.price + now.limit, all_in)
            offers.append(
                Amount("raise to" if now.price else "bet", low, top, target=BET[self.seat])
            )
        return offers

    def prompt(self, t: Table) -> str:
        pot, owed = at_stake(t), self.owed(t)
        return f"{owed} to call, with {pot} in the pot." if owed else f"Your bet. The pot is {pot}."

    def refusal(self, t: Table[Vying[Any]], attempt: Attempt) -> str | None:
        owed = self.owed(t)
        match attempt.verb:
            case "check":
                return f"You owe {owed}, so cannot check." if owed else "You must bet or fold."
            case "fold" | "call" if not owed:
                return "You owe nothing."
            case "raise" | "raise to" | "bet":
                return self.no_raise(t)
        return None

    def act(self, t: Table[Vying[Any]], move: Move) -> Script:
        seat, now, waiting = self.seat, self.round, self.waiting
        if move.verb == "fold":
            t.say(f"@{seat} folded.", call="Fold")
            t.game.fold(t, seat)
        elif move.verb == "check":
            t.say(f"@{seat} checked.", call="Check")
        elif move.verb == "call":
            t.say(f"@{seat} called {self.owed(t)}.", call="Call")
            put_up(t, seat, now.price)
        else:
            did = "raised to" if now.price else "bet"
            t.say(f"@{seat} {did} {move.amount}.", call=sentence_case(move))
            put_up(t, seat, move.amount)
            if t[OPENER] is None:
                t[OPENER] = seat
            rise, waiting = move.amount - now.price, t.seats(seat)[1:]
            bets = now.bets + (rise >= now.least)
            now = replace(now, price=move.amount, bets=bets, least=max(rise, now.least))
        return t.game.next_bet(t, replace(now, faced=(*now.faced, (seat, now.price))), waiting)
