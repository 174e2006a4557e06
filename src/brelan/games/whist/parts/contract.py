"""A bridge contract, and the auction that arrives at it."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from brelan.kernel import EVERYONE, Ask, Attempt, Choice, Move, Offer, Script, Table, Var
from brelan.kernel.cards import STANDARD_PACK, SUIT_LETTERS, SUIT_SIGNS
from brelan.mechanics.calls import Call, make_call

NO_TRUMP = 4  # The strain above spades.
BOOK = 6  # Tricks that a side must take before any count.
BIDS = tuple((level, strain) for level in range(1, 8) for strain in range(5))
SHOWN = tuple(f"{level}{(*SUIT_SIGNS, 'NT')[strain]}" for level, strain in BIDS)


class Contract(Struct, frozen=True, cache_hash=True):
    level: int
    strain: int
    declarer: int
    doubled: int = 0  # 2 is redoubled.

    @property
    def trumps(self) -> int | None:
        return None if self.strain == NO_TRUMP else self.strain

    @property
    def bid(self) -> int:
        """Its place in `BIDS`."""
        return 5 * (self.level - 1) + self.strain

    def __str__(self) -> str:
        return SHOWN[self.bid] + ("", " doubled", " redoubled")[self.doubled]


CONTRACT = Var[Contract | None]("contract", None, seen=EVERYONE)  # As the auction stands.
FIRST_TO_BID = Var[int | None]("first-to-bid", None, seen=EVERYONE)  # By side, then by strain.


@cache
def _offers(lowest: int, doubling: str) -> tuple[Choice, ...]:
    bids = (
        Choice(
            "bid", f"{level}{(*SUIT_LETTERS, 'NT')[strain]}", n, SHOWN[n], cell=(level - 1, strain)
        )
        for n, (level, strain) in enumerate(BIDS)
        if n >= lowest
    )
    return (Choice("pass"), *([Choice(doubling)] if doubling else []), *bids)


@cache
def _moves(lowest: int, doubling: str) -> tuple[Move, ...]:
    return tuple(offer.moves(STANDARD_PACK)[0] for offer in _offers(lowest, doubling))


PASS = Call("Pass", "pass")
_BID_CALLS = [Call(name, "bid", bid) for bid, name in enumerate(SHOWN)]


class MakeCall(Ask, frozen=True, cache_hash=True):
    """One call, made by `call`."""

    standing: Contract | None
    players: int
    to_close: int  # So many more passes end the auction.
    lowest: int  # The lowest of `BIDS` that is left.
    doubling: str  # The double or redouble that is open to the seat.
    legal: tuple[Move, ...]

    def offers(self, t: Table[Any]) -> Sequence[Offer]:
        return _offers(self.lowest, self.doubling)

    def moves(self, t: Table[Any]) -> tuple[Move, ...]:
        return self.legal

    def prompt(self, t: Table[Any]) -> str:
        if standing := t[CONTRACT]:
            return f"Your call. The bid stands at {standing}."
        return "Your call: how many tricks beyond six will your side take, and with what trumps?"

    def refusal(self, t: Table[Any], attempt: Attempt) -> str | None:
        higher = f" It must be higher than {SHOWN[last.bid]}." if (last := t[CONTRACT]) else ""
        return {
            "bid": f"A bid is a level from 1 to 7 and C, D, H, S or NT.{higher}",
            "double": "Only an opponent's bid can be doubled, and only once.",
            "redouble": "Only an opponent's double can be redoubled.",
        }.get(attempt.verb)

    def act(self, t: Table[Any], move: Move) -> Script:
        seat, bid, standing, to_close = self.seat, move.value, self.standing, self.players - 1
        if bid is not None:
            level, strain = BIDS[bid]
            first = FIRST_TO_BID[seat % 2][strain]
            if (declarer := t[first]) is None:
                declarer = t[first] = seat
            standing = Contract(level, strain, declarer)
            make_call(t, seat, _BID_CALLS[bid])
        elif standing and move.verb != "pass":
            standing = replace(standing, doubled=standing.doubled + 1)
            make_call(t, seat, Call(move.verb.capitalize(), move.verb), f"{move.verb}d")
        else:
            to_close = self.to_close - 1
            make_call(t, seat, PASS)
        t[CONTRACT] = standing
        return (call(t.left_of(seat), standing, self.players, to_close),) if to_close else None


@cache
def call(seat: int, standing: Contract | None, players: int, to_close: int) -> MakeCall:
    """A seat's turn to call over the contract that stands."""
    if standing is None:
        return MakeCall(seat, None, players, to_close, 0, "", _moves(0, ""))
    ours = (standing.declarer - seat) % 2 == 0
    doubling = ("double", "redouble")[ours] if standing.doubled == ours else ""
    lowest = standing.bid + 1
    return MakeCall(seat, standing, players, to_close, lowest, doubling, _moves(lowest, doubling))
