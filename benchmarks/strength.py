"""The bots' strength, as the rows of a Markdown table.

    python benchmarks/strength.py [GAME or FAMILY ...]

`bouts/` says how each game is measured. Tune on other seeds than the table's, with `--first`.
"""

import argparse
import importlib
import time
from dataclasses import replace
from pathlib import Path

from duels import duel, level, one_liner, show

import brelan

HEAD = (
    "| Game | Steady over random | Expert over steady | Expert over one-liners "
    "| Deals | Effort |\n|---|---|---|---|---|---|"
)


def bouts():
    for path in sorted(Path(__file__).with_name("bouts").glob("*.py")):
        for bout in importlib.import_module(f"bouts.{path.stem}").BOUTS:
            yield path.stem, bout


def row(bout, first):
    game = brelan.load(bout.game, bout.players, **bout.options)
    if bout.chance:
        return f"| {game.name} | Pure chance | | | | |"
    steady, expert = level("steady"), level("expert", bout.effort)
    easy = show(*duel(game, steady, level("random"), bout.quick, first)) if bout.quick else ""
    hard = show(*duel(game, expert, steady, bout.deals, first))
    deals = bout.trick_deals or bout.deals
    tricks = "; ".join(
        f"{name} {show(*duel(game, expert, one_liner(rule), deals, first))}"
        for name, rule in bout.tricks.items()
    )
    name = f"{game.name}, for {bout.players}" if bout.players else game.name
    cells = name, easy, hard, tricks, f"{bout.deals:,}", f"{bout.effort:,}"
    return f"| {' | '.join(cells)} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--deals", type=int, help="a trial of expert against steady alone")
    parser.add_argument("--effort", type=int)
    args = parser.parse_args()
    print(HEAD)
    for family, bout in bouts():
        if not args.names or {family, bout.game} & set(args.names):
            if args.deals:
                bout = replace(bout, deals=args.deals, quick=0, tricks={})
            print(row(replace(bout, effort=args.effort or bout.effort), args.first), flush=True)
    print(f"\n{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
