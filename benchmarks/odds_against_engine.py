"""The tests' check of the odds against play through the engine, with many more deals.

python -m benchmarks.odds_against_engine [--scale 20] [--seed 1] [--all] [WORD]
"""

import argparse
import time

from tests.analysis.engine_check.cases import CASES, figures
from tests.analysis.engine_check.figures import MOST_ERRORS


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("word", nargs="?", default="", help="only the cases with this in the name")
    parser.add_argument("--scale", type=int, default=20, help="times the tests' deals")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--all", action="store_true", help="print each figure, not just the worst")
    args, errors = parser.parse_args(), []
    for name in (name for name in CASES if args.word in name):
        began = time.process_time()
        found = sorted(figures(name, args.scale, args.seed), key=lambda figure: -figure.errors)
        print(f"{name} ({time.process_time() - began:.1f} s)", flush=True)
        for figure in found if args.all else found[:1]:
            print(f"    {figure}{'  DISAGREES' * (figure.errors > MOST_ERRORS)}")
        errors += [figure.errors for figure in found]
    if not errors:
        parser.error(f"no case has {args.word!r} in its name")
    print(f"{len(errors)} figures; the worst is {max(errors):.1f} standard errors out.")
    raise SystemExit(int(max(errors) > MOST_ERRORS))


if __name__ == "__main__":
    main()
