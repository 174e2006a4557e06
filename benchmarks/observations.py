"""Black Lady with an observation at every step, beside OpenSpiel's Hearts with its tensor."""

import random
from collections.abc import Callable
from typing import Any

import pyspiel
from ratio import Playout, compare, finish

import brelan


def environment_playout(name: str) -> Playout:
    """PettingZoo's own loop: an observation and a mask at every step, every action checked."""
    env = brelan.pettingzoo.env(name)

    def play(rng: random.Random) -> int:
        env.reset(seed=rng.getrandbits(32))
        decisions = 0
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(rng.choice(seen["action_mask"].nonzero()[0].tolist()))
                decisions += 1
        return decisions

    return play


def spiel_playout(game: Any, tensor: Callable[[Any], object]) -> Playout:
    def play(rng: random.Random) -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                tensor(state)
                decisions += 1
            state.apply_action(rng.choice(state.legal_actions()))
        return decisions

    return play


if __name__ == "__main__":
    hearts = spiel_playout(pyspiel.load_game("hearts"), pyspiel.State.information_state_tensor)
    ours = environment_playout("black-lady")
    finish(compare("black-lady in PettingZoo / OpenSpiel hearts, observed", ours, hearts, 3))
