"""Games of bet and showdown: the betting round, folding, and the course of the match."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar, Literal, TypeAlias, TypeVar

from msgspec import Struct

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
    Offer,
    Options,
    Script,
    Table,
    Var,
    Zone,
    count,
    end_deal,
    who,
)
from brelan.kernel.cards import HIDDEN, STANDARD_PACK
from brelan.kernel.events import Said
from brelan.kernel.words import sentence_case
from brelan.mechanics.chips import DEALT_IN, share, share_what_is_left
from brelan.mechanics.dealing import MUCK, deal_each
from brelan.mechanics.poker_hands import Value, high, name_of
from brelan.mechanics.pots import (
    BET,
    BET_OF,
    CHIPS_OF,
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
from brelan.scene import Notes

OPENER = Var[int | None]("opener", None, seen=EVERYONE)  # Who made the deal's first bet.
WINNER = Var[int | None]("winner", None, seen=EVERYONE)  # Of the main pot, or the first of them.
PASSED_OUT = Var("passed-out", 0, seen=EVERYONE, keep=True)  # Deals in a row.
MOST_PASSED_OUT = 10  # The next is played regardless, so that every match ends.

Betting: TypeAlias = Annotated[
    Literal["fixed", "spread"], About("Bets are exactly the limit, or anything up to it.")
]


class BettingOptions(ChipOptions, frozen=True, kw_only=True):
    chips: Annotated[int, About("Each player's chips at the start.", 1)] = 200
    betting: Betting = "fixed"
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


Faced: TypeAlias = tuple[int | None, ...]
"""By seat, the price as it stood when he last spoke in this round."""


class Round(Struct, frozen=True, gc=False, cache_hash=True):
    """A betting round so far."""

    limit: int
    least: int  # The smallest full bet or raise.
    price: int = 0
    bets: int = 0  # Full bets and raises; a blind is the first.
    blind: bool = False
    may_check: bool = True


class Vying(Game[BettingOptionsT]):
    """The plainest such game is an ante, a hand each, one round of betting and a showdown."""

    option_type: ClassVar[type[Options]] = LimitOptions
    counts = "chips"
    hand_size: ClassVar[int] = 5

    @cached_property
    def limits(self) -> tuple[int, int]:
        """The small limit and the big. A game with only one has it for both."""
        small, big = (getattr(self.options, name, 0) for name in ("small_bet", "big_bet"))
        return small or big, big or small

    def deal(self, t: Table[Any]) -> Script:
        return self.ante_up, self.deal_hands, self.opening_round, self.showdown

    def deal_hands(self, t: Table[Any]) -> None:
        deal_each(t, self.hand_size, t[LIVE])

    def opening_round(self, t: Table[Any]) -> Script:
        return self.bet(t, self.limits[0], t.eldest)

    def zones_of(self, seat: int) -> Sequence[Zone]:
        """Where a seat's cards lie."""
        return (HAND[seat],)

    def cards_of(self, t: Table[Any], seat: int) -> Cards:
        """All the cards that a seat may use."""
        return b"".join([t[zone] for zone in self.zones_of(seat)])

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

    def bar_to_opening(self, t: Table[Any], seat: int) -> str | None:
        """Why a seat's cards do not allow it the first bet of a round, if they do not."""
        return None

    def opened(self, t: Table[Any], seat: int) -> None:
        """A seat has made the deal's first bet."""
        t[OPENER] = seat

    def in_match(self, t: Table[Any]) -> tuple[int, ...]:
        values = t.values
        return tuple([seat for seat in t.seats() if values[CHIPS_OF[seat]] or t[PAID[seat]]])

    def ante_up(self, t: Table[Any]) -> None:
        t[LIVE] = t[DEALT_IN] = self.in_match(t)
        ante = getattr(self.options, "ante", 0)
        for seat in t[LIVE]:
            pay_in(t, seat, ante, "Ante")

    def bet(self, t: Table[Any], limit: int, first: int, *, may_check: bool = True) -> Script:
        """A round from the seat `first`, or the next that can act."""
        least = limit if self.options.betting == "fixed" else 1
        return self.open_round(t, Round(limit, least, may_check=may_check), first)

    def open_round(self, t: Table[Any], round_: Round, first: int) -> Script:
        values, live = t.values, t.values[LIVE]
        able = tuple([seat for seat in t.seats(first) if seat in live and values[CHIPS_OF[seat]]])
        return self.next_bet(t, round_, able, len(able), (None,) * self.players)

    def next_bet(
        self, t: Table[Any], round_: Round, able: tuple[int, ...], to_speak: int, faced: Faced
    ) -> Script:
        """Ask the first of those `able` to bet, unless the round is over."""
        if to_speak and (len(able) > 1 or self.is_behind(t, able[0])):
            return (Bet(able[0], round_, able[1:], to_speak - 1, faced),)
        self.collect(t)
        return None

    def is_behind(self, t: Table[Any], seat: int) -> bool:
        """Whether a live opponent has bet more."""
        live = t[LIVE]
        return len(live) > 1 and t[BET_OF[seat]] < max([t[BET_OF[each]] for each in live])

    def fold(self, t: Table[Any], seat: int) -> None:
        live = t[LIVE]
        at = live.index(seat)
        t[LIVE] = live[:at] + live[at + 1 :]
        for zone in self.zones_of(seat):
            t.move_all(zone, MUCK)

    def collect(self, t: Table[Any]) -> None:
        """After a round, or an exit between rounds. The last player left takes the pot."""
        collect(t)
        if len(live := t[LIVE]) == 1:
            t[WINNER], pot = live[0], t[POT]
            t.say(f"@{live[0]} took the pot of {pot}, with nobody else left in.")
            t.pay(POT, CHIPS_OF[live[0]], pot, "The pot, unopposed")
            self.close(t)

    def pass_out(self, t: Table[Any]) -> None:
        """After the opening round: if all checked, the pot is carried to a fresh deal."""
        if t[OPENER] is not None or sum(t[CHIPS[seat]] > 0 for seat in t[LIVE]) < 2:
            return
        if t[PASSED_OUT] == MOST_PASSED_OUT:
            t.say(f"After {MOST_PASSED_OUT} deals passed out, this one had to be played.")
            t[OPENER] = t.eldest  # The pot counts as open, so that any hand may bet from now on.
            return
        t[PASSED_OUT] += 1
        t.say(f"Nobody bet, so the pot of {t[POT]} stayed for the next deal.", moment="Passed out")
        end_deal(t, counts=False)

    def close(self, t: Table[Any]) -> None:
        """End the deal, its pots being won."""
        close_pots(t)
        t[PASSED_OUT] = 0
        end_deal(t)

    def showdown(self, t: Table[Any]) -> None:
        for seat in t[LIVE]:
            for zone in self.zones_of(seat):
                t.reveal(zone)
            if t.events is not None:
                t.say(f"@{seat} showed {self.reading(t, seat)}.")
        self.settle(t)
        self.close(t)

    def settle(self, t: Table[Any]) -> None:
        every = pots(t)
        for n, pot in reversed(list(enumerate(every))):
            self.award(t, pot, "side pot" if n else "main pot" if len(every) > 1 else "pot")

    def reading(self, t: Table[Any], seat: int) -> str:
        """What a seat holds, in words."""
        return self.name_of(self.value_of(t, seat))

    def award(self, t: Table[Any], pot: Pot, title: str) -> None:
        winners = self.best_of(t, pot.contestants)
        self.pay_winners(t, winners, pot.amount, title, self.reading(t, winners[0]))

    def pay_winners(
        self, t: Table[Any], winners: Sequence[int], amount: int, title: str, hand: str
    ) -> None:
        t[WINNER] = winners[0]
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

    @staticmethod
    def sort_key(card: int) -> tuple[int, ...]:
        return (-(card & 15),)

    def describe(self, t: Table[Any], notes: Notes) -> None:
        every = pots(t) if t[POT] else []
        sides = " + ".join(str(pot.amount) for pot in every)
        notes.account(POT, f"Pots: {sides}" if len(every) > 1 else "Pot")
        small, big = self.limits
        notes.fact(*(("Limit", small) if small == big else ("Limits", f"{small}, then {big}")))
        for seat in t.seats():
            cards = self.cards_of(t, seat)
            if seat not in t[LIVE]:
                notes.seat(seat, "Folded" if seat in t[DEALT_IN] else "No chips", out=True)
                continue
            if (t[POT] or t[BET[seat]]) and not t[CHIPS[seat]]:
                notes.seat(seat, "All in")
            if cards and HIDDEN not in cards:
                notes.seat(seat, sentence_case(self.reading(t, seat)))


