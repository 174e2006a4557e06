"""Beleaguered Castle: how many numbered deals are decided in time, beside Debian's fc-solve.

Each deal goes to one solver and then the other, with the same allowance of CPU time. Ours also
plays its line through the rules in that time. The target is 95% decided.
"""

import argparse
import resource
import shlex
import shutil
import statistics
import subprocess
import sys
from collections import Counter

import brelan
from brelan.mechanics.deal_numbers import numbered_deal

TARGET = 0.95


def fc_solve(number: int, seconds: int, flags: list[str]) -> tuple[str, float]:
    """Its verdict and its CPU time. By default it skips some moves, so giving up is no proof."""
    pack = brelan.load("beleaguered-castle").pack
    cards = [code for code in pack.text(numbered_deal(number, 1)[::-1]).split() if code[0] != "A"]
    rows = ["Foundations: H-A C-A D-A S-A", *(" ".join(cards[n::8]) for n in range(8))]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    ran = subprocess.run(
        ["fc-solve", "--game", "beleaguered_castle", "-m", "-sn", *flags],
        input="\n".join(rows) + "\n",
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds)),
        check=False,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    spent = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    if "This game is solveable" in ran.stdout:
        return "won", spent
    if "I could not solve" in ran.stdout:
        return "gave up", spent
    if ran.returncode >= 0:
        sys.exit(f"fc-solve failed on deal {number}: {ran.stdout}{ran.stderr}")
    return "out of time", spent


def report(name: str, runs: list[tuple[str, float]]) -> None:
    verdicts, times = zip(*runs, strict=True)
    counts = ", ".join(f"{n} {verdict}" for verdict, n in Counter(verdicts).most_common())
    middle = statistics.median(times)
    print(f"{name}: {counts}; {sum(times):.1f} s in all, median {middle:.3f} s a deal")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="solve deals 1 to this")
    parser.add_argument("--beside", type=int, default=100, help="how many fc-solve gets too")
    parser.add_argument("--seconds", type=int, default=10)
    parser.add_argument("--flags", default="", help="more arguments for fc-solve")
    args = parser.parse_args()
    if args.beside and not shutil.which("fc-solve"):
        sys.exit("fc-solve is missing: install freecell-solver-bin, or give --beside 0.")
    ours, theirs = [], []
    for number in range(1, args.deals + 1):
        found = brelan.solve(brelan.load("beleaguered-castle", deal=number), seconds=args.seconds)
        late = found["seconds"] > args.seconds
        ours.append(("unknown" if late else found["verdict"], found["seconds"]))
        if ours[-1][0] == "unknown":
            print(f"Deal {number}: unknown after {found['positions']:,} positions", flush=True)
        if number <= args.beside:
            theirs.append(fc_solve(number, args.seconds, shlex.split(args.flags)))
            if (found["verdict"], theirs[-1][0]) == ("lost", "won"):
                sys.exit(f"Deal {number} was called lost, but fc-solve won it.")
    if theirs:
        report(f"Brelan, deals 1-{len(theirs)}", ours[: len(theirs)])
        report(f"fc-solve, deals 1-{len(theirs)}", theirs)
        pairs = list(zip(ours, theirs, strict=False))
        ratio = sum(peer[1] for _, peer in pairs) / sum(own[1] for own, _ in pairs)
        missed = sum((own[0], peer[0]) == ("won", "gave up") for own, peer in pairs)
        print(f"fc-solve took {ratio:.2f} times as long, and gave up on {missed} winnable deals")
    report(f"Brelan, deals 1-{args.deals}", ours)
    decided = sum(verdict != "unknown" for verdict, _ in ours) / args.deals
    print(f"Decided within {args.seconds} s each: {decided:.1%} (target {TARGET:.0%})")
    sys.exit(decided < TARGET)


if __name__ == "__main__":
    main()
