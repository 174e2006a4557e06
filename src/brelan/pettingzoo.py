"""Every game as a PettingZoo AEC environment. See docs/research.md."""

# The extra is checked for before it is imported.
# ruff: noqa: E402

import random
from collections.abc import Mapping
from typing import Any, NoReturn

from brelan.extras import require

require("research", "pettingzoo", "brelan.pettingzoo")

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from brelan.kernel import BadOption, View
from brelan.kernel.chance import SEED_BITS, check_seed
from brelan.kernel.errors import BrelanError, IllegalMove, quote
from brelan.kernel.state import State
from brelan.research.setting import MAX_ACTIONS, Adapter, Setting, set_up
from brelan.research.vocabulary import END, Branches, Moves

__all__ = ["env"]

_RENDER_MODES = ["ansi", "human"]
_NO_EPISODE = "No episode is in progress. Call reset() to begin one."
_WHOLE = (int, np.int64)  # The usual types of action, which skip validation.
_MASK = np.dtype(np.int8)


def env(
    name: str,
    players: int | None = None,
    *,
    max_actions: int = MAX_ACTIONS,
    render_mode: str | None = None,
    **options: object,
) -> "Environment":
    """A game by any of its names. An episode is one deal, unless `deals` says otherwise."""
    if render_mode is not None and render_mode not in _RENDER_MODES:
        raise BadOption(f"render_mode takes 'ansi', 'human' or None, not {quote(render_mode)}.")
    return Environment(set_up(name, players, max_actions, options), render_mode)


class Environment(AECEnv, Adapter):  # type: ignore[misc]
    """Seat `n` is the agent `player_n`. Rewards come when the episode ends."""

    def __init__(self, setting: Setting, render_mode: str | None) -> None:
        """Get one from `env`."""
        self._setting, self.render_mode = setting, render_mode
        self.metadata = {
            "name": f"brelan_{setting.game.id.replace('-', '_')}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(setting.game.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._size = len(self.actions)
        high = np.array(setting.layout.high, np.float32)
        low = np.where(np.isinf(high), -high, np.float32(0))
        self.action_spaces = {agent: spaces.Discrete(self._size) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(low, high, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (self._size,), np.int8),
            )
            for agent in self._seats
        }
        self.agents: list[str] = []
        self._seeds = random.Random()
        self._match: State | None = None
        self._candidates: Moves = ()
        self._branches: Branches = {}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[self.possible_agents[self._seat(agent)]]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[self.possible_agents[self._seat(agent)]]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """A seed deals as `game.new_state` does, and fixes the later episodes too."""
        if options is not None and not isinstance(options, Mapping):
            raise BadOption(f"options is a dict such as {{'deck': 'AS KD'}}, not {quote(options)}.")
        dealing = self._seeds.getrandbits(SEED_BITS) if seed is None else check_seed(seed)
        state = self._match = self.game.new_state(dealing, (options or {}).get("deck"))
        if seed is not None:
            self._seeds.seed(f"episodes/{dealing}")
        agents = self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self._candidates, self._actions_left = (), self._setting.max_actions
        self.agent_selection = agents[state.turn or 0]
        # A deal that needs no decision is kept, as dealing again would bias the rewards.
        self._branches = self._setting.vocabulary.branches(state.legal_moves()) or {END: ()}
        if self.render_mode == "human":
            self.render()

    def step(self, action: int | None) -> None:
        """Take an action; or raise `IllegalMove` and change nothing."""
        state = self._match or self._need_reset()
        if not self._branches:
            self._step_after_end(action)
            return
        left = self._branches.get(action) if type(action) in _WHOLE else None  # type: ignore[arg-type]
        left = left or self._setting.choose(self._branches, action)
        if len(left) == 1:
            state.apply(left[0])
            left = ()
        self._candidates = left
        self._actions_left -= 1
        if state.turn is None or not self._actions_left:
            self._end(state)
        else:
            self._branches = self._setting.vocabulary.branches(state.legal_moves(), left)
            self.agent_selection = self.agents[state.turn]
        if self.render_mode == "human":
            self.render()

    def _end(self, state: State) -> None:
        self.rewards = dict(zip(self.agents, self._setting.rewards(state), strict=True))
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, state.is_over)
        self.truncations = dict.fromkeys(self.agents, not state.is_over)
        self._branches, self.agent_selection = {}, self.agents[0]

    def _step_after_end(self, action: object) -> None:
        if not self.agents:
            raise IllegalMove(_NO_EPISODE)
        if action is not None:
            raise IllegalMove("The episode is over, so each agent's last action must be None.")
        self._was_dead_step(None)

    def observe(self, agent: str) -> dict[str, Any]:
        state, mask = self._match or self._need_reset(), bytearray(self._size)
        if agent == self.agent_selection:
            for action in self._branches:
                mask[action] = 1
        return {
            "observation": self._setting.observe(state, self._seat(agent), self._candidates),
            "action_mask": np.ndarray(self._size, _MASK, mask),
        }

    def view(self, agent: str) -> View:
        """What an agent may know, as Brelan's bots take it."""
        return (self._match or self._need_reset()).view(self._seat(agent))

    def actions_for(self, move: str) -> list[int]:
        """The actions with which the agent on turn makes a move."""
        state = self._match or self._need_reset()
        return self._setting.actions_for(state, {} if state.is_over else self._branches, move)

    def render(self) -> str | None:
        """The table as the selected agent sees it."""
        if self.render_mode is None:
            raise BadOption("To render, make the environment with render_mode 'ansi' or 'human'.")
        state = self._match or self._need_reset()
        text = self._setting.describe(state, self._seat(self.agent_selection), self._candidates)
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def last(self, observe: bool = True) -> Any:
        if not self.agents:
            raise BrelanError(_NO_EPISODE)
        agent = self.agent_selection
        return (
            self.observe(agent) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def _seat(self, agent: str) -> int:
        try:
            return self._seats[agent]
        except (KeyError, TypeError):
            known = ", ".join(self.possible_agents)
            raise BadOption(f"There is no agent {quote(agent)}. The agents are {known}.") from None

    def _need_reset(self) -> NoReturn:
        raise BrelanError(_NO_EPISODE)
