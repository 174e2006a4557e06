"""The file that lets a search go on where it stopped."""

import json
import os
import zlib
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from brelan.analysis.simulate.beggar import Count, Totals
from brelan.files import cause, named, path_of, save
from brelan.kernel.errors import BrelanError

FORMAT = "brelan-search"
VERSION = 1  # Raise it too if a seed ever comes to mean other deals.
MOST_BYTES = 2**20
_AFRESH = "Name another file, or remove this one to start afresh."


class _Header(Struct):
    format: object = None
    version: object = None


class Checkpoint(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: str = FORMAT
    version: int = VERSION
    game: str
    seed: Annotated[str, Meta(pattern=r"^-?[0-9]{1,78}\Z")]  # Text: too long for a double.
    games: Count
    seconds: Annotated[float, Meta(ge=0)]
    totals: Totals
    crc32: int = 0

    def with_checksum(self) -> "Checkpoint":
        """With its CRC-32, which is of the values, so spacing and the order of keys are free."""
        return replace(self, crc32=zlib.crc32(msgspec.json.encode(replace(self, crc32=0))))


class CheckpointFile:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path: Path = path_of(path, "A checkpoint")
        self.name = named(self.path)

    def write(self, checkpoint: Checkpoint) -> None:
        save(self.path, msgspec.json.encode(checkpoint.with_checksum()) + b"\n")

    def read(self) -> Checkpoint | None:
        """None if there is no such file yet."""
        try:
            if self.path.exists() and not self.path.is_file():  # A pipe would wait for ever.
                raise OSError(0, "it is not an ordinary file")
            with self.path.open("rb") as file:
                data = file.read(MOST_BYTES + 1)
        except FileNotFoundError:
            return None
        except (OSError, ValueError) as error:
            raise BrelanError(f"Cannot read {self.name}: {cause(error)}.") from None
        if len(data) > MOST_BYTES:
            raise self.refusal(f"is too large: a checkpoint holds at most {MOST_BYTES >> 20} MB")
        try:
            return self._decode(data.decode(json.detect_encoding(data)).strip())
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise self.refusal(f"is damaged, or is not a checkpoint: {error}") from None

    def _decode(self, text: str) -> Checkpoint:
        if not text:
            raise self.refusal("is empty")
        header = msgspec.json.decode(text, type=_Header)
        if header.format != FORMAT:
            raise self.refusal("is not the checkpoint of a search")
        if isinstance(header.version, int) and header.version > VERSION:
            raise BrelanError(
                f"{self.name} is a checkpoint of version {header.version}, from a newer Brelan; "
                f"this one reads version {VERSION}. Upgrade Brelan to go on with it."
            )
        checkpoint = msgspec.json.decode(text, type=Checkpoint)
        if checkpoint != checkpoint.with_checksum():
            raise self.refusal("is damaged: its figures do not match its checksum")
        return checkpoint

    def refusal(self, fault: str) -> BrelanError:
        return BrelanError(f"{self.name} {fault}. {_AFRESH}")
