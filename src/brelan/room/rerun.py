"""Making a match's moves again, without events, to find how the table lay at an earlier moment."""

from collections.abc import Iterator, Sequence
from typing import Any

from brelan.kernel import Game
from brelan.kernel.chance import Chance
from brelan.kernel.match import open_match
from brelan.kernel.state import State
from brelan.kernel.table import Table

_CHECKPOINT_MOVES = 500


class _Watched(Table[Any]):
    """A table that keeps the close of every deal, where a plain one keeps only the last."""

    __slots__ = ("closings",)

    def __init__(self, table: Table[Any]) -> None:
        self.closings: list[Table[Any]] = []
        for name in Table.__slots__:
            super().__setattr__(name, getattr(table, name))

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "closed" and value is not None:
            self.closings.append(value)
        super().__setattr__(name, value)


class Rerun:
    """It keeps checkpoints, so the moves given to it must always be those of one match."""

    def __init__(self, game: Game[Any], origin: Chance) -> None:
        self.game, self._origin = game, origin
        self._checkpoints: list[State] = []

    def _undealt(self) -> Table[Any]:
        table = Table(self.game, self._origin)
        table.agenda.append(open_match)
        return table

    def _after(self, moves: Sequence[str], count: int) -> State:
        kept = self._checkpoints
        if not kept:
            kept.append(State(self._undealt(), None, None, 0))
        state = kept[min(count // _CHECKPOINT_MOVES, len(kept) - 1)].copy()
        for move in moves[state.move_number : count]:
            state.apply(move)
            if state.move_number == len(kept) * _CHECKPOINT_MOVES:
                kept.append(state.copy())
        return state

    def tables(self, moves: Sequence[str], counts: range) -> Iterator[Table[Any]]:
        """The table after each of these numbers of moves, with the next decision on its agenda."""
        state = self._after(moves, counts.start)
        for count in counts:
            if count > state.move_number:
                state.apply(moves[count - 1])
            table = state.table.copy()
            if state.ask:
                table.agenda.append(state.ask)
            yield table

    def closing(self, moves: Sequence[str], skipped: int) -> Table[Any]:
        """The table at the end of a deal that the last move ended, after `skipped` others."""
        if moves:
            state = self._after(moves, len(moves) - 1)
            table = state.table = _Watched(state.table)
            state.apply(moves[-1])
        else:
            State(table := _Watched(self._undealt()), None, None, 0)
        # The last deal of all is never cleared.
        return [*table.closings, table][skipped]
