"""The two-pack games, in which deal follows deal until a score is reached."""

from typing import Annotated, Any, TypeVar

from brelan.games.bezique.parts.play import BeziqueGame
from brelan.rules import About, Notes, Options, Table, has_clear_winner


class ToTargetOptions(Options, frozen=True, kw_only=True):
    target: Annotated[int, About("The score that wins; 0 plays one deal.")] = 1500


ToTargetOptionsT = TypeVar("ToTargetOptionsT", bound=ToTargetOptions, covariant=True)


class ToTarget(BeziqueGame[ToTargetOptionsT]):
    def count_cards(self, t: Table[Any], seat: int) -> None:
        """Score the cards in a seat's tricks."""
        raise NotImplementedError

    def usual_deals(self) -> int | None:
        return None if self.options.target else 1

    def count_up(self, t: Table[Any], last_trick: int) -> None:
        for seat in t.seats():
            self.count_cards(t, seat)
        t.score(last_trick, self.last_trick, "Last trick")

    def is_decided(self, t: Table[Any]) -> bool:
        return not self.options.target or has_clear_winner(t, self.options.target)

    def describe(self, t: Table[Any], notes: Notes) -> None:
        super().describe(t, notes)
        if self.options.target:
            notes.fact("Game", f"{self.options.target:,}")
