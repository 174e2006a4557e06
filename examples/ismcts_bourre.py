"""OpenSpiel's information-set Monte Carlo tree search plays Bourré against Brelan's `random`."""

import argparse
import random
import statistics

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

import brelan

SEARCHER = 0


def play(deals: int, simulations: int, seed: int) -> list[float]:
    """The searcher's chips won in each deal."""
    game = brelan.openspiel.load_game("Bourré", players=2)
    rng, numpy_rng = random.Random(seed), np.random.RandomState(seed)
    rollouts = mcts.RandomRolloutEvaluator(random_state=numpy_rng)
    searcher = ismcts.ISMCTSBot(game, rollouts, 2.0, simulations, random_state=numpy_rng)
    # Its own resampler works too, but cannot be seeded.
    searcher.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.random))
    rival = brelan.bot("random", game.game, seed=seed)

    won = []
    for _ in range(deals):
        state = game.new_initial_state()
        while not state.is_terminal():
            player = state.current_player()
            if state.is_chance_node():
                actions = rng.choices(*zip(*state.chance_outcomes(), strict=True))
            elif player == SEARCHER:
                actions = [searcher.step(state)]
            else:
                actions = state.actions_for(rival.choose(state.view(player)))
            for action in actions:
                state.apply_action(action)
        won.append(state.returns()[SEARCHER])
    return won


def main(deals: int, simulations: int, seed: int) -> tuple[float, float]:
    won = play(deals, simulations, seed)
    mean, margin = statistics.mean(won), 1.96 * statistics.stdev(won) / deals**0.5
    print(f"ISMCTS against random: {mean:+.2f} ± {margin:.2f} chips a deal, over {deals} deals")
    return mean, margin


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--simulations", type=int, default=20, help="for each decision")
    parser.add_argument("--seed", type=int, default=1)
    main(**vars(parser.parse_args()))
