"""Steps: the entries of the agenda.

A step either runs by itself (any function of the table) or asks a seat (an `Ask`). Either may
return a script of further steps, which run next. Steps are shared between copies and are visible in
every view, so they must be immutable, must hold nothing secret, and must not be closures.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Concatenate, ParamSpec, TypeAlias

from msgspec import Struct

from brelan.kernel.events import Acted, Event
from brelan.kernel.offers import Attempt, Move, Offer, moves_of
from brelan.kernel.races import Race

if TYPE_CHECKING:
    from brelan.kernel.table import Table

P = ParamSpec("P")


class Ask(Struct, frozen=True):
    """A decision for one seat."""

    seat: int
    question: ClassVar[str] = "Your move."

    def offers(self, t: "Table[Any]") -> Sequence[Offer] | None:
        """What the seat may do. Must change nothing, and read only what the seat can see.

        None skips the step. Skip only for a reason that everyone can see: being asked is public.
        """
        raise NotImplementedError

    def moves(self, t: "Table[Any]") -> tuple[Move, ...] | None:
        """The moves of `offers`. A step that is asked all the time may find them a shorter way."""
        offers = self.offers(t)
        return None if offers is None else moves_of(offers, t.game.pack, t.game.counts == "chips")

    def act(self, t: "Table[Any]", move: Move) -> "Script":
        """Carry out one of the moves offered."""
        raise NotImplementedError

    def events(self, move: Move) -> Iterable[Event]:
        """The events of a move, apart from those that `act` emits."""
        return (Acted(self.seat, move),)

    def prompt(self, t: "Table[Any]") -> str:
        """What to tell the seat. `t` holds only what it can see."""
        return self.question

    def race(self, t: "Table[Any]") -> Race | None:
        """The race that this decision starts or answers, if it is one to be timed."""
        return None

    def interpret(self, t: "Table[Any]", text: str) -> Move | None:
        """The move on offer that some text means, where it is not spelt as listed."""
        return None

    def refusal(self, t: "Table[Any]", attempt: Attempt) -> str | None:
        """The rule that an attempt breaks, if there is more to say than what is on offer."""
        return None


Step: TypeAlias = "Ask | Callable[[Table[Any]], Script]"
Script: TypeAlias = tuple[Step, ...] | None


class _Call(Struct, frozen=True):
    function: Callable[..., Script]
    args: tuple[object, ...]
    keywords: dict[str, object]

    def __call__(self, t: "Table[Any]") -> Script:
        return self.function(t, *self.args, **self.keywords)


def do(
    function: Callable[Concatenate["Table[Any]", P], Script], *args: P.args, **keywords: P.kwargs
) -> Step:
    """The step that calls `function(table, *args)` when its turn comes."""
    return _Call(function, args, keywords)
