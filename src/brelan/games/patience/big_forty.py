"""Big Forty, better known as Forty Thieves, and Lucas."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import Annotated, Literal

from brelan.games.patience.parts.columns import (
    COLUMN,
    ColumnPatience,
    ace_outline,
    set_out_aces,
    steps_up,
)
from brelan.kernel import (
    EVERYONE,
    STOCK,
    About,
    Attempt,
    Cards,
    Choice,
    Move,
    Offer,
    Pack,
    Table,
    Var,
    Zone,
    count,
)
from brelan.kernel.cards import standard
from brelan.mechanics.patience import PatienceOptions
from brelan.scene import Notes
from brelan.scene.widgets import Listing

WASTE = Zone("waste", "cell", "pile", seen=EVERYONE, label="Waste")
REDEALS = Var("redeals", 0, seen=EVERYONE)


class BigFortyOptions(PatienceOptions, frozen=True, kw_only=True):
    layout: Annotated[
        Literal["forty", "lucas"],
        About("Ten columns of four, or Lucas's thirteen of three with the aces set out."),
    ] = "forty"
    move_runs: Annotated[bool, About("Cards built on each other may change column together.")] = (
        False
    )
    redeals: Annotated[
        int, About("How often the waste may be turned over and used again.", 0, 20)
    ] = 0


class BigForty(ColumnPatience[BigFortyOptions]):
    id = "big-forty"
    name = "Big Forty"
    summary = "Two packs, ten columns built down in suit, and one pass through the stock."
    other_names = ("Forty Thieves", "Napoleon at St Helena", "Le Cadran", "Roosevelt at San Juan")
    option_type = BigFortyOptions
    prompt = (
        "Move a card to a foundation, onto the next up in its suit or into a space, or turn one."
    )
    building_rule = "the next higher card of its suit, in a column"
    free_rule = "Only the exposed card of a column or of the waste can move by itself."

    def make_pack(self) -> Pack:
        return Pack(standard(copies=2))

    @cached_property
    def columns(self) -> list[Zone]:
        return [COLUMN[n] for n in range(10 if self.options.layout == "forty" else 13)]

    @cached_property
    def sources(self) -> list[Zone]:
        return [*self.columns, WASTE]

    def lay_out(self, t: Table) -> None:
        if self.options.layout == "lucas":
            set_out_aces(t)
        t.deal(STOCK, self.columns, 40 // len(self.columns))
        t.draw(STOCK, WASTE)

    def builds(self, card: int, onto: int) -> bool:
        return steps_up(card, onto) == -1

    def name_of(self, t: Table, pile: Zone) -> str:
        """With its twin also exposed, a card is named with its place."""
        name = super().name_of(t, pile)
        if sum(t[other][-1:] == t[pile][-1:] for other in self.sources) == 1:
            return name
        return f"{name} in {'waste' if pile is WASTE else self.columns.index(pile) + 1}"

    def runs(self, column: Cards) -> Iterator[Cards]:
        """The runs of two cards or more that end a column."""
        for start in range(len(column) - 2, -1, -1):
            if not self.builds(column[start + 1], column[start]):
                return
            yield column[start:]

    def plays(self, t: Table) -> Iterator[Offer]:
        yield from super().plays(t)
        for source in self.columns if self.options.move_runs else ():
            for run in self.runs(t[source]):
                for target, name in self.ways_across(t, run[0], source):
                    words = f"{self.pack.text(run)}{self.name_of(t, source)[2:]} to {name}"
                    label, cards = f"Move {t.signs(run)}", tuple((source, card) for card in run)
                    yield Choice("move", words, (source, target, run), label, "", cards, target)
        if t[STOCK]:
            yield Choice("turn", label="Turn a card", target=STOCK)
        elif t[WASTE] and t[REDEALS] < self.options.redeals:
            yield Choice("redeal", label="Turn the waste over", target=STOCK)

    def make(self, t: Table, move: Move) -> None:
        if move.verb == "turn":
            t.draw(STOCK, WASTE, says="@0 turned {cards}.")
        elif move.verb == "redeal":
            t[REDEALS] += 1
            t.draw(WASTE, STOCK, len(t[WASTE]))
            t.say("@0 turned the waste over to make a new stock.")
        elif len(move.value) == 3:
            source, target, run = move.value
            t.move(run, source, target, says="@0 moved the run {cards}.")
        else:
            super().make(t, move)

    def position(self, t: Table) -> Hashable:
        return t[STOCK], t[WASTE], t[REDEALS], super().position(t)

    def hidden_cards(self, t: Table) -> int:
        return 0 if t[REDEALS] else len(t[STOCK])  # A redeal's stock lay face up in the waste.

    def why_not(self, t: Table, attempt: Attempt) -> str | None:
        if attempt.verb == "turn":
            return None if t[STOCK] else "The stock is empty."
        if attempt.verb == "redeal":
            return "The waste is turned over only when the stock is empty and a redeal is left."
        if attempt.words[1:] and self.pack.find(attempt.words[1]) and not self.meanings(t, attempt):
            if not self.options.move_runs:
                return "Cards move one at a time, never as a run."
            return f"A run ends a column, descends in suit, and goes on {self.building_rule}."
        return super().why_not(t, attempt)

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        if self.options.redeals:
            notes.fact("Redeals left", self.options.redeals - t[REDEALS])
        notes.zone(STOCK, cell=(0, 0))
        notes.zone(WASTE, cell=(0, 1))
        width = max(12, len(self.columns))  # Room for a gap between the waste and the foundations.
        for n, pile in enumerate(self.foundations):
            notes.zone(pile, cell=(0, width - 8 + n), outline=ace_outline(pile))
        for n, column in enumerate(self.columns):
            notes.zone(column, cell=(1, n + (width - len(self.columns)) // 2))
        if buried := t[WASTE][-2::-1]:
            rows = tuple((t.signs(buried[n : n + 13]),) for n in range(0, len(buried), 13))
            notes.widget(Listing(f"Under the waste: {count(len(buried), 'card')}", (), rows))
