import io
import sys
from typing import NamedTuple

import pytest

from brelan import cli


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def brelan_cli(monkeypatch, capsys, tmp_path):
    """Runs a command line in an empty folder, with some lines typed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    for name in ("COLUMNS", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)

    def run(line, *typed):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{each}\n" for each in typed)))
        return Ran(cli.run(line.split()), *capsys.readouterr())

    return run
