"""Bridge records in Portable Bridge Notation. endplay is imported only when one is read or written.

`text` splits a file into records, `inheritance` completes each, `reading` turns it into a `Board`,
and `replaying` runs that through the rules. `deals` and `writing` do the export.
"""

import os
from typing import TYPE_CHECKING

from msgspec import Struct

from brelan.extras import require
from brelan.kernel.errors import BadRecord
from brelan.records.record import Record

if TYPE_CHECKING:
    from brelan.pbn.board import Board


class BridgeResult(Struct, frozen=True):
    """One record of a PBN file, replayed through the rules; or the `error` that prevented it."""

    line: int
    board: int | None
    contract: str | None = None
    declarer: str | None = None
    tricks: int | None = None
    score_ns: int | None = None
    warnings: tuple[str, ...] = ()
    error: str | None = None
    _source: "Board | None" = None

    def record(self) -> Record:
        """The board as a match of one deal, to save or play back."""
        from brelan.pbn.replaying import Replay

        if self._source is None:
            raise BadRecord(f"The record at line {self.line} could not be read. {self.error}")
        return Replay(self._source).record()

    def __repr__(self) -> str:
        shown = [(name, getattr(self, name)) for name in self.__struct_fields__[:-1]]
        return f"BridgeResult({', '.join(f'{name}={value!r}' for name, value in shown)})"


def import_pbn(path: str | os.PathLike[str]) -> list[BridgeResult]:
    """Run each record of a PBN file through the rules of Contract Bridge."""
    require("bridge", "endplay", "Reading PBN")
    require("bridge", "charset_normalizer", "Reading PBN")
    from brelan.pbn.text import read_records

    found = read_records(path)  # A file past the limits is refused before endplay loads.
    from brelan.pbn.inheritance import Inheritance
    from brelan.pbn.reading import read_board
    from brelan.pbn.replaying import Replay
    from brelan.pbn.values import board_number

    earlier, results = Inheritance(), []
    for tags in found:
        is_heading = tags.is_heading  # Before it inherits any tag.
        warnings = earlier.fill_in(tags)
        try:
            if tags.error:
                raise BadRecord(tags.error)
            if not is_heading:
                board = read_board(tags, warnings)
                replay = Replay(board)
                score = replay.contract, replay.declarer, replay.tricks, replay.score_ns
                result = BridgeResult(tags.line, board.number, *score, replay.warnings, None, board)
                results.append(result)
        except BadRecord as error:
            results.append(BridgeResult(tags.line, board_number(tags), error=str(error)))
    return results


def export_pbn(record: Record) -> str:
    """A match of Contract Bridge as the text of a PBN file, with a record for each deal."""
    require("bridge", "endplay", "Writing PBN")
    from brelan.pbn.writing import write

    return write(record)
