"""The CPU time that Twenty-One's odds take for a rule set, chart and all."""

import statistics
import time

from ratio import finish

import brelan

MOST_SECONDS, ROUNDS = 2, 5
RULES = {
    "the default: six packs, four hands": {},
    "one pack": {"packs": 1},
    "two hands, no peek": {"split_hands": 2, "peek": False},
    "eight packs, soft 17 hit, surrender": {"packs": 8, "hit_soft_17": True, "surrender": "late"},
    "the most work: twelve packs, eight hands, aces free": {
        "packs": 12,
        "hit_soft_17": True,
        "split_hands": 8,
        "resplit_aces": True,
        "hit_split_aces": True,
    },
}


def seconds(options: dict[str, object]) -> float:
    start = time.process_time()
    brelan.odds(brelan.load("twenty-one", **options))
    return time.process_time() - start


if __name__ == "__main__":
    print(f"The first answer, with imports and tables of hands: {seconds({}):.2f} s")
    rounds = [[seconds(options) for options in RULES.values()] for _ in range(ROUNDS)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    for name, median in zip(RULES, medians, strict=True):
        print(f"{name}: {median:.2f} s, {median / MOST_SECONDS:.2f} of the {MOST_SECONDS} allowed")
    finish(max(medians) < MOST_SECONDS)
