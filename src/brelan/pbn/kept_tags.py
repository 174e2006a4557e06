"""What a PBN record holds besides its moves, kept in `Record.tags` from import to export.

A tag keeps its name. A note's name tells its place: `Note call 3`, `Note card 17` in the order of
play, or `Note 1` for one that no call or card refers to.
"""

import re
from collections.abc import Mapping

from brelan.pbn.board import COMPASS, LETTERS, Board
from brelan.pbn.text import DEAL_TAGS, MAX_NOTE, TABLE_TAGS

UNKNOWN = {"Event": "?", "Site": "?", "Date": "????.??.??", "Scoring": "?"}
INVENTED_AUCTION = "Auction", "?"  # The calls are not the players' own.
_DERIVED = DEAL_TAGS | TABLE_TAGS | {"dealer", "vulnerable", "score", "note"}
_MANDATORY = {name.lower(): name for name in (*UNKNOWN, *COMPASS)}
_MAX_NAME = 30


def printable(text: str, most: int = MAX_NOTE) -> str:
    """A name or a note on one line, without control characters."""
    return " ".join("".join(c if c.isprintable() else " " for c in text[:most]).split())


def seat_name(name: str, player: int) -> str:
    """A player's name as the table shows it."""
    name = printable(name, _MAX_NAME)
    if name in ("", "?", "-") or name.title() == COMPASS[player]:
        return COMPASS[player]
    return f"{name} ({LETTERS[player]})"


def is_kept(name: str) -> bool:
    """Whether a tag is kept unchanged. One that heads a table is dropped with its rows."""
    name = name.lower()
    is_plain = re.fullmatch("(?!.+table$)[a-z][a-z0-9_]{0,99}", name)
    return bool(is_plain) and name not in _DERIVED


def plain_tags(tags: Mapping[str, str]) -> dict[str, str]:
    """The tags that are kept unchanged, with the standard's spelling of their names."""
    return {
        _MANDATORY.get(name.lower(), name[0].upper() + name[1:]): printable(value)
        for name, value in tags.items()
        if is_kept(name)
    }


def note_on(kind: str, index: int) -> str:
    """The name of the note on a `call` or a `card`, which are counted from 0."""
    return f"Note {kind} {index + 1}"


def loose_notes(tags: Mapping[str, str]) -> list[str]:
    return [note for name, note in tags.items() if re.fullmatch("Note [0-9]+", name)]


def tags_to_keep(board: Board, placed: Mapping[str, str], invented: bool) -> dict[str, str]:
    """`placed` has the notes of the calls and cards that were replayed."""
    tags = UNKNOWN | dict.fromkeys(COMPASS, "?") | plain_tags(board.tags)
    if board.number is not None:
        tags["Board"] = str(board.number)
    if board.swapped and board.declarer is not None:
        tags["Declarer"] = f"^{LETTERS[board.declarer]}"
    if invented:
        tags.update([INVENTED_AUCTION])
    used = f"; {'; '.join(placed.values())}; "
    notes = dict.fromkeys(map(printable, board.notes))
    loose = [note for note in notes if note and f"; {note}; " not in used]
    return tags | dict(placed) | {f"Note {n}": note for n, note in enumerate(loose, 1)}
