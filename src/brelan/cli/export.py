"""`brelan export`: a match of bridge as PBN."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from brelan import files as user_files
from brelan.cli.saving import refuse_to_replace
from brelan.pbn import export_pbn
from brelan.records.record import Record


def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game of Contract Bridge.")],
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write it here, rather than print it.")
    ] = None,
) -> None:
    """Write a saved game of bridge as PBN, for other bridge programs."""
    data = export_pbn(Record.load(file)).encode()
    if save is None:
        sys.stdout.buffer.write(data)  # It says that it is UTF-8, whatever the locale.
    else:
        user_files.check_writable(save)
        refuse_to_replace(save, data)
        user_files.save(save, data)
