"""Random play of Twenty-One beside RLCard's blackjack."""

import random

import rlcard
from ratio import Playout, brelan_playout, compare, finish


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
    # A match by the default rules, in which one shoe lasts for many rounds.
    match = brelan_playout("twenty-one", deals=None)
    met = compare("twenty-one / RLCard blackjack", match, rlcard_playout(1), 5)
    # For the record: every hand pays for a new match and a full shuffle, as each of RLCard's does.
    for packs in (1, 6):
        ours, theirs = brelan_playout("twenty-one", packs=packs), rlcard_playout(packs)
        compare(f"  single hands from a fresh {packs}-pack shoe", ours, theirs, 5, rounds=7)
    finish(met)
