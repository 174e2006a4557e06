"""Where a game in the terminal is kept, and the care that no other file is lost to it."""

import os
import time
from pathlib import Path

import platformdirs

from brelan.kernel.errors import BadRecord, quote
from brelan.kernel.record import Record


def _mark(path: Path) -> tuple[int, ...] | None:
    """Changes whenever the file is written."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _goes_on_from(record: Record, path: Path) -> bool:
    """Whether a file holds the same game, at this move or an earlier one."""
    try:
        earlier = Record.load(path)
    except BadRecord:
        return False
    same = ("game", "players", "seed", "deck")
    return (
        all(getattr(record, field) == getattr(earlier, field) for field in same)
        and earlier.options.items() <= record.options.items()
        and record.moves[: len(earlier.moves)] == earlier.moves
    )


def refuse_to_replace(path: Path, data: bytes) -> None:
    """Raise if writing `data` would lose what a file holds."""
    try:
        size = path.stat().st_size if path.is_file() else 0
        harmless = not size or (size == len(data) and path.read_bytes() == data)
    except OSError:
        harmless = False
    if not harmless:
        raise BadRecord(
            f"{quote(str(path), 200)} already exists, and saving there would lose what it holds. "
            "Nothing was saved. Name another place with --save."
        )


class SaveFile:
    """A file that this game may write."""

    def __init__(self, path: Path, record: Record) -> None:
        """Save at once, so that any trouble shows before there is something to lose."""
        self.path = path
        if os.path.isfile(path):  # noqa: PTH113  Path.is_file raises for an over-long name.
            name = quote(str(path), 200)
            if not os.access(path, os.W_OK):
                raise BadRecord(f"Cannot save {name}: it is read-only. Name another with --save.")
            if path.stat().st_size and not _goes_on_from(record, path):
                raise BadRecord(
                    f"{name} already exists, and saving there would lose what it holds. Name "
                    "another file; or, if it is a saved game, go on with it by --resume."
                )
        self._written = _mark(path)
        self.write(record)

    @classmethod
    def in_data_folder(cls, record: Record) -> "SaveFile":
        folder = platformdirs.user_data_path("brelan", appauthor=False) / "saves"
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadRecord(
                f"Cannot make the folder {quote(str(folder), 200)}: {str(error.strerror).lower()}. "
                "Name a file with --save."
            ) from None
        name = f"{record.game}-{time.strftime('%Y%m%d-%H%M')}-{os.urandom(3).hex()}.json"
        return cls(folder / name, record)

    def write(self, record: Record) -> None:
        # An interrupt can come between a write and its mark, so the contents have the last word.
        changed = _mark(self.path) not in (self._written, None)
        if changed and not _goes_on_from(record, self.path):
            raise BadRecord(f"Something else has changed {quote(str(self.path), 200)}.")
        record.save(self.path)
        self._written = _mark(self.path)
