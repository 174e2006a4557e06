"""Betrothal, or Royal Marriage."""

from collections.abc import Iterator
from typing import Annotated

from brelan.kernel import (
    EVERYONE,
    STOCK,
    About,
    Attempt,
    Cards,
    Choice,
    Move,
    Notes,
    Offer,
    Table,
    Zone,
)
from brelan.kernel.cards import parse, rank, suit
from brelan.mechanics.patience import Patience, PatienceOptions

QUEEN, KING = parse("QH KH")
WIDTH = 13  # The one row is wrapped like text, so that it fits a phone.
LINE = Zone("line", "cell", "spread-right", seen=EVERYONE)
LINES = [LINE[n] for n in range(52 // WIDTH)]
REMOVED = Zone("removed", "cell", "packet", seen=EVERYONE, label="Removed")


class BetrothalOptions(PatienceOptions, frozen=True, kw_only=True):
    deal_all: Annotated[bool, About("The whole row lies face up from the start.")] = False
    long_runs: Annotated[
        bool, About("Three or more cards of one suit may also go from between a matching pair.")
    ] = False


def match(one: int, other: int) -> bool:
    return suit(one) == suit(other) or rank(one) == rank(other)


def row(t: Table) -> Cards:
    return b"".join(t[line] for line in LINES)


def rewrap(t: Table) -> None:
    """Close up the row, so that every line but the last is full."""
    for n, line in enumerate(LINES):
        for later in LINES[n + 1 :]:
            if cards := t[later][: WIDTH - len(t[line])]:
                t.move(cards, later, line)


class Betrothal(Patience[BetrothalOptions]):
    id = "betrothal"
    name = "Betrothal"
    summary = "Clear the fifty cards that part the queen of hearts from her king."
    other_names = ("Royal Marriage", "Coquette", "Matrimony", "Royal Wedding")
    option_type = BetrothalOptions
    prompt = "Deal a card, or remove one or two that lie between cards of the same suit or rank."
    progress_name = "Cards removed"

    @property
    def goal(self) -> int:
        return len(self.pack) - 2

    def lay_out(self, t: Table) -> None:
        t.move(QUEEN, STOCK, LINES[0])
        t.move(KING, STOCK, STOCK, shown=True, under=True)
        while self.options.deal_all and t[STOCK]:
            t.draw(STOCK, LINES[len(row(t)) // WIDTH])

    def removals(self, cards: Cards) -> Iterator[Cards]:
        """The stretches of a row that may go."""
        for start in range(1, len(cards)):
            for end in range(start + 1, len(cards)):
                stretch = cards[start:end]
                if len(stretch) > 2 and not (
                    self.options.long_runs and len(set(map(suit, stretch))) == 1
                ):
                    break
                if match(cards[start - 1], cards[end]):
                    yield stretch

    def plays(self, t: Table) -> Iterator[Offer]:
        cards = row(t)
        for stretch in self.removals(cards):
            start = cards.index(stretch)
            places = tuple((LINES[n // WIDTH], card) for n, card in enumerate(stretch, start))
            ends = (t.signs(cards[n]) for n in (start - 1, start + len(stretch)))
            label, hint = f"Remove {t.signs(stretch)}", f"Between {' and '.join(ends)}."
            yield Choice("remove", self.pack.text(stretch), places, label, hint, places, REMOVED)
        if t[STOCK]:
            yield Choice("deal", label="Deal a card", target=STOCK)

    def make(self, t: Table, move: Move) -> None:
        if move.verb == "deal":
            t.draw(STOCK, LINES[len(row(t)) // WIDTH], says="@0 dealt {cards}.")
            return
        t.say(f"@0 removed {t.signs(card for _, card in move.value)}.")
        for line, card in move.value:
            t.move(card, line, REMOVED)
        rewrap(t)

    def progress(self, t: Table) -> int:
        return len(t[REMOVED])

    def why_not(self, t: Table, attempt: Attempt) -> str | None:
        if attempt.verb == "deal":
            return None if t[STOCK] else "The stock is empty."
        cards = row(t)
        if not attempt.cards or attempt.verb not in ("remove", ""):
            return None
        if absent := attempt.cards.translate(None, cards):
            return f"{t.signs(absent[0])} is not in the row."
        first, *_, last = sorted(map(cards.index, attempt.cards * 2))
        if first == 0 or last == len(cards) - 1:
            return "A card at either end of the row cannot be removed."
        if last - first + 1 != len(attempt.cards):
            return "Cards removed together must lie side by side."
        if len(attempt.cards) > 2 and not self.options.long_runs:
            return "At most two cards go at a time."
        if match(cards[first - 1], cards[last + 1]):
            return "Three or more cards go together only if they are all of one suit."
        ends = f"{t.signs(cards[first - 1])} and {t.signs(cards[last + 1])}"
        return f"The cards on either side, {ends}, share neither suit nor rank."

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        notes.zone(STOCK, cell=(0, 0))
        notes.zone(REMOVED, cell=(0, 1))
        for n, line in enumerate(LINES, 1):
            notes.zone(line, cell=(n, 0))
