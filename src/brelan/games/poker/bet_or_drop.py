"""Bet or Drop."""

from collections.abc import Sequence
from functools import cached_property

from brelan.games.poker.parts.draw import CheckAfterDraw, Draw, DrawOptions, draw_streets
from brelan.mechanics.betting import Street


class BetOrDropOptions(DrawOptions, frozen=True, kw_only=True):
    check_after_draw: CheckAfterDraw = False


class BetOrDrop(Draw[BetOrDropOptions]):
    id = "bet-or-drop"
    name = "Bet or Drop"
    other_names = ("Pass and Out", "Pass Out")
    summary = "Draw poker with no checking: when your turn comes, put chips in or fold."
    seats = range(2, 9)
    usual_seats = 5
    option_type = BetOrDropOptions

    @cached_property
    def streets(self) -> Sequence[Street]:
        most, check_after = self.options.max_draw, self.options.check_after_draw
        return draw_streets(most, check_before=False, check_after=check_after)
