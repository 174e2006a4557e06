"""How long `expert` takes over a move, at the default effort, in every game.

    python benchmarks/thinking_time.py [MOVES]

Steady plays deals, and expert is timed on some of the real choices, picked at random.
"""

import random
import statistics
import sys

from duels import level

import brelan

TARGET = 1.0  # Seconds, for 95% of moves.


def choices(game, most):
    steady, views, seed = brelan.bot("steady", game, 0), [], 0
    while len(views) < 3 * most and seed < 40:
        state, seed = game.new_state(seed=seed), seed + 1
        while not state.is_over:
            view = state.view(state.turn)
            views += [view] * (len(view.legal_moves()) > 1)
            state.apply(steady.choose(view))
    return random.Random(0).sample(views, min(most, len(views)))


def main(most=20):
    times = {}
    for entry in brelan.games():
        game = brelan.load(entry.id, deals=1)
        if not game.automatic:
            choose = level("expert", times=times.setdefault(game.name, []))(game, 0)
            for view in choices(game, most):
                choose(view)
    every = [seconds for each in times.values() for seconds in each]
    slow = statistics.quantiles(every, n=20)[-1]
    print(f"{len(every):,} moves: median {statistics.median(every):.3f} s, 95% in {slow:.2f} s")
    for name in sorted(times, key=lambda name: -max(times[name]))[:8]:
        over = sum(seconds > TARGET for seconds in times[name])
        print(f"  {name}: slowest {max(times[name]):.2f} s, {over} of {len(times[name])} over")
    sys.exit(slow > TARGET)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
