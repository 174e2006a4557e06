"""Patience: the solver's line where every card is known, and the search where not."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypeVar

from brelan.bots.advice import Advice, Rated
from brelan.bots.expert import register_expert
from brelan.bots.patience.help import hidden_cards
from brelan.bots.patience.lines import Route, after, layout, route_from, route_through
from brelan.bots.patience.rollout import Greedy
from brelan.bots.patience.steady import MOST_LAYOUTS, next_removal, tidiest
from brelan.bots.search import Expert
from brelan.games.patience.beleaguered_castle import BeleagueredCastle
from brelan.games.patience.betrothal import ROW, Betrothal
from brelan.games.patience.big_forty import WASTE, BigForty
from brelan.games.patience.bisley import Bisley
from brelan.games.patience.parts.columns import ColumnPatience
from brelan.kernel import STOCK, Cards, Move, Table, count
from brelan.kernel.state import State
from brelan.mechanics.patience import MOST_MOVES, MOVES, Patience

P = TypeVar("P", bound=Patience[Any])

_LAYOUT_COSTS = 12
_LINE_COSTS = 50  # Making a move by the full rules, and setting out a greedy line after it.
_WINS = "chance of winning with best play"


class _Solving(Expert[P]):
    def known_table(self) -> Table[Any]:
        """For when the player can know the stock, so that every sample is the same."""
        t = self.view.table.copy()  # A sample's own table has no question left on its agenda.
        if t[STOCK]:
            t.values[STOCK] = self.view.sample(0, events=False).table[STOCK]
        return t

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


@register_expert(BeleagueredCastle, Bisley)
class Columns(_Solving[ColumnPatience[Any]]):
    def advise(self) -> Advice:
        route = None
        if hidden_cards(self.view) <= 1:
            t = self.known_table()
            if (route := route_through(self.view, t, self.effort)).outcome == "won":
                return self.follow(t, route)
        move = self.steady()
        if route and route.outcome == "lost":
            if move == "resign":
                return self.hopeless(move, "and no more cards look like going up")
            return self.hopeless(move, f"but this {self.effect(move)}")
        return Advice((Rated(move),), self.reason(move))

    def steady(self) -> Move:
        return self._tidiest

    @cached_property
    def _tidiest(self) -> Move:
        return tidiest(self.view, max(MOST_LAYOUTS, self.effort // _LAYOUT_COSTS))

    def reason(self, move: Move) -> str:
        if move.verb != "move":
            then = {"turn": "turn a card", "redeal": "turn the waste over"}.get(move, "give up")
            return f"Nothing in sight improves the layout, so {then}."
        if move.value[1] in self.game.foundations:
            return f"This {self.effect(move)}."
        if move.value[0] is WASTE:
            more = self.view.table[STOCK]
            why = "before the next card buries it" if more else "to reach the rest"
            return f"This {self.effect(move)}, {why}."
        if self._frees_to_go_up(move):
            return f"This {self.effect(move)}, which can then go up."
        return f"This {self.effect(move)}, on the way to a tidier layout."

    def _frees_to_go_up(self, move: Move) -> bool:
        then = after(self.view.table, move)
        return any(any(self.game.ways_up(then, card)) for card in then[move.value[0]][-1:])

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


@register_expert(BigForty)
class HiddenStock(Columns):
    """The search decides whether to play the top of the waste, and where, or to turn a card.

    None of those moves can be taken back, so overruling the look ahead never leads in a circle.
    """

    sample_cost = 35

    def advise(self) -> Advice:
        if hidden_cards(self.view) > 1 and self.steady() in self._choices and self._choices[1:]:
            return self.search()
        return super().advise()

    @cached_property
    def _choices(self) -> list[Move]:
        """Of moves to places that are alike, only the first, unless steady prefers another."""
        t, columns, choices = self.view.table, self.game.columns, dict[Cards | None, Move]()
        for move in (self.steady(), *self.view.legal_moves()):
            if move == "turn":
                choices.setdefault(None, move)
            elif move.verb == "move" and move.value[0] is WASTE and move.value[1] in columns:
                choices.setdefault(t[move.value[1]], move)
        return list(choices.values())

    @cached_property
    def _greedy(self) -> Greedy:
        assert isinstance(self.game, BigForty)
        return Greedy(self.game)

    def candidates(self, steady: Move) -> Sequence[Move]:
        return self._choices

    def play_out(self, world: State[ColumnPatience[Any]]) -> float:
        if world.is_over:
            return self.worth(world.table)
        before, cards = self._greedy.steps, self._greedy.cards_up(world.table)
        self.spent += _LINE_COSTS + (self._greedy.steps - before) * 3 // 2
        return cards

    @property
    def unit(self) -> str:
        return "more cards put up by quick play"

    def reason(self, move: Move) -> str:
        if move == self.steady() or move not in self._choices:
            return super().reason(move)
        t = self.view.table
        card = t.signs(t[WASTE][-1])
        if move == "turn":
            return f"Leave {card} in the waste: in a column it would do more harm than good."
        place = f"on {t.signs(onto[-1])}" if (onto := t[move.value[1]]) else "in the space"
        return f"Put {card} {place} now: it is likely to be missed if the next card buries it."


@register_expert(Betrothal)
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