class Bet(Ask, frozen=True, gc=False):
    round: Round
    others: tuple[int, ...]  # The live seats that still have chips, in turn.
    to_speak: int  # How many of them have yet to answer the present price.
    faced: Faced

    def owed(self, t: Table) -> int:
        return min(self.round.price - t[BET_OF[self.seat]], t[CHIPS_OF[self.seat]])

    def terms(self, t: Table[Vying[Any]]) -> "Terms":
        values, seat, now, options = t.values, self.seat, self.round, t.game.options
        staked, faced = values.get(BET_OF[seat], 0), self.faced[seat]
        all_in, top, bar = staked + values[CHIPS_OF[seat]], now.price + now.limit, None
        if all_in <= now.price:
            bar = "You have no chips to raise with."
        elif not self.others:
            bar = "Everyone else is all in."
        elif now.bets > options.max_raises:
            bar = f"A round allows only {count(options.max_raises, 'raise')}."
        elif faced == 0 and not options.check_raise:
            bar = "Having checked, you may only call or fold."
        elif faced is not None and now.price - faced < now.least:
            bar = "An all-in for less than a full bet does not reopen the betting."
        elif not now.price:
            bar = t.game.bar_to_opening(t, seat)
        return _terms(now, seat, staked, top if top < all_in else all_in, bar)

    def offers(self, t: Table[Vying[Any]]) -> Sequence[Offer]:
        return self.terms(t).offers

    def moves(self, t: Table[Vying[Any]]) -> tuple[Move, ...]:
        return self.terms(t).moves

    def prompt(self, t: Table[Vying[Any]]) -> str:
        pot, owed = at_stake(t), self.owed(t)
        if owed:
            return f"{owed} to call, with {pot} in the pot."
        if not (self.round.may_check or self.round.price):
            return f"Bet or fold: there is no checking. The pot is {pot}."
        return f"{self.terms(t).no_raise or 'Your bet.'} The pot is {pot}."

    def refusal(self, t: Table[Vying[Any]], attempt: Attempt) -> str | None:
        owed = self.owed(t)
        match attempt.verb:
            case "check":
                return f"You owe {owed}, so cannot check." if owed else "You must bet or fold."
            case "fold" if not owed:
                return "It costs nothing to check, so you may not fold."
            case "call" if not owed:
                return "There is no bet to call."
            case "raise" | "raise to" | "bet":
                return self.terms(t).no_raise
        return None

    def act(self, t: Table[Vying[Any]], move: Move) -> Script:
        seat, now, verb = self.seat, self.round, move.verb
        able, to_speak = self.others, self.to_speak
        if verb == "fold":
            t.emit(_spoken(seat, verb, 0))
            t.game.fold(t, seat)
            return t.game.next_bet(t, now, able, to_speak, self.faced)
        if verb == "check":
            t.emit(_spoken(seat, verb, 0))
        elif verb == "call":
            t.emit(_spoken(seat, verb, put_up(t, seat, now.price)))
        else:
            total, rise = move.amount, move.amount - now.price
            t.emit(_spoken(seat, verb, total))
            put_up(t, seat, total)
            if OPENER not in t.values:
                t.game.opened(t, seat)
            bets, to_speak = now.bets + (rise >= now.least), len(able)
            now = Round(now.limit, max(rise, now.least), total, bets, now.blind)
        if t.values[CHIPS_OF[seat]]:
            able += (seat,)
        faced = [*self.faced]
        if faced[seat] != 0 or t.game.options.check_raise:  # Or his check binds him all round.
            faced[seat] = now.price
        return t.game.next_bet(t, now, able, to_speak, (*faced,))


