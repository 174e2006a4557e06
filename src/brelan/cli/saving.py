"""Where a game in the terminal is kept, and the checks against overwriting another file."""

import os
import time
from pathlib import Path

import platformdirs

from brelan.files import cause, named
from brelan.kernel.errors import BadRecord
from brelan.records.record import Record


def _fingerprint(path: Path) -> tuple[int, ...] | None:
    """The inode, size and time of a file, which change whenever it is written."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _earlier_save(record: Record, path: Path) -> Record | None:
    """What a file holds, if that is the same game at this move or an earlier one."""
    try:
        earlier = Record.load(path)
        same_rules = earlier.set_up().options == record.set_up().options
    except BadRecord:
        return None
    same = ("game", "players", "seed", "deck")
    goes_on = (
        same_rules
        and all(getattr(record, field) == getattr(earlier, field) for field in same)
        and record.moves[: len(earlier.moves)] == earlier.moves
    )
    return earlier if goes_on else None


def refuse_to_replace(path: Path, data: bytes) -> None:
    """Raise if writing `data` would lose what a file holds."""
    try:
        size = path.stat().st_size if path.is_file() else 0
        harmless = not size or (size == len(data) and path.read_bytes() == data)
    except OSError:
        harmless = False
    if not harmless:
        raise BadRecord(
            f"{named(path)} already exists, and saving there would lose what it holds. "
            "Nothing was saved. Name another place with --save."
        )


class SaveFile:
    """A file that this game may write."""

    def __init__(self, path: Path, record: Record) -> None:
        """Save at once if the file is behind, so that trouble shows before anything can be lost."""
        self.path = path
        self._holds: Record | None = None
        if os.path.isfile(path):  # noqa: PTH113  Path.is_file raises for an over-long name.
            name = named(path)
            if not os.access(path, os.W_OK):
                raise BadRecord(f"Cannot save {name}: it is read-only. Name another with --save.")
            self._holds = _earlier_save(record, path)
            if path.stat().st_size and self._holds is None:
                raise BadRecord(
                    f"{name} already exists, and saving there would lose what it holds. Name "
                    "another file; or, if it is a saved game, go on with it by --resume."
                )
        self._written = _fingerprint(path)
        self.write(record)

    @classmethod
    def in_data_folder(cls, record: Record) -> "SaveFile":
        folder = platformdirs.user_data_path("brelan", appauthor=False) / "saves"
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadRecord(
                f"Cannot make the folder {named(folder)}: {cause(error)}. Name a file with --save."
            ) from None
        name = f"{record.game}-{time.strftime('%Y%m%d-%H%M')}-{os.urandom(3).hex()}.json"
        return cls(folder / name, record)

    def write(self, record: Record) -> None:
        name, fingerprint = named(self.path), _fingerprint(self.path)
        if fingerprint is None:
            self._holds = None
        elif fingerprint != self._written:
            # An interrupt can come between a write and its stat, so the contents decide.
            if (holds := _earlier_save(record, self.path)) is None:
                raise BadRecord(f"Something else has changed {name}.")
            self._holds = holds
        if record == self._holds:
            return
        if self._holds and self._holds.proof and not record.proof:
            raise BadRecord(f"{name} holds a proof of fair dealing, so it is left as it was.")
        record.save(self.path)
        self._holds, self._written = record, _fingerprint(self.path)
