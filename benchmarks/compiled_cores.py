"""Two cores beside one, by the clock, in alternating rounds. It needs two idle cores."""

import argparse
import statistics
import time
from functools import partial

from ratio import finish

import brelan

TARGET = 1.7


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5_000_000)
    parser.add_argument("--coups", type=int, default=160_000_000)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    beggar, punto = brelan.load("beggar-my-neighbor"), brelan.load("punto-banco")
    trials = (
        ("beggar", partial(brelan.search, beggar, seed=1), "games", args.games),
        ("punto-banco", partial(brelan.simulate, punto, seed=1), "coups", args.coups),
    )
    met = []
    for name, play, unit, number in trials:
        play(**{unit: 1})
        in_play, in_all = [], []
        for _ in range(args.rounds):
            start = time.perf_counter()
            one = play(jobs=1, **{unit: number})
            middle = time.perf_counter()
            two = play(jobs=2, **{unit: number})
            in_all.append((middle - start) / (time.perf_counter() - middle))
            in_play.append(one.pop("seconds") / two.pop("seconds"))
            if one != two:
                raise SystemExit(f"{name}: one core and two gave different results.")
        ratio = statistics.median(in_play)
        print(
            f"{name}: two cores play {ratio:.2f} times as fast as one (from {min(in_play):.2f} to "
            f"{max(in_play):.2f}; target {TARGET}); {statistics.median(in_all):.2f} times with "
            f"the workers' start-up, over {number:,} {unit}"
        )
        met.append(ratio >= TARGET)
    finish(*met)


if __name__ == "__main__":
    main()
