"""A plot never takes the place of a file that holds something."""

from pathlib import Path

import pytest

import brelan


@pytest.mark.parametrize(
    "line",
    [
        "simulate bourre --games 1000000",
        "simulate punto-banco --coups 1e11",
        "search beggar-my-neighbor --games 1e11 --checkpoint hunt.json",
    ],
)
@pytest.mark.parametrize("name", ["mine.png", "link.png"])
def test_it_is_refused_before_the_run(brelan_cli, line, name):
    Path("mine.png").write_text("mine")
    Path("link.png").symlink_to("mine.png")
    ran = brelan_cli(f"{line} --plot {name}")
    assert (ran.status, ran.out, Path("mine.png").read_text()) == (2, "", "mine")
    assert f"'{name}' already exists" in ran.err
    assert not Path("hunt.json").exists()


def test_a_file_that_appears_during_the_run_is_kept_and_so_is_the_report(tmp_path):
    path, game = tmp_path / "a.svg", brelan.load("bourre", deals=1)
    with pytest.raises(brelan.BrelanError, match="already exists") as halt:
        brelan.simulate(game, 1, plot=path, progress=lambda *_: path.write_text("mine"))
    assert (path.read_text(), halt.value.report["games"]) == ("mine", 1)


def test_an_empty_file_has_nothing_to_lose(tmp_path):
    (path := tmp_path / "a.svg").touch()
    brelan.simulate(brelan.load("bourre", deals=1), 1, plot=path)
    assert "<svg" in path.read_text()
