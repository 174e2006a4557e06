"""Computer players. A bot is given a view, never a state."""

import random
from typing import Any

from brelan.bots.judgement import Judge, judge_of
from brelan.kernel import BadOption, Game, Move, View, listing
from brelan.kernel.chance import check_seed
from brelan.kernel.errors import IllegalMove, nearest, quote

LEVELS = ("random", "steady")


class Bot:
    """A player at one level. With a seed, the same views in turn bring the same moves."""

    def __init__(self, level: str, judge: Judge | None, seed: int | None) -> None:
        """Make one with `brelan.bot`."""
        self.level = level
        self._judge, self._rng = judge, random.Random(check_seed(seed))

    def choose(self, view: View[Any]) -> Move:
        """A legal move for the seat whose view this is."""
        if not isinstance(view, View):
            raise BadOption(f"A bot chooses from state.view(seat), not from {quote(view)}.")
        moves = view.legal_moves()
        if not moves:
            raise IllegalMove("This view's seat is not on turn, so there is no move to choose.")
        if len(moves) == 1:
            return moves[0]
        if self._judge is None:
            return self._rng.choice(moves)
        move = self._judge(view, self._rng)
        return move if isinstance(move, Move) else moves[moves.index(move)]


def bot(level: str, game: Game[Any], seed: int | None = None) -> Bot:
    """A bot for a game: `random` plays any legal move, `steady` like a sensible casual player."""
    if level not in LEVELS:
        raise BadOption(
            f"There is no bot level {quote(level)}.{nearest(str(level), LEVELS)} "
            f"The levels are {listing(LEVELS)}."
        )
    if not isinstance(game, Game):
        raise BadOption(f"A bot plays a game from brelan.load, not {quote(game)}.")
    return Bot(level, judge_of(game) if level == "steady" else None, seed)
