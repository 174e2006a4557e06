"""The draw frame: five cards, a round of betting, the draw, and another round."""

from typing import Annotated, Any, TypeAlias

from brelan.kernel import EVERYONE, About, Move, Script, Table, Var
from brelan.mechanics.betting import OPENER, BettingOptionsT, LimitOptions, Vying
from brelan.mechanics.dealing import THROWN, DiscardAndDraw
from brelan.mechanics.pots import LIVE
from brelan.scene import Notes

DREW = Var[int | None]("drew", None, seen=EVERYONE)  # By seat: how many cards.

MaxDraw: TypeAlias = Annotated[int, About("The most cards that a player may change.", 0, 5)]
CheckAfterDraw: TypeAlias = Annotated[bool, About("Players may check after the draw.")]


class DrawOptions(LimitOptions, frozen=True, kw_only=True):
    max_draw: MaxDraw = 5


class Draw(Vying[BettingOptionsT]):
    def deal(self, t: Table[Any]) -> Script:
        opening = self.ante_up, self.deal_hands, self.opening_round, self.pass_out
        return *opening, self.draw, self.closing_round, self.showdown

    def draw(self, t: Table[Any]) -> Script:
        most = getattr(self.options, "max_draw", 0)
        return tuple(ChangeCards(seat, most) for seat in t[LIVE]) if most else None

    def first_after_draw(self, t: Table[Any]) -> int:
        opener = t[OPENER]
        return t.eldest if opener is None else opener

    def closing_round(self, t: Table[Any]) -> Script:
        may_check = getattr(self.options, "check_after_draw", True)
        return self.bet(t, self.limits[1], self.first_after_draw(t), may_check=may_check)

    def describe(self, t: Table[Any], notes: Notes) -> None:
        super().describe(t, notes)
        for seat in t[LIVE]:
            if (drew := t[DREW[seat]]) is not None:
                notes.seat(seat, f"Drew {drew}" if drew else "Stood pat")


class ChangeCards(DiscardAndDraw, frozen=True):
    def act(self, t: Table, move: Move) -> Script:
        if move.verb != "discard":
            t[DREW[self.seat]] = len(t[THROWN[self.seat]])
        return super().act(t, move)
