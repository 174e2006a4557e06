"""Bidding in trick games: each in turn passes, or makes one of the game's bids."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, ClassVar

from msgspec import Struct

from brelan.kernel import EVERYONE, Ask, Attempt, Choice, Move, Offer, Script, Table, Var, end_deal
from brelan.kernel.cards import STANDARD_PACK, SUIT_NAMES, SUITS
from brelan.kernel.game import OptionsT
from brelan.mechanics.calls import Call, make_call, show_last_calls
from brelan.mechanics.following import trumps_name
from brelan.mechanics.takers import TakersGame
from brelan.mechanics.tricks import TRUMPS
from brelan.scene import Notes


class Bid(Struct, frozen=True, cache_hash=True):
    """A call that a player may make. It is typed as `<verb> <words>`, and shown as `call`."""

    call: str
    words: str = ""
    number: int = 0  # The tricks or points undertaken.
    worth: int = 0  # A bid outbids those worth less.
    suit: int | None = None
    verb: str = "bid"
    did: str = ""  # For the log, if not `bid <call>`.
    hint: str = ""
    cell: tuple[int, int] | None = None
    final: bool = False  # Nobody speaks after it.


PASS = Bid("Pass", verb="pass")
MAKER = Var[int | None]("maker", None, seen=EVERYONE)  # Whose bid stands.
CONTRACT = Var("contract", PASS, seen=EVERYONE)
PASSED = Var[tuple[int, ...]]("passed", (), seen=EVERYONE)


def throw_in(t: Table[Any], why: str = "Everyone passed") -> None:
    t.say(f"{why}, so the deal was thrown in.")
    end_deal(t)


class BiddingGame(TakersGame[OptionsT]):
    """Put `Speak` steps in a deal's script; `MAKER` and `CONTRACT` then hold the result."""

    maker_title: ClassVar[str] = "Bidder"

    def bids(self, t: Table[Any]) -> tuple[Bid, ...]:
        """Every call there is at this stage, passing included."""
        raise NotImplementedError

    def bidding_prompt(self, t: Table[Any], seat: int) -> str:
        return f"{self.standing(t)}Your bid."

    def bar(self, t: Table[Any], seat: int, bid: Bid) -> str | None:
        """The rule that forbids a call now, if one does."""
        if bid != PASS and t[MAKER] is not None and bid.worth <= t[CONTRACT].worth:
            return f"You must bid more than {t[CONTRACT].call}, or pass."
        return None

    def open_bids(self, t: Table[Any], seat: int) -> tuple[Bid, ...]:
        """The calls that a seat may make now. With none, its turn is skipped."""
        if t[CONTRACT].final:
            return ()
        return tuple(bid for bid in self.bids(t) if not self.bar(t, seat, bid))

    def hear(self, t: Table[Any], seat: int, bid: Bid) -> Script:
        """Carry out a call: a bid becomes the contract."""
        if bid == PASS:
            t[PASSED] += (seat,)
        else:
            t[MAKER], t[CONTRACT] = seat, bid
        return None

    def is_stuck(self, t: Table[Any], seat: int) -> bool:
        """Whether this is the dealer, and all the others have passed."""
        return seat == t.dealer and t[MAKER] is None

    def standing(self, t: Table[Any]) -> str:
        """The bid to beat, as the start of a prompt."""
        return "" if t[MAKER] is None else f"@{t[MAKER]} bid {t[CONTRACT].call}. "

    def maker(self, t: Table[Any]) -> int:
        seat = t[MAKER]
        assert seat is not None
        return seat

    def describe(self, t: Table[Any], notes: Notes) -> None:
        if t.agenda and isinstance(t.agenda[-1], Speak):
            show_last_calls(t, notes)
        elif (maker := t[MAKER]) is not None:
            bid = t[CONTRACT]
            notes.seat(maker, self.maker_title if bid.final else f"Bid {bid.call}")
        super().describe(t, notes)


@lru_cache(maxsize=1024)
def _choices(bids: tuple[Bid, ...]) -> tuple[Choice, ...]:
    return tuple(Choice(b.verb, b.words, b, b.call, b.hint, cell=b.cell) for b in bids)


@lru_cache(maxsize=1024)
def _moves(bids: tuple[Bid, ...]) -> tuple[Move, ...]:
    return tuple(choice.moves(STANDARD_PACK)[0] for choice in _choices(bids))


class Speak(Ask, frozen=True):
    """One turn to bid. Each move's value is its `Bid`."""

    def offers(self, t: Table[BiddingGame[Any]]) -> Sequence[Offer] | None:
        return _choices(t.game.open_bids(t, self.seat)) or None

    def moves(self, t: Table[BiddingGame[Any]]) -> tuple[Move, ...] | None:
        return _moves(t.game.open_bids(t, self.seat)) or None

    def prompt(self, t: Table[BiddingGame[Any]]) -> str:
        return t.game.bidding_prompt(t, self.seat)

    def refusal(self, t: Table[BiddingGame[Any]], attempt: Attempt) -> str | None:
        said = attempt.verb, " ".join(attempt.words)
        meant = (bid for bid in t.game.bids(t) if (bid.verb, bid.words.lower()) == said)
        return next((t.game.bar(t, self.seat, bid) for bid in meant), None)

    def act(self, t: Table[BiddingGame[Any]], move: Move) -> Script:
        bid: Bid = move.value
        make_call(t, self.seat, Call(bid.call, bid.verb, bid.number), bid.did)
        return t.game.hear(t, self.seat, bid)


class NameTrumps(Ask, frozen=True):
    question: ClassVar[str] = "Name the trump suit."
    barred: int | None = None

    def offers(self, t: Table[Any]) -> Sequence[Offer]:
        suits = (each for each in SUITS if each != self.barred)
        return [Choice("name", SUIT_NAMES[each], each, trumps_name(each)) for each in suits]

    def refusal(self, t: Table[Any], attempt: Attempt) -> str | None:
        if self.barred is not None and attempt.words == (SUIT_NAMES[self.barred],):
            return "That suit has been turned down."
        return None

    def act(self, t: Table[Any], move: Move) -> Script:
        t[TRUMPS] = move.value
        t.say(f"@{self.seat} made {SUIT_NAMES[move.value]} trumps.", call=trumps_name(move.value))
        return None
