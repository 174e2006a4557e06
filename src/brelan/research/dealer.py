"""Chance made explicit: a move stops at each card or number that has yet to be settled.

The rules shuffle and roll in line. So a move is run on a copy, with a stand-in for `Chance` whose
shuffle settles nothing. When the rules read a card, the run stops; once that card is settled, the
move is run again. Cards that nobody ever reads, such as most of a shoe, are never settled.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn, TypeAlias, cast

from msgspec import Struct
from msgspec.structs import replace

from brelan.kernel import Cards, Game, Move, Zone
from brelan.kernel.cards import ALONE, HIDDEN, unseen
from brelan.kernel.chance import Chance
from brelan.kernel.events import Shown
from brelan.kernel.state import State

NUMBERS = 64  # A roll with more sides than this is narrowed down in several chance nodes.


class Shuffle(Struct, frozen=True):
    """A match's draw `number`. The cards of `pool` fill the gaps in `order`."""

    number: int
    order: Cards
    pool: Cards

    def settle(self, at: int, card: int) -> "Shuffle":
        order = self.order[:at] + ALONE[card] + self.order[at + 1 :]
        return Shuffle(self.number, order, self.pool.replace(ALONE[card], b"", 1))

    def pile(self, size: int) -> "Cards | Undealt":
        """Its lowest cards."""
        cards = self.order[:size]
        return Undealt(self, size) if HIDDEN in cards else cards


class Roll(Struct, frozen=True):
    number: int
    possible: range

    def parts(self) -> list[range]:
        step = -(-len(self.possible) // NUMBERS)
        return [self.possible[n : n + step] for n in range(0, len(self.possible), step)]


Draw: TypeAlias = Shuffle | Roll


class _Unsettled(BaseException):
    """Stops a run. It is not an `Exception`, so that no rule can catch it by mistake."""

    def __init__(self, draw: Draw, wanted: Sequence[int] = ()) -> None:
        self.draw, self.wanted = draw, tuple(wanted)


class Undealt:
    """Stands for a shuffled pile.

    It is not `bytes`, so nothing can read it unnoticed: any use but those below is an error, on
    which the whole pile is settled and the move run again.
    """

    __slots__ = ("shuffle", "size")

    def __init__(self, shuffle: Shuffle, size: int) -> None:
        self.shuffle, self.size = shuffle, size

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, at: int | slice) -> "int | Cards | Undealt":
        if isinstance(at, slice) and at.start is None and at.step is None:
            return self.shuffle.pile(len(range(self.size)[at]))  # What a draw leaves.
        cards, places = self.shuffle.order[: self.size], range(self.size)
        asked = places[at] if isinstance(at, slice) else [places[at]]
        if wanted := sorted((n for n in asked if cards[n] == HIDDEN), reverse=True):
            raise _Unsettled(self.shuffle, wanted)
        return cards[at]

    def settle_all(self, *ignored: object) -> NoReturn:
        gaps = [n for n in reversed(range(self.size)) if self.shuffle.order[n] == HIDDEN]
        raise _Unsettled(self.shuffle, gaps)

    # These would otherwise give an answer, and a wrong one.
    __eq__ = __hash__ = __str__ = settle_all


class _StandIn:
    """The `Chance` of one run."""

    stacks = ()

    def __init__(self, settled: Mapping[int, Draw], drawn: int) -> None:
        self.settled, self.drawn = settled, drawn
        self.piles: list[object] = []

    def roll(self, sides: int) -> tuple[int, "_StandIn"]:
        roll = self.settled.get(self.drawn) or Roll(self.drawn, range(sides))
        assert isinstance(roll, Roll)
        if len(roll.possible) > 1:
            raise _Unsettled(roll)
        self.drawn += 1
        return roll.possible[0], self

    def shuffle(self, cards: Cards) -> tuple[Cards | Undealt, "_StandIn"]:
        shuffle = self.settled.get(self.drawn)
        shuffle = shuffle or Shuffle(self.drawn, unseen(len(cards)), bytes(sorted(cards)))
        assert isinstance(shuffle, Shuffle)
        self.drawn += 1
        self.piles.append(pile := shuffle.pile(len(cards)))
        return pile, self


class Pending(Struct, frozen=True):
    """A move, or the start of a match, that waits on `draw`: for a shuffle, its `wanted` places."""

    game: Game[Any]
    before: State | None
    move: Move | None
    settled: dict[int, Draw]
    draw: Draw
    wanted: tuple[int, ...]

    def odds(self) -> dict[int, float]:
        """By card; or for a roll, by which of its parts."""
        if isinstance(self.draw, Roll):
            sides = len(self.draw.possible)
            return {n: len(part) / sides for n, part in enumerate(self.draw.parts())}
        pool = self.draw.pool
        return {card: copies / len(pool) for card, copies in Counter(pool).items()}

    def then(self, outcome: int) -> "State | Pending":
        draw, wanted = self.draw, self.wanted[1:]
        if isinstance(draw, Roll):
            draw = Roll(draw.number, draw.parts()[outcome])
        else:
            draw = draw.settle(self.wanted[0], outcome)
        return replace(self, draw=draw, wanted=wanted)._go_on()

    def _go_on(self) -> "State | Pending":
        draw = self.draw
        if isinstance(draw, Shuffle) and self.wanted:
            # The pool is sorted. Where only one face is left in it, there is no chance.
            return self.then(draw.pool[0]) if draw.pool[0] == draw.pool[-1] else self
        return advance(self.game, self.before, self.move, {**self.settled, draw.number: draw})


def advance(
    game: Game[Any], before: State | None, move: Move | None, settled: dict[int, Draw]
) -> State | Pending:
    """Make a move, leaving `before` as it was. With no state, start a match."""
    chance = _StandIn(settled, before.table.chance.drawn if before else 0)
    try:
        try:
            return _run(game, before, move, chance)
        except Exception:
            for pile in chance.piles:
                if isinstance(pile, Undealt):
                    pile.settle_all()
            raise
    except _Unsettled as stop:
        pending = Pending(game, before, move, settled, stop.draw, stop.wanted)
    return pending._go_on() if pending.wanted else pending


def _run(game: Game[Any], before: State | None, move: Move | None, chance: _StandIn) -> State:
    if before is None or move is None:
        state, earlier = State.start(game, cast(Chance, chance)), 0
    else:
        state = before.copy()
        table = state.table
        table.chance, earlier = cast(Chance, chance), len(table.events or ())
        for place, pile in table.values.items():
            if type(pile) is Undealt:
                if isinstance(shuffle := chance.settled.get(pile.shuffle.number), Shuffle):
                    pile = table.values[place] = shuffle.pile(pile.size)
                chance.piles.append(pile)
        state.apply(move)
    table = state.table
    if chance.piles:
        _settle_what_shows(state, earlier)
    table.chance, state.origin = Chance(0, drawn=chance.drawn), None
    if table.closed is not None:
        table.closed = None  # Only the browser looks back at it, and it may hold the stand-in.
    return state


def _settle_what_shows(state: State, earlier: int) -> None:
    """Only a zone that nobody sees may stay unsettled once the move is over."""
    table = state.table
    for place, pile in table.values.items():
        if type(pile) is Undealt and (table.audience(place) or not isinstance(place, Zone)):
            pile.settle_all()
    for event in (table.events or ())[earlier:]:
        if type(event) is Shown and isinstance(shown := cast(object, event.cards), Undealt):
            shown.settle_all()
    state.results()
