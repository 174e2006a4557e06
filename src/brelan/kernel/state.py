"""A match in progress."""

from collections.abc import Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from brelan.kernel import typed_moves
from brelan.kernel.cards import ALONE
from brelan.kernel.chance import Chance
from brelan.kernel.errors import BadOption, IllegalMove, quote
from brelan.kernel.events import DealEnded, Event
from brelan.kernel.history import Entry, History, Witnessed
from brelan.kernel.ladders import LayCard, playable
from brelan.kernel.match import open_match
from brelan.kernel.offers import Move
from brelan.kernel.races import Race
from brelan.kernel.record import Record, write_up
from brelan.kernel.steps import Ask, Script
from brelan.kernel.table import Table
from brelan.kernel.view import View

if TYPE_CHECKING:
    from brelan.kernel.game import Game


def _forget(entry: Entry, /) -> None:
    """The log of a search, which keeps no events."""


class State:
    """Everything about a match, secrets included. Give players and bots a `view` instead."""

    __slots__ = (
        "_ask",
        "_history",
        "_legal",
        "_log",
        "_origin",
        "_table",
        "is_over",
        "move_number",
        "turn",
    )
    turn: int | None
    """The seat that must decide; None when the match is over."""
    is_over: bool
    move_number: int
    """How many moves have been made."""
    _table: Table[Any]
    _ask: Ask | None
    _legal: tuple[Move, ...]

    def __init__(
        self, table: Table, history: History | None, origin: Chance | None, move_number: int
    ) -> None:
        """Start from `game.new_state`. A sample has no `origin`; a search keeps no `history`."""
        self._table, self._history, self._origin = table, history, origin
        self.move_number, self.is_over = move_number, False
        self._open_log()
        self._run(None)

    def _open_log(self) -> None:
        events = self._table.events = None if self._history is None else self._history.recent
        self._log = _forget if events is None else events.append

    @classmethod
    def start(cls, game: "Game[Any]", chance: Chance) -> "State":
        table = Table(game, chance)
        table.agenda.append(open_match)
        return cls(table, History(), chance, 0)

    @property
    def game(self) -> "Game[Any]":
        game: Game[Any] = self._table.game
        return game

    @property
    def race(self) -> Race | None:
        """The race that the next move starts or answers."""
        return self._ask.race(self._table) if self._ask else None

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves open to the seat on turn. A wide range of amounts is thinned to a ladder."""
        return self._legal

    def apply(self, move: str) -> None:
        """Make a move, given as a `Move` or as text; or raise `IllegalMove` and change nothing."""
        legal = self._legal
        try:
            move = legal[legal.index(move)]
        except ValueError:
            if (typed := self._read(move)) is None:
                return
            move = typed
        self.move_number += 1
        ask: Any = self._ask
        self._log((ask, move))
        if type(ask) is not LayCard:
            self._run(ask.act(self._table, move))
            return
        values = self._table.values
        card = ALONE[move.card]
        values[ask.source] = values[ask.source].replace(card, b"", 1)
        values[ask.target] = values.get(ask.target, b"") + card
        step: Any = ask.next
        if step is None:
            step = ask.occasion.then(self._table, move.card)
            if type(step) is not LayCard:
                self._run(step)
                return
        self._ask = step
        self.turn = step.seat
        hand = values[step.source]
        if step.strike and (run := hand.strip(step.strike)):
            self._legal = step.verb[run]
            return
        if step.lower:
            hand = playable(hand, step.lower)
        self._legal = itemgetter(*hand)(step.verb.each) if len(hand) > 1 else step.verb[hand]

    def _run(self, script: Script) -> None:
        """Run a script, and then the agenda, until a step asks a seat."""
        table = self._table
        agenda = table.agenda
        while script or agenda:
            if script:
                step = script[0]
                if len(script) > 1:
                    agenda += script[:0:-1]
            else:
                step = agenda.pop()
            if callable(step):
                script = step(table)
            elif legal := step.moves(table):
                self._ask, self._legal, self.turn = step, legal, step.seat
                return
            elif legal is None:
                script = None
            else:
                raise RuntimeError(f"{step!r} offers no move.")
        self._ask, self._legal, self.turn, self.is_over = None, (), None, True

    def _read(self, text: object) -> Move | None:
        """The move that text spells. Several picks at once are made here, and give None."""
        if self._ask is None:
            raise IllegalMove("The game is over, so no move is legal.")
        pack, offers = self.game.pack, self._ask.offers(self._table) or ()
        if not isinstance(text, str):
            reason = f"A move is text or one of legal_moves(), not {quote(text)}."
        elif len(text) > typed_moves.MOST_TEXT:
            reason = f"A move is at most {typed_moves.MOST_TEXT} characters long."
        elif move := typed_moves.read(text, offers, pack) or self._ask.interpret(self._table, text):
            return move
        elif picks := typed_moves.split_batch(text, offers):
            trial = self.copy()  # It finds any fault while nothing has changed.
            for pick in picks:
                if trial.turn != self.turn:
                    raise IllegalMove("That is more cards than your turn takes.")
                trial.apply(pick)
            for pick in picks:
                self.apply(pick)
            return None
        else:
            reason = typed_moves.why_not(text, self._table.seen_by(self.turn), self._ask, offers)
        raise IllegalMove(f"{reason} Legal moves: {typed_moves.summary(offers, pack)}.")

    def copy(self) -> "State":
        """An independent state, made cheaply."""
        twin = object.__new__(State)
        twin._table = self._table.copy()
        twin._history = self._history.copy() if self._history else None
        twin._open_log()
        twin._ask, twin._legal = self._ask, self._legal
        twin._origin, twin.move_number = self._origin, self.move_number
        twin.turn, twin.is_over = self.turn, self.is_over
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "State":
        return self.copy()

    def results(self) -> list[int]:
        """One number a seat, more being better. Before the end, how things stand."""
        return self.game.results(self._table)

    def view(self, seat: int | None) -> View:
        """All that a seat may know, and nothing else. None is a spectator."""
        if seat is not None and (type(seat) is not int or not 0 <= seat < self.game.players):
            raise BadOption(
                f"There is no seat {quote(seat)}: seats run from 0 to {self.game.players - 1}, "
                "and None is a spectator."
            )
        events = Witnessed([]) if self._history is None else self._history.witnessed(seat)
        table = self._table.seen_by(seat)
        if self._ask is not None:
            table.agenda.append(self._ask)
        return View(seat, table, events, self.move_number, self._legal if seat == self.turn else ())

    def closing_view(self, seat: int | None) -> View | None:
        """A seat's view of the table as it lay before it was last cleared for a new deal."""
        if self._table.closed is None or self._history is None:
            return None
        now = self.view(seat)
        ends = (n for n in range(len(now.events), 0, -1) if type(now.events[n - 1]) is DealEnded)
        end = next(ends)
        if self.is_over:  # The last deal of all is never cleared.
            end = next(ends)
        table = self._table.closed.seen_by(seat)
        return View(seat, table, now.events.until(end), self.move_number)

    def events(self) -> Sequence[Event]:
        """All that has happened, secrets included."""
        return self._history.whole() if self._history else ()

    def record(self) -> Record:
        """The match so far, secrets and seed included, ready to save."""
        return write_up(self._table, list(self.events()), self._origin)

    def __repr__(self) -> str:
        stage = "over" if self.is_over else f"seat {self.turn} to move"
        return f"<{self.game.name}, {self.move_number} moves made, {stage}>"
