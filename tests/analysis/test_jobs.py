import multiprocessing
import subprocess
import sys

import pytest

import brelan
from brelan.analysis.simulate.jobs import Halted

BOURRE = brelan.load("bourre", 3, deals=1)
RUNS = {
    "matches": lambda **how: brelan.simulate(BOURRE, 50, bots="steady,random,random", **how),
    "coups": lambda **how: brelan.simulate(brelan.load("punto-banco"), coups=3_000_001, **how),
    "search": lambda **how: brelan.search(brelan.load("beggar-my-neighbor"), 100_001, **how),
}


def untimed(report):
    return report | {"seconds": None}


@pytest.mark.parametrize("name", RUNS)
def test_a_seed_settles_the_results_on_one_core_or_two(name):
    run, workers = RUNS[name], []
    alone = untimed(run(seed=5))
    both = run(
        seed=5, jobs=2, progress=lambda *_: workers.extend(multiprocessing.active_children())
    )
    assert untimed(both) == alone != untimed(run(seed=6)) | {"seed": 5}
    assert (len(set(workers)), multiprocessing.active_children()) == (2, [])


def test_a_fresh_seed_is_reported():
    first = RUNS["matches"]()
    assert untimed(RUNS["matches"](seed=first["seed"])) == untimed(first)


def test_an_interrupt_carries_the_totals_of_the_games_so_far():
    def interrupt(done, _):
        if done > 10:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        brelan.simulate(BOURRE, 10**9, seed=1, progress=interrupt)
    report = stop.value.report
    shorter = brelan.simulate(BOURRE, report["games"], seed=1)
    assert untimed(report) == untimed(shorter) | {"complete": False}


def test_a_lost_process_is_named_and_the_totals_are_kept():
    def kill(done, _):
        if done:
            for worker in multiprocessing.active_children()[:1]:
                worker.kill()

    with pytest.raises(Halted, match="A worker process ended") as halt:
        brelan.simulate(BOURRE, 10**9, seed=1, jobs=2, progress=kill)
    assert halt.value.report["games"] > 0
    assert multiprocessing.active_children() == []


def test_bot_matches_import_no_heavy_library():
    script = (
        "import sys, brelan.cli.simulate, brelan.cli.search, brelan;"
        "brelan.simulate(brelan.load('bourre', deals=1), 1);"
        "print({'numba', 'numpy', 'distributed', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_kernels_are_compiled_where_no_cache_can_be_written(monkeypatch):
    from numba.core.caching import CacheImpl

    from brelan.analysis.compiling import compiled

    monkeypatch.setattr(CacheImpl, "_locator_classes", [])
    assert compiled(lambda n: n + 1)(2) == 3
