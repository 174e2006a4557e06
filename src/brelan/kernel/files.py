"""Reading and writing users' files without losing anything."""

import codecs
import os
from pathlib import Path

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode_text(data: bytes) -> str:
    """UTF-8, or whatever a byte order mark says. Raises `UnicodeDecodeError`."""
    return data.decode(next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8"))


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file so that a crash leaves either the old contents or the new."""
    path = path.resolve()  # Write through a link, rather than replace it.
    if path.exists() and not path.is_file():
        raise OSError(0, "it is not an ordinary file")
    draft = path.with_name(f".{os.urandom(6).hex()}.brelan-draft")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
