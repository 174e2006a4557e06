"""The command as a shell meets it: terminals, pipes and completion."""

import os
import pty
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

BRELAN = Path(sys.executable).with_name("brelan")
COLOUR = re.compile(rb"\x1b\[(?:[0-9]+;)*(?:[349][0-8]|10[0-7])[;m]")


@pytest.fixture(autouse=True)
def plain_surroundings(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "XDG_DATA_HOME"):  # Games are saved there.
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("TERM", "xterm-256color")
    for name in ("NO_COLOR", "FORCE_COLOR", "PY_COLORS", "TTY_COMPATIBLE", "GITHUB_ACTIONS"):
        monkeypatch.delenv(name, raising=False)


def start(line, **streams):
    return subprocess.Popen([BRELAN, *line.split()], stdin=subprocess.DEVNULL, **streams)


def on_a_terminal(line):
    ours, theirs = pty.openpty()
    shown = b""
    with start(line, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        with suppress(OSError):  # Linux ends a terminal's output with an error.
            while more := os.read(ours, 65536):
                shown += more
    os.close(ours)
    assert process.returncode == 0, shown
    return shown


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize("line", ["rules --help", "play bourre --seed 1 --pace 0"])
def test_colour_is_for_a_terminal_without_no_color(line, monkeypatch):
    assert COLOUR.search(on_a_terminal(line))
    with start(line, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        piped = process.stdout.read()
    assert (process.returncode, len(piped) > 100, b"\x1b" in piped) == (0, True, False)
    monkeypatch.setenv("NO_COLOR", "1")
    assert not COLOUR.search(on_a_terminal(line))


@pytest.mark.parametrize("line", ["--version", "rules bourre", "games --json"])
def test_a_reader_that_has_gone_is_no_cause_for_a_traceback(line, closed_pipe):
    with start(line, stdout=closed_pipe, stderr=subprocess.PIPE) as process:
        complaint = process.stderr.read()
    assert (process.returncode, complaint) == (1, b"")


def test_bad_input_keeps_its_status_when_nobody_reads_the_complaint(closed_pipe):
    assert start("rules bourre --jsn", stderr=closed_pipe).wait() == 2


@pytest.mark.skipif(not shutil.which("bash"), reason="It needs bash.")
def test_bash_completes_commands_games_and_house_rules():
    script = """
        eval "$(brelan --show-completion)"
        for line; do
            COMP_WORDS=($line) && COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            _brelan_completion brelan && echo "${COMPREPLY[@]}"
        done
    """
    lines = ["brelan imp", "brelan play bour", "brelan play bourre -o sty"]
    env = os.environ | {"PATH": f"{BRELAN.parent}{os.pathsep}{os.environ['PATH']}"}
    ran = subprocess.run(
        ["bash", "-c", script, "-", *lines], capture_output=True, text=True, env=env
    )
    assert ran.stdout.splitlines() == ["import", "bourre", "style=classic style=louisiana"]
