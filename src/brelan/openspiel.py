"""Every game as an OpenSpiel game. Importing this registers them. See docs/research.md."""

# The extra is checked for before it is imported.
# ruff: noqa: E402

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import quote as escape
from urllib.parse import unquote

from brelan.extras import require

require("research", "pyspiel", "brelan.openspiel")

import pyspiel
from msgspec.structs import asdict

from brelan.games import catalogue
from brelan.kernel import BadOption, Game, View
from brelan.kernel.errors import BrelanError, quote
from brelan.kernel.options import spell
from brelan.mechanics.betting import Vying
from brelan.research.dealer import NUMBERS
from brelan.research.forms import faces
from brelan.research.nodes import Node
from brelan.research.observer import Observer
from brelan.research.setting import MAX_ACTIONS, Adapter, episode_options, set_up

__all__ = ["load_game"]

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_NO_BOUND = float(2**53)
_registered: dict[str, type] = {}


def load_game(
    name: str, players: int | None = None, *, max_actions: int = MAX_ACTIONS, **options: object
) -> "SpielGame":
    """A game by any of its names. An episode is one deal, unless `deals` says otherwise."""
    setting = set_up(name, players, max_actions, options)
    parameters = _parameters(setting.game, setting.max_actions)
    game: SpielGame = pyspiel.load_game(_register(type(setting.game)), parameters)
    return game


def _parameters(game: Game[Any], max_actions: int) -> dict[str, object]:
    """The options go in one text, since OpenSpiel's own cannot hold a list or a None."""
    usual = {spec.name: spec.default for spec in game.option_specs()} | episode_options(type(game))
    changed = (item for item in asdict(game.options).items() if item[1] != usual[item[0]])
    options = ";".join(f"{name}:{escape(spell(value))}" for name, value in changed)
    return {"players": game.players, "max_actions": max_actions, "options": options}


def _game_type(kind: type[Game[Any]], zero_sum: bool = False) -> Any:
    types = pyspiel.GameType
    return types(
        short_name=f"brelan_{kind.id.replace('-', '_')}",
        long_name=f"Brelan {kind.name}",
        dynamics=types.Dynamics.SEQUENTIAL,
        chance_mode=types.ChanceMode.EXPLICIT_STOCHASTIC,
        information=types.Information.IMPERFECT_INFORMATION,
        utility=types.Utility.ZERO_SUM if zero_sum else types.Utility.GENERAL_SUM,
        reward_model=types.RewardModel.TERMINAL,
        max_num_players=max(kind.seats),
        min_num_players=min(kind.seats),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"players": 0, "max_actions": MAX_ACTIONS, "options": ""},
    )


def _register(kind: type[Game[Any]]) -> str:
    game_type = _game_type(kind)
    if kind.id not in _registered:
        # OpenSpiel lets go of its factories after Python has stopped, which only a class survives.
        _registered[kind.id] = type(kind.__name__, (SpielGame,), {"_id": kind.id})
        pyspiel.register_game(game_type, _registered[kind.id])
    return str(game_type.short_name)


def _load(text: str) -> Any:
    return pyspiel.load_game(text)


def _restore(game: "SpielGame", text: str) -> Any:
    return game.deserialize_state(text)


class SpielGame(pyspiel.Game, Adapter):  # type: ignore[misc]
    _id: str

    def __init__(self, parameters: Mapping[str, Any]) -> None:
        """Get one from `load_game`."""
        pairs = (each.partition(":") for each in parameters["options"].split(";") if each)
        options = {name: unquote(value) for name, _, value in pairs}
        players = parameters["players"] or None
        setting = set_up(self._id, players, parameters["max_actions"], options)
        game = setting.game
        least, most = -_NO_BOUND, _NO_BOUND
        if setting.zero_sum and isinstance(game, Vying):  # Table stakes.
            least, most = -game.stack, game.stack * (game.players - 1)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(setting.vocabulary.names),
            max_chance_outcomes=len(faces(game)) + NUMBERS,
            num_players=game.players,
            min_utility=least,
            max_utility=most,
            utility_sum=0.0 if setting.zero_sum else None,
            max_game_length=setting.max_actions,
        )
        game_type = _game_type(type(game), setting.zero_sum)
        super().__init__(game_type, info, _parameters(game, setting.max_actions))
        self._setting, self._root = setting, Node.root(setting)

    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (str(self),)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        """Room for a whole pack at every action, and for some ties in the cut for deal."""
        return (self._setting.max_actions + 10) * (len(self.game.pack) + self.game.players)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        if isinstance(iig_obs_type, dict):  # OpenSpiel leaves the type out when it has none.
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise BadOption(f"An observer takes no parameters, not {quote(params)}.")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise BadOption("An observer sees at most one player's secrets.")
        private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        return Observer(self._setting.layout.size, kind.perfect_recall, kind.public_info, private)


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame) -> None:
        """Get one from `game.new_initial_state`."""
        super().__init__(game)
        self._node: Node = game._root

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.get_game(), self.serialize())

    def current_player(self) -> int | None:
        node = self._node
        if node.pending or node.state is None:
            return _CHANCE
        return _TERMINAL if node.is_over else node.state.turn

    def is_terminal(self) -> bool:
        return self._node.is_over

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self._node.menu)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(self._node.odds().items())

    def _apply_action(self, action: int) -> None:
        self._node = self._node.child(action)

    def _action_to_string(self, player: int, action: int) -> str:
        setting = self._node.setting
        cards, names = faces(setting.game), setting.vocabulary.names
        count = len(cards) + NUMBERS if player == _CHANCE else len(names)
        if not 0 <= action < count:
            raise BadOption(f"Actions run from 0 to {count - 1}, so there is no {action}.")
        if player != _CHANCE:
            return names[action]
        if action < len(cards):
            return f"card {setting.game.pack.codes[cards[action]]}"
        return f"number {action - len(cards)}"

    def returns(self) -> list[float]:
        node = self._node
        if node.state and node.is_over:
            return node.setting.rewards(node.state)
        return [0.0] * node.setting.game.players

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state that the player cannot tell from this one. Its `history()` starts empty."""
        sample = SpielState(self.get_game())
        sample._node = self._node.sample(player, int(sampler() * 2**53))
        return sample

    def view(self, player: int | None) -> View:
        """What a player may know, as Brelan's bots take it."""
        if self._node.pending or self._node.state is None:
            raise BrelanError("A chance node has no view: settle its chance first.")
        return self._node.state.view(player)

    def actions_for(self, move: str) -> list[int]:
        """The actions with which the player on turn makes a move."""
        node = self._node
        if node.pending or node.state is None:
            raise BrelanError("No move is legal at a chance node: settle its chance first.")
        return node.setting.actions_for(node.state, node.menu, move)

    def __str__(self) -> str:
        return str(self._node)


for _entry in catalogue.entries():
    _register(catalogue.find(_entry.id))
