"""A match's stored metadata: its game, seats, secret and score, without its moves and chat.

It is the JSON in the `sheet` column, so its field names are part of the schema.
"""

import secrets
from typing import Any, Literal, TypeAlias

from msgspec import Struct, field
from msgspec.structs import replace

from brelan.kernel import Game
from brelan.kernel.state import State
from brelan.records.migrations import set_up_stored
from brelan.records.proof import Proof
from brelan.records.record import Record
from brelan.scene.drawing import Outcome

Stage: TypeAlias = Literal["waiting", "playing", "over"]


class Seat(Struct, frozen=True, omit_defaults=True):
    """Free, a bot's, or a player's. With both `player` and `bot`, a bot plays for the player."""

    name: str = ""
    player: str | None = None
    bot: bool = False


class Standing(Struct, frozen=True):
    """A line of the running score."""

    name: str
    matches: int = 0
    wins: int = 0
    total: int = 0


class Match(Struct, frozen=True, kw_only=True):
    id: str = field(default_factory=lambda: secrets.token_hex(10))
    secret: str = field(default_factory=lambda: secrets.token_hex(32))
    game: str
    title: str
    revision: int
    options: dict[str, Any]  # Every one, so that a later change of default alters no table.
    level: str
    host: str
    shared: bool
    seats: tuple[Seat, ...]
    stage: Stage = "waiting"
    clock: int | None = None
    coach: bool = True
    learn: bool = False  # This and `winnable` only where nobody else can join.
    winnable: bool = False
    contributions: dict[str, str] = {}  # By player, in the order they came.
    seed: str | None = None  # This and `deck` only where nobody else can join.
    deck: str | None = None
    outcome: Outcome | None = None
    earlier: dict[str, Standing] = {}  # Before this match, by player or by bot's name.
    rematch: str | None = None

    def seat_of(self, player: str) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.player == player), None)

    @property
    def members(self) -> set[str]:
        """The host and everyone seated."""
        return {self.host, *(seat.player for seat in self.seats if seat.player)}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def proof(self) -> Proof | None:
        """The commit-reveal proof of the shuffle; None where the deal was chosen."""
        if self.seed is not None or self.deck is not None:
            return None
        return Proof.of(self.secret, self.contributions.values())

    def set_up(self) -> Game[Any]:
        return set_up_stored(self.game, self.revision, len(self.seats), self.options)

    def deal(self) -> State:
        """The state before the first move."""
        mixed = Proof.of(self.secret, self.contributions.values()).seed
        return self.set_up().new_state(mixed if self.seed is None else int(self.seed), self.deck)

    def full_record(self, state: State) -> Record:
        """A finished match with every card, the seed and the proof."""
        bots = self.level if any(seat.bot for seat in self.seats) else None
        return replace(state.record(), names=self.names, bots=bots, proof=self.proof)

    def standings(self) -> dict[str, Standing]:
        """The running score, this match included once it is over."""
        standings = dict(self.earlier)
        if self.outcome:
            for number, seat in enumerate(self.seats):
                key = seat.player or seat.name
                was = standings.get(key) or Standing(seat.name)
                standings[key] = Standing(
                    seat.name,
                    was.matches + 1,
                    was.wins + (number in self.outcome.winners),
                    was.total + self.outcome.results[number],
                )
        return standings
