"""`brelan check`, on plug-ins that are installed through a real entry point."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import brelan
from tests.cli.conftest import brelan_cli  # noqa: F401

TUTORIAL = (Path(__file__).parents[2] / "docs" / "adding-a-game.md").read_text("utf-8")
CUCUMBER = re.search("```python\n(.*?)```", TUTORIAL, re.DOTALL)[1]


@pytest.fixture
def check(tmp_path):
    """Runs the command under -O, where `assert` does nothing, and with no pytest to import."""

    def run(code, *flags):
        about = tmp_path / "cucumber-1.0.dist-info"
        about.mkdir()
        (about / "METADATA").write_text("Metadata-Version: 2.1\nName: cucumber\nVersion: 1.0\n")
        (about / "entry_points.txt").write_text("[brelan.games]\ncucumber = cucumber:Cucumber\n")
        (tmp_path / "cucumber.py").write_text(code, "utf-8")
        (tmp_path / "pytest.py").write_text("raise ImportError")
        paths = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
        return subprocess.run(
            [sys.executable, "-O", "-m", "brelan", "check", "cucumber", *flags],
            env={**os.environ, "PYTHONPATH": paths},
            capture_output=True,
            encoding="utf-8",
        )

    return run


def test_the_tutorials_game_passes(check):
    ran = check(CUCUMBER)
    assert (ran.returncode, ran.stderr) == (0, ""), ran.stdout
    assert re.fullmatch(r"cucumber: no faults in \d+ matches and [\d,]+ moves\.\n", ran.stdout)


def test_without_its_clues_it_fails_and_what_it_prints_stays_out_of_the_json(check):
    ran = check(CUCUMBER.replace("t.lacks(", "print("), "--json", "-p", "3", "-o", "cards=5")
    (fault,) = json.loads(ran.stdout)["faults"]
    assert (ran.returncode, fault["check"], fault["players"]) == (1, "inference", 3)
    assert fault["options"]["cards"] == 5


def test_a_game_that_fails_as_it_loads_is_a_fault_with_its_line(check, tmp_path):
    code = CUCUMBER.replace("deal_each(t, self.options.cards)", "deal_each(t, self.cards)")
    line = code[: code.index("self.cards")].count("\n") + 1
    ran = check(code)
    assert (ran.returncode, "Traceback" in ran.stderr) == (1, False)
    assert ran.stdout.splitlines()[:3] == [
        "loading: 4 players, seed 0, move 0",
        "  It raised AttributeError: 'Cucumber' object has no attribute 'cards'.",
        f"  At {tmp_path / 'cucumber.py'}, line {line}.",
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("check cucumbre", "no game called"),
        ("check bourre -p 40", "not 40"),
        ("check bourre -o antee=2", "Did you mean 'ante'?"),
        ("check bourre -o seed=2", "no option 'seed'"),
        ("check bourre -o deals=101", "at most 100 deals"),
        ("check bourre --seed x", "--seed"),
    ],
)
def test_bad_input_is_no_fault_of_the_games(brelan_cli, line, words):  # noqa: F811
    ran = brelan_cli(line)
    assert (ran.status, ran.out, words in ran.err) == (2, "", True)


def test_the_function_is_not_replaced_by_its_subpackage():
    code = (
        "import sys, brelan; assert 'brelan.check.suite' not in sys.modules; "
        "import brelan.check.suite, brelan.cli.check; assert callable(brelan.check)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
    with pytest.raises(brelan.BrelanError, match="named by text"):
        brelan.check(7)
