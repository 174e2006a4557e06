"""Draw poker: five cards, a round of betting, the draw, and another round."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, TypeAlias

from brelan.games.poker.parts.streets import Poker
from brelan.kernel import EVERYONE, HAND, About, Move, Script, Table, Var
from brelan.mechanics.betting import BIG, LimitOptions, Street
from brelan.mechanics.betting_round import OPENER, BettingOptionsT
from brelan.mechanics.dealing import THROWN, DiscardAndDraw
from brelan.mechanics.pots import LIVE
from brelan.scene import Notes

DREW = Var[int | None]("drew", None, seen=EVERYONE)  # By seat: how many cards.

MaxDraw: TypeAlias = Annotated[int, About("The most cards that a player may change.", 0, 5)]
CheckAfterDraw: TypeAlias = Annotated[bool, About("Players may check after the draw.")]


class DrawOptions(LimitOptions, frozen=True, kw_only=True):
    max_draw: MaxDraw = 5


class Draw(Poker[BettingOptionsT]):
    """Its options have `max_draw`, and may have `check_after_draw`."""

    check_before_draw: ClassVar[bool] = True

    def make_streets(self) -> Sequence[Street]:
        options: Any = self.options
        check_after_draw = getattr(options, "check_after_draw", True)
        first = Street((HAND,) * self.hand_size, may_check=self.check_before_draw)
        return first, Street(limit=BIG, draw=options.max_draw, may_check=check_after_draw)

    def deal(self, t: Table[Any]) -> Script:
        opening = self.ante_up, self.deal_hands, self.opening_round, self.pass_out
        return *opening, *self.street_steps[1], self.showdown

    def deal_street(self, t: Table[Any], street: Street) -> Script:
        if street.draw:
            return tuple(ChangeCards(seat, street.draw) for seat in t[LIVE])
        return super().deal_street(t, street)

    def first_to_bet(self, t: Table[Any]) -> int:
        opener = t[OPENER]
        return t.eldest if opener is None else opener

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
