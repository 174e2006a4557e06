"""A bridge contract, and the auction that arrives at it."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec import Struct

from brelan.kernel import EVERYONE, Ask, Attempt, Choice, Move, Offer, Script, Table, Var
from brelan.kernel.cards import STANDARD_PACK, SUIT_LETTERS, SUIT_SIGNS
from brelan.mechanics.calls import make_call

NO_TRUMP = 4  # The strain above spades.
BOOK = 6  # Tricks that a side must take before any count.
BIDS = tuple((level, strain) for level in range(1, 8) for strain in range(5))
_SHOWN = tuple(f"{level}{(*SUIT_SIGNS, 'NT')[strain]}" for level, strain in BIDS)


class Contract(Struct, frozen=True):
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
        return _SHOWN[self.bid] + ("", " doubled", " redoubled")[self.doubled]


CONTRACT = Var[Contract | None]("contract", None, seen=EVERYONE)  # As the auction stands.
FIRST_TO_BID = Var[int | None]("first-to-bid", None, seen=EVERYONE)  # By side, then by strain.


@cache
def _offers(lowest: int, doubling: str) -> tuple[Choice, ...]:
    bids = (
        Choice(
            "bid", f"{level}{(*SUIT_LETTERS, 'NT')[strain]}", n, _SHOWN[n], cell=(level - 1, strain)
        )
        for n, (level, strain) in enumerate(BIDS)
        if n >= lowest
    )
    return (Choice("pass"), *([Choice(doubling)] if doubling else []), *bids)


@cache
def _moves(lowest: int, doubling: str) -> tuple[Move, ...]:
    return tuple(offer.moves(STANDARD_PACK)[0] for offer in _offers(lowest, doubling))


class Call(Ask, frozen=True):
    """One call. `to_close` more passes end the auction; `closing` do after any other call."""

    to_close: int = 4
    closing: int = 3

    def _open(self, t: Table[Any]) -> tuple[int, str]:
        """The lowest bid left, and whether the seat may double or redouble."""
        standing = t.values.get(CONTRACT)
        if standing is None:
            return 0, ""
        ours = (standing.declarer - self.seat) % 2 == 0
        doubling = ("double", "redouble")[ours] if standing.doubled == ours else ""
        return standing.bid + 1, doubling

    def offers(self, t: Table[Any]) -> Sequence[Offer]:
        return _offers(*self._open(t))

    def moves(self, t: Table[Any]) -> tuple[Move, ...]:
        return _moves(*self._open(t))

    def prompt(self, t: Table[Any]) -> str:
        if standing := t[CONTRACT]:
            return f"Your call. The bid stands at {standing}."
        return "Your call: how many tricks beyond six will your side take, and with what trumps?"

    def refusal(self, t: Table[Any], attempt: Attempt) -> str | None:
        higher = f" It must be higher than {_SHOWN[last.bid]}." if (last := t[CONTRACT]) else ""
        return {
            "bid": f"A bid is a level from 1 to 7 and C, D, H, S or NT.{higher}",
            "double": "Only an opponent's bid can be doubled, and only once.",
            "redouble": "Only an opponent's double can be redoubled.",
        }.get(attempt.verb)

    def act(self, t: Table[Any], move: Move) -> Script:
        seat, to_close = self.seat, self.closing
        if move.verb == "pass":
            make_call(t, seat, "Pass")
            to_close = self.to_close - 1
        elif move.verb == "bid":
            make_call(t, seat, _SHOWN[move.value])
            level, strain = BIDS[move.value]
            declarer = t.values.setdefault(FIRST_TO_BID[seat % 2][strain], seat)
            t[CONTRACT] = Contract(level, strain, declarer)
        elif last := t[CONTRACT]:
            make_call(t, seat, move.capitalize(), f"{move}d")
            t[CONTRACT] = Contract(last.level, last.strain, last.declarer, last.doubled + 1)
        return (Call((seat + 1) % t.game.players, to_close, self.closing),) if to_close else None
