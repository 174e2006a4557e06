"""Patience: the solver's line where every card is known, and a long look ahead where not."""

from typing import Any, TypeVar

from brelan.bots.advice import Advice, Rated
from brelan.bots.expertise import expert_in
from brelan.bots.expertise.patience._lines import Route, after, layout, route_from, route_through
from brelan.bots.judgement.patience import MOST_LAYOUTS, next_removal, tidiest
from brelan.bots.patience_help import hidden_cards
from brelan.bots.search import Expertise
from brelan.games.patience._columns import ColumnPatience
from brelan.games.patience.betrothal import ROW, Betrothal
from brelan.kernel import STOCK, Move, Table, count
from brelan.mechanics.patience import MOST_MOVES, MOVES, Patience

P = TypeVar("P", bound=Patience[Any])

_LAYOUT_COSTS = 12
_WINS = "chance of winning with best play"


class _Solving(Expertise[P]):
    def known_table(self) -> Table[Any]:
        """For when the player can know the stock, so that every sample is the same."""
        if not self.view.table[STOCK]:
            return self.view.table
        return self.view.sample(0, events=False)._table

    def follow(self, t: Table[Any], route: Route) -> Advice:
        """The move that goes furthest along a winning line, which may cut a corner of it."""
        tables = {move: after(t, move) for move in self.view.legal_moves() if move != "resign"}
        to_go = {
            move: route.to_go[layout(then)] for move, then in tables.items() if route.passes(then)
        }
        rated = [Rated(move, 1.0) for move in sorted(to_go, key=to_go.__getitem__)]
        move = rated[0].move
        left = count(to_go[move], "more move")
        ending = f"and there is then a sure win in {left}" if to_go[move] else "and wins"
        reason = f"This {self.effect(move)}, {ending}."
        if self.also is not None and self.also not in to_go:
            then = tables.get(self.also)
            outcome = "lost" if then is None else route_from(then, self.effort).outcome
            if outcome not in ("won", "lost"):
                return Advice((Rated(move),), reason)
            rated.append(Rated(self.also, float(outcome == "won")))
        return Advice(tuple(rated), reason, _WINS, exact=True)

    def effect(self, move: Move) -> str:
        raise NotImplementedError

    def hopeless(self, move: Move, rest: str) -> Advice:
        moves = dict.fromkeys([move, *filter(None, [self.also])])
        rated = tuple(Rated(each, 0.0) for each in moves)
        return Advice(rated, f"No way of playing on wins, {rest}.", _WINS, exact=True)


@expert_in(ColumnPatience)
class Columns(_Solving[ColumnPatience[Any]]):
    def advise(self) -> Advice:
        route = None
        if hidden_cards(self.view) <= 1:
            t = self.known_table()
            if (route := route_through(self.view, t, self.effort)).outcome == "won":
                return self.follow(t, route)
        move = tidiest(self.view, max(MOST_LAYOUTS, self.effort // _LAYOUT_COSTS))
        if route and route.outcome == "lost":
            if move == "resign":
                return self.hopeless(move, "and no more cards look like going up")
            return self.hopeless(move, f"but this {self.effect(move)}")
        if move.verb != "move":
            then = {"turn": "turn a card", "redeal": "turn the waste over"}.get(move, "give up")
            return Advice((Rated(move),), f"Nothing in sight improves the layout, so {then}.")
        return Advice((Rated(move),), f"This {self.effect(move)}, towards a tidier layout.")

    def effect(self, move: Move) -> str:
        t = self.view.table
        if move.verb != "move":
            return "turns a card" if move.verb == "turn" else "turns the waste over"
        source, target, *run = move.value
        under = t[source][: -len(run[0]) if run else -1]
        if target in self.game.foundations:
            return f"puts {t.signs(move.card)} up"
        if source not in self.game.columns:
            return f"takes {t.signs(move.card)} from the waste"
        if under:
            return f"frees {t.signs(under[-1])}"
        return "makes a space" if self.game.fills_spaces else "joins two runs"


@expert_in(Betrothal)
class Row(_Solving[Betrothal]):
    def advise(self) -> Advice:
        t, moves = self.view.table, self.view.legal_moves()
        allowed = (self.game.options.move_limit or MOST_MOVES) - t[MOVES]
        if t[STOCK]:
            # A removal takes two cards at most, so with too few moves it is better to score now.
            if allowed < len(t[STOCK]) + (len(t[ROW]) + len(t[STOCK]) - 1) // 2:
                move = self.steady()
                return Advice((Rated(move),), "Too few moves are left to deal the whole row first.")
            reason = "Dealing spoils nothing, so see the whole row before you remove a card."
            return Advice((Rated(moves[moves.index("deal")]),), reason)
        if (route := route_from(t, self.effort)).outcome == "won":
            return self.follow(t, route)
        stretch = next_removal(t[ROW])
        move = next((move for move in moves if move.value == stretch), moves[0])
        return self.hopeless(move, f"but this {self.effect(move)} and leads to a short row")

    def effect(self, move: Move) -> str:
        t = self.view.table
        start = t[ROW].index(move.value)
        ends = t[ROW][start - 1], t[ROW][start + len(move.value)]
        return f"brings {t.signs(ends[0])} next to {t.signs(ends[1])}"
