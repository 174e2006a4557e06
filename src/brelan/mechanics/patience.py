"""What every patience shares: piles, numbered deals, resigning, and winning or losing."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, ClassVar, TypeVar

from brelan.kernel import (
    EVERYONE,
    SCORE,
    STOCK,
    About,
    Ask,
    Attempt,
    Choice,
    Game,
    Move,
    Notes,
    Offer,
    Options,
    Pick,
    Script,
    Table,
    Var,
    Zone,
)
from brelan.kernel.cards import ACE, low_rank, rank, suit
from brelan.mechanics.deal_numbers import MOST_NUMBER, numbered_deal

COLUMN = Zone("column", "cell", "cascade", seen=EVERYONE)
FOUNDATION = Zone("foundation", "cell", "pile", seen=EVERYONE)
MOVES = Var("moves", 0, seen=EVERYONE)
MOST_MOVES = 10_000  # Cards can often be shuttled for ever.


class PatienceOptions(Options, frozen=True, kw_only=True):
    deal: Annotated[int | None, About("A PySolFC deal number.", 1, MOST_NUMBER)] = None
    move_limit: Annotated[
        int | None, About("Lose after this many moves; 10,000 if not set.", 1, MOST_MOVES)
    ] = None


PatienceOptionsT = TypeVar("PatienceOptionsT", bound=PatienceOptions, covariant=True)


def steps_up(card: int, below: int) -> int | None:
    """How many ranks a card is above another of its suit, the ace low."""
    return low_rank(card) - low_rank(below) if suit(card) == suit(below) else None


def set_out_aces(t: Table) -> None:
    """Take the aces from the shuffled pack to the foundations, numbered by suit and pack."""
    aces = [card for card in sorted(t[STOCK]) if rank(card) == ACE]
    for n, ace in enumerate(aces):
        t.move(ace, STOCK, FOUNDATION[suit(ace) + 4 * aces[:n].count(ace)])


def shift(card: int, source: Zone, target: Zone, words: str) -> Pick:
    """The offer of `move <card> <words>`."""
    return Pick("move", (card,), source, target, words, (source, target))


class Patience(Game[PatienceOptionsT]):
    seats = (1,)
    usual_seats = 1
    option_type = PatienceOptions
    template = "patience"
    dealer_title = ""
    progress_name: ClassVar[str] = "Cards on the foundations"

    def lay_out(self, t: Table[Any]) -> None:
        raise NotImplementedError

    def plays(self, t: Table[Any]) -> Iterable[Offer]:
        """Every legal move but resigning."""
        raise NotImplementedError

    def progress(self, t: Table[Any]) -> int:
        raise NotImplementedError

    def why_not(self, t: Table[Any], attempt: Attempt) -> str | None:
        """The rule that a move breaks."""
        raise NotImplementedError

    @property
    def goal(self) -> int:
        """The progress that wins."""
        return len(self.pack)

    def make(self, t: Table[Any], move: Move) -> None:
        """Make one of `plays`. This serves for those from `shift`."""
        source, target = move.value
        onto = f"onto {t.signs(t[target][-1])}" if t[target] else "to an empty place"
        t.move(move.card, source, target, says=f"@0 moved {{cards}} {onto}.")

    def shuffle(self, t: Table[Any]) -> None:
        t.gather()
        number = None if t.stacked else self.options.deal
        t.shuffle(into=numbered_deal(number, len(self.pack) // 52) if number else None)

    def deal(self, t: Table[Any]) -> Script:
        return self.lay_out, self.tally, Play(0)

    def tally(self, t: Table[Any]) -> None:
        t.score(0, self.progress(t) - t[SCORE[0]], self.progress_name)

    def usual_deals(self) -> int:
        return 1

    def is_decided(self, t: Table[Any]) -> bool:
        return True

    def winners(self, t: Table[Any]) -> list[int]:
        return [0] if t[SCORE[0]] == self.goal else []

    def out_of_moves(self, t: Table[Any]) -> bool:
        return t[MOVES] >= (self.options.move_limit or MOST_MOVES)

    def verdict(self, t: Table[Any]) -> str:
        if self.winners(t):
            return f"It came out, in {t[MOVES]} moves."
        why = "Resigned" if any(self.plays(t)) else "No move was left"
        why = "The move limit was reached" if self.out_of_moves(t) else why
        return f"{why}. {self.progress_name}: {t[SCORE[0]]} of {self.goal}."

    def describe(self, t: Table[Any], notes: Notes) -> None:
        if self.options.deal:
            notes.fact("Deal number", self.options.deal)
        notes.fact("Moves", t[MOVES])


class Play(Ask, frozen=True):
    question = "Move a card."

    def offers(self, t: Table[Patience[Any]]) -> Sequence[Offer] | None:
        if t[SCORE[0]] == t.game.goal or t.game.out_of_moves(t):
            return None
        plays = list(t.game.plays(t))
        return (*plays, Choice("resign")) if plays else None

    def refusal(self, t: Table[Patience[Any]], attempt: Attempt) -> str | None:
        return t.game.why_not(t, attempt)

    def act(self, t: Table[Patience[Any]], move: Move) -> Script:
        if move.verb == "resign":
            t.say("@0 resigned.")
            return None
        t[MOVES] += 1
        t.game.make(t, move)
        t.game.tally(t)
        return (self,)
