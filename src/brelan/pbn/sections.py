"""The calls of a record's auction and the cards of its play, with their notes.

endplay takes any word that starts with a P for a pass, so each is first checked against a pattern.
"""

import re
from itertools import takewhile

from endplay.types import Bid, ContractBid, PenaltyBid

from brelan.kernel.errors import BadRecord, quote
from brelan.pbn.board import NO_MORE, UNFINISHED, Call, Play
from brelan.pbn.text import Tags
from brelan.pbn.values import BID, normalise, player_of, strain_of

_PART = re.compile(r"=[0-9]+=?|\$[0-9]+|[!?]+|[^=$!?*+]+|.")
_CALL = re.compile(f"{BID}|P|PASS|X|XX|DBL|RDBL|DOUBLE|REDOUBLE")
_CARD = re.compile("([SHDC])([2-9TJQKA])|([2-9TJQKA])([SHDC])")


def _entries(tags: Tags, section: str) -> list[tuple[str, str]]:
    """A section's calls or cards, each with its notes, up to any `*` that stands alone."""
    entries = list[tuple[str, list[str]]]()
    for word in takewhile(NO_MORE.__ne__, tags.words[section]):
        for part in _PART.findall(word):
            if part[0] == "^":
                raise BadRecord(
                    f"The {section} marks an irregularity with {quote(part)}, "
                    "and the rules allow only legal calls and plays."
                )
            if part[0] == "=" and part[1:]:
                keys = ((each, part.strip("=")) for each in (section, "auction", "play", ""))
                for _, notes in entries[-1:]:
                    notes.append(next(filter(None, map(tags.notes.get, keys)), "alerted"))
            elif part[0] not in "!?*" and not (part[0] == "$" and part[1:]):
                entries.append((part, []))
    return [(entry, "; ".join(dict.fromkeys(notes))) for entry, notes in entries]


def read_auction(tags: Tags) -> tuple[int, tuple[Call, ...], bool]:
    """How many places are skipped before the dealer's; the calls; and whether more are to come."""
    skipped, calls, unfinished = 0, list[Call](), False
    for entry, note in _entries(tags, "auction"):
        word = normalise(entry)
        if word == "-":
            if calls:
                break
            skipped += 1
            continue
        unfinished = word == UNFINISHED  # With calls after it, it is only a mark on the last.
        if word == "AP":
            while len(calls) < 4 or any(call.move != "pass" for call in calls[-3:]):
                calls.append(Call("pass", note))
                note = ""
        elif _CALL.fullmatch(word):
            calls.append(Call(_move(Bid(word)), note))
        elif not unfinished:
            raise BadRecord(f"Call {len(calls) + 1} is {quote(entry)}, which is not a call.")
    return skipped, tuple(calls), unfinished


def _move(bid: Bid) -> str:
    if isinstance(bid, ContractBid):
        return f"bid {bid.level}{strain_of(bid.denom)}"
    assert isinstance(bid, PenaltyBid)
    return ("pass", "double", "redouble")[len(bid.penalty.abbr)]


def read_play(tags: Tags) -> tuple[tuple[tuple[Play, ...], ...], str]:
    """The tricks, with North's card first in each; and the mark that ends them, if any."""
    cards, unfinished = list[Play](), False
    for entry, note in _entries(tags, "play"):
        word = normalise(entry).replace("10", "T")
        if word in ("-", "--", UNFINISHED):
            cards.append(Play(None))
            unfinished |= word == UNFINISHED
        elif found := _CARD.fullmatch(word):
            cards.append(Play(word[::-1] if found[1] else word, note))
        elif len(cards) == 52:  # What follows a whole deal is no part of it.
            break
        else:
            raise BadRecord(f"Trick {len(cards) // 4 + 1} has {quote(entry)}, which is not a card.")
    words = tags.words["play"]
    # Thirteen rows end a play, though some of their cards be unknown.
    closed = len(cards) >= 52 or NO_MORE in words or "".join(words[-1:]).endswith(NO_MORE)
    while cards and cards[-1].card is None:
        cards.pop()
    ends = UNFINISHED if unfinished else NO_MORE * (closed or not cards)
    if not cards:
        return (), ends
    if len(cards) > 52:
        raise BadRecord(f"The play has {len(cards)} cards, and a deal has only 52.")
    if (first := player_of(tags, "Play")) is None:
        raise BadRecord("The Play tag does not say whose cards are in the first column.")
    cards += [Play(None)] * (-len(cards) % 4)
    return tuple(
        tuple(cards[start + (player - first) % 4] for player in range(4))
        for start in range(0, len(cards), 4)
    ), ends
