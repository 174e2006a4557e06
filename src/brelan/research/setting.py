"""A game as both adapters present it: its actions, its observations, its rewards and its cap."""

import operator
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import asdict

from brelan.games import catalogue
from brelan.kernel import Account, BadOption, Game, Move, typed_moves
from brelan.kernel.errors import IllegalMove, quote
from brelan.kernel.options import MOST
from brelan.kernel.state import State
from brelan.research.arrays import Array, Layout
from brelan.research.forms import forms_of
from brelan.research.texts import table_text
from brelan.research.vocabulary import Menu, Moves, Vocabulary

MAX_ACTIONS = 10_000
_MOST_LISTED = 14


def episode_options(kind: type[Game[Any]]) -> dict[str, object]:
    """Where the adapters' defaults differ from the game's: one deal, and no clock."""
    return {"deals": 1, **kind.untimed}


def set_up(
    name: str, players: int | None, max_actions: int, options: Mapping[str, object]
) -> "Setting":
    game = catalogue.set_up(name, players, {**episode_options(catalogue.find(name)), **options})
    cap = whole_number(max_actions)
    if cap is None or not 1 <= cap <= MOST:
        raise BadOption(
            f"max_actions takes a whole number from 1 to {MOST:,}, not {quote(max_actions)}."
        )
    return _setting(*_key(game, cap))


def _key(game: Game[Any], max_actions: int) -> tuple[Any, ...]:
    return type(game), game.players, tuple(asdict(game.options).items()), max_actions


@lru_cache(maxsize=64)
def _setting(
    kind: type[Game[Any]], players: int, options: tuple[tuple[str, Any], ...], max_actions: int
) -> "Setting":
    return Setting(kind(players, dict(options)), max_actions)


def whole_number(given: Any) -> int | None:
    """Python's and NumPy's integers, but no booleans or floats."""
    try:
        return None if isinstance(given, bool) else operator.index(given)
    except TypeError:
        return None


class Setting:
    """It holds no state, so episodes share it. `narrowed` is what a half-spelt move may yet be."""

    def __init__(self, game: Game[Any], max_actions: int) -> None:
        forms = forms_of(game)
        self.game, self.max_actions, self.zero_sum = game, max_actions, forms.zero_sum
        self.vocabulary = Vocabulary(forms.phrases)
        self.layout = Layout(game, forms.places, len(self.vocabulary.names))

    def __reduce__(self) -> tuple[Any, ...]:
        return _setting, _key(self.game, self.max_actions)

    def observe(self, state: State, seat: int | None, narrowed: Moves) -> Array:
        spelt = self.vocabulary.begun(narrowed) if narrowed and seat == state.turn else ()
        return self.layout.observe(state.table, state.ask, seat, spelt)

    def describe(self, state: State, seat: int | None, narrowed: Moves) -> str:
        who = "spectator" if seat is None else f"seat @{seat}"
        text = f"{who}\n{table_text(state.table.seen_by(seat), state.turn)}"
        return text + self.spelling(narrowed if seat == state.turn else ())

    def spelling(self, narrowed: Moves) -> str:
        names = [self.vocabulary.names[action] for action in self.vocabulary.begun(narrowed)]
        return f"\nspelling: {' '.join(names)}" if names else ""

    def rewards(self, state: State) -> list[float]:
        """The results. If play was cut short, stakes go back and pots are shared evenly."""
        rewards = [float(result) for result in state.results()]
        if self.game.counts == "chips" and not state.is_over:
            for place, chips in state.table.values.items():
                if isinstance(place, Account) and place.role in ("stake", "pot"):
                    seats = range(len(rewards)) if place.owner is None else [place.owner]
                    for seat in seats:
                        rewards[seat] += chips / len(seats)
        return rewards

    def choose(self, menu: Menu, action: object) -> Moves:
        """The moves that an action leaves; or raise `IllegalMove`."""
        names, number = self.vocabulary.names, whole_number(action)
        if number in menu:
            return menu[number]
        if not menu:
            raise IllegalMove("The episode is over, so no action is legal.")
        if number is None or not 0 <= number < len(names):
            reason = f"An action is a whole number from 0 to {len(names) - 1}, not {quote(action)}."
        else:
            reason = f"Action {number} ({names[number]}) is not legal now."
        legal = ", ".join(f"{n} ({names[n]})" for n in sorted(menu)[:_MOST_LISTED])
        more = f", and {len(menu) - _MOST_LISTED} more" if len(menu) > _MOST_LISTED else ""
        raise IllegalMove(f"{reason} Legal actions: {legal}{more}.")

    def actions_for(self, state: State, menu: Menu, text: str) -> list[int]:
        """The actions still needed for a move. An amount goes to the ladder's nearest rung."""
        if not menu:
            raise IllegalMove("No seat is on turn, so no move is legal.")
        legal, offers = state.legal_moves(), state.view(state.turn).offers
        move: Move | None = legal[legal.index(text)] if text in legal else None
        if move is None and isinstance(text, str) and len(text) <= typed_moves.MOST_TEXT:
            move = typed_moves.read(text, offers, self.game.pack)
        if move is None:
            moves = typed_moves.summary(offers, self.game.pack)
            raise IllegalMove(f"{quote(text)} is not one legal move. Legal moves: {moves}.")
        if move not in legal:
            amount, form = move.amount, _but_for_amount(move)
            rungs = (each for each in legal if _but_for_amount(each) == form)
            move = min(rungs, key=lambda rung: abs(rung.amount - amount))
        if not any(move in left for left in menu.values()):
            raise IllegalMove(f"The actions already taken have ruled out {quote(text)}.")
        return self.vocabulary.route(move, menu)


class Adapter:
    """The members that an environment and an OpenSpiel game both have."""

    _setting: Setting

    @property
    def game(self) -> Game[Any]:
        """The game as `brelan.load` gives it."""
        return self._setting.game

    @property
    def actions(self) -> tuple[str, ...]:
        """What each action number stands for."""
        return self._setting.vocabulary.names

    @property
    def layout(self) -> Mapping[str, slice]:
        """Where each thing is in an observation."""
        return self._setting.layout.slices


def _but_for_amount(move: Move) -> tuple[str, str]:
    return move.verb, move.removeprefix(f"{move.verb} {move.amount}")
