"""A match between you and the bots, apart from how it is shown."""

import hashlib
from collections.abc import Sequence

from msgspec.structs import replace

from brelan.bots import bot
from brelan.coach import calls
from brelan.kernel.errors import IllegalMove
from brelan.kernel.state import State
from brelan.records.record import Record, Verified

USUAL_BOTS = "steady"
_TREES = "Alder Birch Cedar Elm Fir Larch Maple Oak Pine Plane Teak Yew Beech Box Lime Palm"
TREES = tuple(_TREES.split())


def names_for(players: int, you: int) -> tuple[str, ...]:
    """Bots are named after trees, with a number once those run out."""
    laps = (divmod(n, len(TREES)) for n in range(players - 1))
    bots = [TREES[tree] + f" {lap + 1}" * bool(lap) for lap, tree in laps]
    return (*bots[:you], "You", *bots[you:])


class Match:
    """`state` is only ever replaced whole, so an interrupt never finds half a move."""

    def __init__(self, state: State, level: str | None, saved: Verified | None = None) -> None:
        self._start = saved.recorded if saved else state.record()
        self._saved, self._notes = saved, saved.notes if saved else ()
        self.state, self.game = state, state.game
        self.level = level or self._start.bots or USUAL_BOTS
        self.you = self._start.you or 0
        self.names = self._start.names or names_for(self.game.players, self.you)
        self.auction: calls.Auction = ()
        self.meanings: dict[int, str] = {}  # Of the calls made, by the number of the move.
        if saved:
            self._note_calls(self.start(), self._start.moves, state)
        bot(self.level, self.game)  # An unknown level is refused before anything is saved.

    def apply(self, move: str) -> None:
        after = self.state.copy()
        after.apply(move)
        self._note_calls(self.state, [move], after)
        self.state = after

    def _note_calls(self, before: State, moves: Sequence[str], after: State) -> None:
        self.auction = calls.auction_after(self.auction, before, moves, after)
        self.meanings.update((call.number, call.meaning) for call in self.auction)

    def start(self) -> State:
        """The match before its first move."""
        return self.game.new_state(int(self._start.seed or 0), self._start.deck)

    def let_bot_move(self) -> None:
        """Each choice is seeded by its move's number, so that a resumed match goes the same way."""
        state = self.state
        words = f"bots/{self._start.seed}/{state.move_number}".encode()
        player = bot(self.level, self.game, int.from_bytes(hashlib.sha256(words).digest()))
        self.apply(player.choose(state.view(state.turn)))

    def undo(self) -> None:
        moves = self.state.record().moves
        if not moves:
            raise IllegalMove("There is no move to undo.")
        state = self.start()
        for move in moves[:-1]:
            state.apply(move)
        standing = len(state.record().events)
        self.state, self._notes = state, tuple(note for note in self._notes if note[0] <= standing)

    def record(self) -> Record:
        """The match so far. Until it changes, a resumed one is its saved record exactly."""
        start, now = self._start, self.state.record()
        if self._saved and now.moves == start.moves:
            same_bots = self.level == (start.bots or USUAL_BOTS)
            return start if same_bots else replace(start, bots=self.level)
        now = now.with_details_of(start, self._notes)
        return replace(now, names=self.names, you=self.you, bots=self.level)
