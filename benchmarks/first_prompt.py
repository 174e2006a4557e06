"""The time from starting `brelan play` on a terminal to its first prompt, beside bare Python's."""

import os
import pty
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from brelan.games import catalogue

TARGET_SECONDS = 0.5
ROUNDS = 5


def until_prompt(*arguments: str) -> tuple[float, float]:
    """Seconds on the clock, and seconds of processor time, which a busy machine changes less."""
    ours, theirs = pty.openpty()
    start, seen = time.perf_counter(), b""
    child = subprocess.Popen(
        [sys.executable, *arguments], stdin=theirs, stdout=theirs, stderr=theirs
    )
    os.close(theirs)
    while not seen.endswith(b"> ") and b"is saved" not in seen:
        seen += os.read(ours, 65536)
    waited = time.perf_counter() - start
    child.kill()
    usage = os.wait4(child.pid, 0)[2]
    os.close(ours)
    return waited, usage.ru_utime + usage.ru_stime


def measure(game: str, folder: Path) -> float:
    rounds = []
    for seed in range(ROUNDS):
        play = ["play", game, f"--seed={seed}", "--pace=0", f"--save={folder / f'{game}{seed}'}"]
        bare = until_prompt("-c", "input('> ')")
        rounds.append((*until_prompt("-m", "brelan", *play), bare[0]))
    clock, processor, python = map(statistics.median, zip(*rounds, strict=True))
    print(f"{game}: {clock:.2f} s ({processor:.2f} s of processor), {clock / python:.1f} × Python")
    return clock


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        slowest = max(measure(game, Path(scratch)) for game in sys.argv[1:] or catalogue.files())
    print(f"Slowest: {slowest:.2f} s (target {TARGET_SECONDS})")
    sys.exit(slowest > TARGET_SECONDS)
