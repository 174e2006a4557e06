"""A tabular Q-learner in the PettingZoo environment approaches the exact value of Twenty-One."""

import argparse
import random
import statistics
from collections import defaultdict

import numpy as np

import brelan

BET = 10
PIPS = np.array([2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 1] * 4, np.float32)  # By face.


class Learner:
    def __init__(self, env, seed: int) -> None:
        self.env, self.rng = env, random.Random(seed)
        self.values, self.visits = defaultdict(float), defaultdict(int)
        self.bet = env.actions.index(f"bet {BET}")

    def situation(self, seen) -> tuple:
        """The hand's total, whether it is soft, the dealer's card, and the actions open."""
        array, layout = seen["observation"], self.env.layout
        actions = tuple(seen["action_mask"].nonzero()[0].tolist())
        hand = int(array[layout["asked"]][2])  # After a split, which hand is being played.
        cards = array[layout[f"cards.0.{hand} cards"]]
        total = int(cards @ PIPS)
        soft = total <= 11 and bool(cards[12::13].any())
        return total, soft, int(array[layout["up cards"]] @ PIPS), actions

    def best(self, situation: tuple) -> int:
        return max(situation[-1], key=lambda action: self.values[situation, action])

    def play(self, explore: float | None = None) -> float:
        """One round's winnings for each chip bet. It learns only if told how much to explore."""
        env, path = self.env, []
        env.reset()
        env.step(self.bet)
        while not env.terminations["player_0"]:
            situation = self.situation(env.observe("player_0"))
            at_random = explore and self.rng.random() < explore
            action = self.rng.choice(situation[-1]) if at_random else self.best(situation)
            path.append((situation, action))
            env.step(action)
        won = env.rewards["player_0"] / BET
        if explore:
            self.learn(path, won)
        return won

    def learn(self, path: list, won: float) -> None:
        """Q-learning's update, last step first. A split is judged by how both hands fared."""
        split = self.env.actions.index("split")
        first_split = next((n for n, step in enumerate(path) if step[1] == split), len(path))
        target = won
        for step in reversed(path[: first_split + 1]):
            self.visits[step] += 1
            self.values[step] += (target - self.values[step]) / self.visits[step]
            target = self.values[step[0], self.best(step[0])]


def main(rounds: int, trials: int, seed: int) -> tuple[float, list[tuple[float, float]]]:
    """The exact value; and the learner's before and after, each with its 95% half-width."""
    env = brelan.pettingzoo.env("Twenty-One", packs=1, chips=100)
    env.reset(seed=seed)
    learner, exact, scores = Learner(env, seed), brelan.odds(env.game)["ev"], []

    def judge(when: str, trials: int) -> None:
        won = [learner.play() for _ in range(trials)]
        mean, margin = statistics.fmean(won), 1.96 * statistics.stdev(won) / trials**0.5
        print(f"{when}: {mean:+.4f} ± {margin:.4f}")
        scores.append((mean, margin))

    judge("Untrained", max(2, trials // 20))
    for played in range(rounds):
        learner.play(explore=max(0.2, 1 - 2 * played / rounds))
    judge(f"After {rounds:,} rounds", trials)
    print(f"Exact, with best play: {exact:+.4f}")
    return exact, scores


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=60_000, help="to learn from")
    parser.add_argument("--trials", type=int, default=30_000, help="to be judged on")
    parser.add_argument("--seed", type=int, default=1)
    main(**vars(parser.parse_args()))
