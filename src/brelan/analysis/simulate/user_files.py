"""The files that a run writes, with their faults put in words."""

import os
from pathlib import Path

from brelan.kernel.errors import BadOption, BrelanError, quote
from brelan.kernel.files import write_atomically


def path_of(path: object, what: str) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise BadOption(f"{what} is the name of a file, not {quote(path)}.")
    return Path(path)


def named(path: Path) -> str:
    return quote(str(path), 200)


def cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def check_writable(path: Path) -> None:
    """Find any trouble before there is something to lose."""
    try:
        folder = path.resolve().parent
        if not folder.is_dir():
            raise OSError(0, "its folder does not exist")
        if path.exists() and not path.is_file():
            raise OSError(0, "it is not an ordinary file")
        if not all(os.access(each, os.W_OK) for each in (folder, path) if each.exists()):
            raise OSError(0, "it is read-only")
    except (OSError, ValueError, RuntimeError) as error:
        raise BrelanError(f"Cannot save {named(path)}: {cause(error)}.") from None


def check_vacant(path: Path, flag: str) -> None:
    """Refuse a file that cannot be written, or that holds something to lose."""
    check_writable(path)
    if path.exists() and path.stat().st_size:
        raise BrelanError(
            f"{named(path)} already exists, and saving there would lose what it holds. "
            f"Name another file with {flag}."
        )


def save(path: Path, data: bytes) -> None:
    check_writable(path)
    try:
        write_atomically(path, data)
    except OSError as error:
        raise BrelanError(f"Cannot save {named(path)}: {cause(error)}.") from None