@lru_cache(maxsize=4096)
def _spoken(seat: int, verb: str, amount: int) -> Said:
    if verb in ("fold", "check"):
        return Said(f"@{seat} {verb}ed.", EVERYONE, verb.capitalize(), "")
    did = {"call": "called", "raise to": "raised to"}.get(verb, verb)
    call = "Call" if verb == "call" else f"{verb.capitalize()} {amount}"
    return Said(f"@{seat} {did} {amount}.", EVERYONE, call, "")


class Terms(Struct, frozen=True):
    no_raise: str | None  # Why the seat may not bet or raise.
    offers: tuple[Offer, ...]
    moves: tuple[Move, ...]


@lru_cache(maxsize=4096)
def _terms(now: Round, seat: int, staked: int, reach: int, no_raise: str | None) -> Terms:
    """What a seat that can bet up to `reach` may do. The same few cases come up all the time."""
    offers: tuple[Offer, ...]
    if owed := min(now.price, reach) - staked:
        offers = Choice("fold"), Choice("call", label=f"Call {owed}")
    else:
        offers = (Choice("check" if now.may_check or now.price else "fold"),)
    if not no_raise:
        verb, least = "raise to" if now.price else "bet", min(now.price + now.least, reach)
        offers += (Amount(verb, least, reach, target=BET[seat], thin=True),)
    moves = tuple(move for offer in offers for move in offer.moves(STANDARD_PACK))
    return Terms(no_raise, offers, moves)
