"""Writing a match's record in PBN's export format.

endplay's encoder has no notes on cards and no unfinished deals, and starts every deal with North.
"""

from collections.abc import Iterator, Sequence

from endplay.types import Hand

from brelan.pbn.board import COMPASS, LETTERS, NO_MORE, PASSED_OUT, UNFINISHED, Board
from brelan.pbn.deals import Deal, deals_of
from brelan.pbn.kept_tags import UNKNOWN, printable
from brelan.records.record import Record

# The standard's Latin-1 cannot hold every name, so the text says that it is UTF-8.
_HEADING = "% PBN 2.1\n% EXPORT\n%Content-type: text/x-pbn; charset=UTF-8\n"
_MANDATORY = (
    *("Event", "Site", "Date", "Board", "West", "North", "East", "South"),
    *("Dealer", "Vulnerable", "Deal", "Scoring", "Declarer", "Contract", "Result"),
)
_VULNERABLE = (("None", "EW"), ("NS", "All"))
_CALLS = {"pass": "Pass", "double": "X", "redouble": "XX"}
_MAX_NOTES = 32  # The highest number that the standard allows.

Entry = tuple[str, str]  # A call, a card or a mark, and its note.


def write(record: Record) -> str:
    return _HEADING + "\n".join("".join(_lines(deal)) for deal in deals_of(record))


def _lines(deal: Deal) -> Iterator[str]:
    board, replay, tags = deal.board, deal.replay, _tags(deal)
    for name in (*_MANDATORY, *sorted(tags.keys() - _MANDATORY)):
        yield _tag(name, tags[name])
    calls = [(_CALLS.get(c.move, c.move.removeprefix("bid ")), c.note) for c in board.calls]
    if calls:
        yield _tag("Auction", LETTERS[board.dealer])
        yield from _rows(calls + [(UNFINISHED, "")] * (replay.contract is None), 1, _notes(calls))
    before = list(dict.fromkeys([*_notes(calls), *board.notes]))
    yield from _note_tags(1, before)
    if board.play and replay.declarer:
        leader = (LETTERS.index(replay.declarer) + 1) % 4
        cards = _cards(deal, leader)
        notes = _notes(cards)
        # The play may number its notes afresh, but endplay would take them for the auction's.
        first = 1 + len(before) * (len(before) + len(notes) <= _MAX_NOTES)
        yield _tag("Play", LETTERS[leader])
        yield from _rows(cards, first, notes)
        if replay.to_play is None and (len(cards) < 52 or ("-", "") in cards):
            yield NO_MORE + "\n"
        yield from _note_tags(first, notes)


def _tags(deal: Deal) -> dict[str, str]:
    board, replay = deal.board, deal.replay
    unknown = "" if replay.contract == PASSED_OUT else "?"
    tags = UNKNOWN | {"Site": "Brelan", "Scoring": "?" if deal.duplicate else "Rubber"}
    tags |= board.tags | dict(zip(COMPASS, board.names, strict=True))
    tags |= {
        "Board": str(board.number),
        "Dealer": LETTERS[board.dealer],
        "Vulnerable": _VULNERABLE[board.vulnerable[0]][board.vulnerable[1]],
        "Deal": _hands(board),
        "Declarer": "^" * board.swapped + replay.declarer if replay.declarer else unknown,
        "Contract": replay.contract or "?",
        "Result": unknown if replay.tricks is None else f"{'^' * board.awarded}{replay.tricks}",
    }
    if deal.duplicate and tags["Scoring"] != "Rubber" and replay.score_ns is not None:
        tags["Score"] = f"NS {replay.score_ns}"
    return tags


def _tag(name: str, value: str) -> str:
    value = printable(value, len(value))
    if value == "#" or value.startswith("##"):  # It would ask for another record's value.
        value = value.lstrip("# ")
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]\n'


def _hands(board: Board) -> str:
    hands = [Hand() for _ in range(4)]
    for place, hand in enumerate(hands):
        hand.extend(card[::-1] for card in board.hands[(board.dealer + place) % 4])
    return f"{LETTERS[board.dealer]}:{' '.join(hand.to_pbn() for hand in hands)}"


def _cards(deal: Deal, leader: int) -> list[Entry]:
    """Each player keeps his column, whoever leads. In an unfinished play, `+` is the next card."""
    cards = [
        (play.card[::-1], play.note) if play.card else ("-", "")
        for trick in deal.board.play
        for play in trick[leader:] + trick[:leader]
    ]
    if deal.replay.to_play is not None:
        if ("-", "") not in cards:
            cards += [("-", "")] * 4
        cards[(deal.replay.to_play - leader) % 4 - 4] = UNFINISHED, ""
    return cards


def _notes(entries: Sequence[Entry]) -> list[str]:
    return list(dict.fromkeys(note for _, note in entries if note))


def _rows(entries: Sequence[Entry], first: int, notes: list[str]) -> Iterator[str]:
    words = [f"{word} ={first + notes.index(note)}=" if note else word for word, note in entries]
    for start in range(0, len(words), 4):
        yield " ".join(words[start : start + 4]) + "\n"


def _note_tags(first: int, notes: Sequence[str]) -> Iterator[str]:
    return (_tag("Note", f"{number}:{note}") for number, note in enumerate(notes, first))
