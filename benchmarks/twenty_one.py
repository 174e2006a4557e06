"""Random play of Twenty-One beside RLCard's blackjack."""

import random

import rlcard
from ratio import Playout, brelan_playout, compare, finish

import brelan


def match_playout() -> Playout:
    """A match by the default rules, in which one shoe lasts for many rounds."""
    game = brelan.load("twenty-one")

    def play(rng: random.Random) -> int:
        state, choice = game.new_state(seed=rng.getrandbits(32)), rng.choice
        while not state.is_over:
            state.apply(choice(state.legal_moves()))
        return state.move_number

    return play


def rlcard_playout(packs: int) -> Playout:
    """One hand through RLCard's environment, which shuffles for each."""
    env = rlcard.make("blackjack", config={"seed": 1, "game_num_decks": packs})

    def play(rng: random.Random) -> int:
        (state, _), decisions = env.reset(), 0
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            decisions += 1
        return decisions

    return play


if __name__ == "__main__":
    met = compare("twenty-one / RLCard blackjack", match_playout(), rlcard_playout(1), 5)
    # For the record: every hand pays for a new match and a full shuffle, as each of RLCard's does.
    for packs in (1, 6):
        ours, theirs = brelan_playout("twenty-one", packs=packs), rlcard_playout(packs)
        compare(f"  single hands from a fresh {packs}-pack shoe", ours, theirs, 5, rounds=7)
    finish(met)
