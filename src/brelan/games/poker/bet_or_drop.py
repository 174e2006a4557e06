"""Bet or Drop."""

from brelan.games.poker.parts.draw import CheckAfterDraw, Draw, DrawOptions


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
    check_before_draw = False
