"""Measures two rates side by side, in alternating rounds, so that a busy machine slows both."""

import random
import statistics
import sys
import time
from collections.abc import Callable

import brelan

Playout = Callable[[random.Random], int]
"""Plays one game at random and returns the number of decisions made."""


def brelan_playout(
    name: str, players: int | None = None, deals: int | None = 1, **options: object
) -> Playout:
    """A match through the public interface, every move checked and events on."""
    game = brelan.load(name, players, deals=deals, **options)

    def play(rng: random.Random) -> int:
        state, choice = game.new_state(seed=rng.getrandbits(32)), rng.choice
        while not state.is_over:
            state.apply(choice(state.legal_moves()))
        return state.move_number

    return play


def openspiel_playout(name: str, **parameters: object) -> Playout:
    """OpenSpiel's fast way: chance moves are picked from `legal_actions()` too."""
    import pyspiel

    game = pyspiel.load_game(name, parameters)

    def play(rng: random.Random) -> int:
        state, choice, decisions = game.new_initial_state(), rng.choice, 0
        while not state.is_terminal():
            decisions += not state.is_chance_node()
            state.apply_action(choice(state.legal_actions()))
        return decisions

    return play


def _rate(playout: Playout, rng: random.Random, seconds: float) -> float:
    start, decisions = time.process_time(), 0
    while (spent := time.process_time() - start) < seconds:
        decisions += sum(playout(rng) for _ in range(10))
    return decisions / spent


def compare(
    title: str, ours: Playout, theirs: Playout, target: float = 0, rounds: int = 21
) -> bool:
    """Print the median ratio of decisions a second, and return whether it meets any target."""
    rng = random.Random(1)
    rates = [(_rate(ours, rng, 0.15), _rate(theirs, rng, 0.15)) for _ in range(rounds + 1)][1:]
    low, ratio, high = statistics.quantiles((a / b for a, b in rates), n=4)
    our_rate, their_rate = (statistics.median(column) for column in zip(*rates, strict=True))
    aim = f"; target {target}" if target else ""
    print(
        f"{title}: {ratio:.2f} times (quartiles {low:.2f} to {high:.2f}{aim}); "
        f"{our_rate:,.0f} against {their_rate:,.0f} decisions a second"
    )
    return ratio >= target


def finish(*met: bool) -> None:
    sys.exit(0 if all(met) else 1)
