"""Make .venv ready, with the extras named as arguments, changing as little as it can."""

import fcntl
import hashlib
import os
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
CONSTRAINTS = ROOT / "constraints.txt"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
# Prints whether every installed file is there. A fault in Brelan's own source cannot upset it.
INTACT = """
from importlib.metadata import distributions
print(all(d.read_text("RECORD") and all(
    d.locate_file(line.rsplit(",", 2)[0]).exists() or ".pyc" in line or line.startswith('"')
    for line in d.read_text("RECORD").splitlines()) for d in distributions()))
"""
INSTALLED = """
from importlib.metadata import version
from importlib.util import find_spec
print(version("brelan"), find_spec("brelan").origin)
"""


def answer(*command: str | Path) -> str:
    """What a command prints; nothing, if it fails."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return ""
    return done.stdout.strip()


def fingerprint() -> str:
    """Changes when the requirements do, or the checkout moves, or packages come or go."""
    files = [(ROOT / "pyproject.toml").read_bytes(), CONSTRAINTS.read_bytes()]
    held = sorted([*VENV.glob("lib/*/site-packages/*"), *VENV.glob("bin/*")])
    names = [str(path) for path in held if path.name != "__pycache__" and path.exists()]
    return hashlib.sha256(repr([files, names]).encode()).hexdigest()


def is_sound() -> bool:
    # A venv that was moved or copied has scripts that run some other Python, or none.
    return (
        str(VENV.resolve()) in answer(VENV / "bin" / "pip", "--version")
        # set_up.sh runs this with the venv's own Python, unless that will not do.
        and answer(PYTHON, "-c", "import sys; print(sys.version)") == sys.version
        and answer(PYTHON, "-I", "-c", INTACT) == "True"
    )


def create() -> None:
    base = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
    if subprocess.run([base, "-m", "venv", "--clear", VENV], stdout=sys.stderr).returncode:
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv.")


def install(*wanted: str | Path) -> None:
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pinned = ["--constraint", CONSTRAINTS.name]
    if subprocess.run([*command, *pinned, *wanted], cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit("pip could not install what Brelan needs, for the reason above.")


def make_ready(extras: list[str]) -> None:
    stamp = VENV / "-".join([".ready", *extras])
    if stamp.is_file() and stamp.read_bytes() == fingerprint().encode():
        return
    print("Setting up .venv; later runs skip this.", file=sys.stderr)
    if not is_sound():
        create()
    optional = PROJECT["optional-dependencies"]
    install(*PROJECT["dependencies"], *(need for extra in extras for need in optional[extra]))
    here = f"{PROJECT['version']} {ROOT / 'src' / 'brelan' / '__init__.py'}"
    if answer(PYTHON, "-I", "-c", INSTALLED) != here:
        install("--no-deps", "--editable", ".")
    stamp.write_text(fingerprint())


if __name__ == "__main__":
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Two set-ups at once would spoil each other.
        try:
            make_ready(sys.argv[1:])
        except KeyboardInterrupt:
            sys.exit(130)
