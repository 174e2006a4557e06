"""OpenSpiel's Monte Carlo CFR learns two-handed Brag, and then plays Brelan's `random`.

Brag has 22,100 hands, too many to meet often in a short run. So, as is usual in poker, the solver
is shown only a hand's class, and the betting.
"""

import argparse
import random
import statistics
from collections import Counter

import numpy as np
from open_spiel.python.algorithms import external_sampling_mccfr

import brelan

BRAGGERS = {"AD", "JC", "9D"}
RANKS = "23456789TJQKA"


def hand_class(hand: tuple[str, ...]) -> str:
    """The size of the best set, and roughly its rank."""
    ranks = Counter(RANKS.index(card[0]) for card in hand if card not in BRAGGERS)
    size, rank = max(((size, rank) for rank, size in ranks.items()), default=(0, 12))
    return f"{size + len(BRAGGERS.intersection(hand))} of {rank // 3}"


class Coarse:
    """A game or a state whose information states give a hand's class in place of its cards."""

    def __init__(self, exact, bets=()):
        self.exact, self.bets = exact, bets

    def __getattr__(self, name):
        return getattr(self.exact, name)

    def new_initial_state(self):
        return Coarse(self.exact.new_initial_state())

    def child(self, action):
        bets = self.bets if self.exact.is_chance_node() else (*self.bets, action)
        return Coarse(self.exact.child(action), bets)

    def information_state_string(self, player):
        return f"{hand_class(self.exact.view(player).hand)} {self.bets}"


def against_random(game: Coarse, policy, deals: int, seed: int) -> tuple[float, float]:
    """Chips a deal, with the half-width of a 95% interval."""
    rng, rival, won = random.Random(seed), brelan.bot("random", game.game, seed=seed), []
    for deal in range(deals):
        state, learner = game.new_initial_state(), deal % 2
        while not state.is_terminal():
            if state.is_chance_node():
                (action,) = rng.choices(*zip(*state.chance_outcomes(), strict=True))
            elif state.current_player() == learner:
                odds = policy.action_probabilities(state)
                (action,) = rng.choices(list(odds), list(odds.values()))
            else:
                (action,) = state.actions_for(rival.choose(state.view(1 - learner)))
            state = state.child(action)
        won.append(state.returns()[learner])
    return statistics.mean(won), 1.96 * statistics.stdev(won) / deals**0.5


def main(iterations: int, deals: int, seed: int) -> tuple[float, float]:
    game = Coarse(brelan.openspiel.load_game("Brag", players=2, ante=1, big_bet=2, max_raises=1))
    np.random.seed(seed)  # The solver draws from NumPy's global generator.
    solver = external_sampling_mccfr.ExternalSamplingSolver(game)
    for _ in range(iterations):
        solver.iteration()
    mean, margin = against_random(game, solver.average_policy(), deals, seed)
    print(f"MCCFR against random: {mean:+.2f} ± {margin:.2f} chips a deal, over {deals:,} deals")
    return mean, margin


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--iterations", type=int, default=1000)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    main(**vars(parser.parse_args()))
