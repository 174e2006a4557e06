"""Validating the values of tags. A malformed one is reported, never guessed at."""

import re

from endplay.types import Denom, Player

from brelan.kernel.errors import BadRecord, quote
from brelan.pbn.text import Tags

_PLAYER = "N|E|S|W|NORTH|EAST|SOUTH|WEST"
BID = "[1-7](?:NT?|[SHDC])"
_HAND = r"(?:-|[2-9TJQKA-]{0,13}(?:\.[2-9TJQKA-]{0,13}){3})"
_FORMS = {
    "Board": ("[0-9]{1,6}", "a number of up to six digits"),
    "Dealer": (_PLAYER, "N, E, S or W"),
    "Declarer": (rf"(?:\^ ?)?(?:{_PLAYER})", "N, E, S or W"),
    "Auction": (_PLAYER, "N, E, S or W"),
    "Play": (_PLAYER, "N, E, S or W"),
    "Vulnerable": ("NONE|LOVE|-|N[-/]?S|E[-/]?W|ALL|BOTH", "None, NS, EW or All"),
    "Deal": (rf"[NESW]: ?{_HAND}(?: {_HAND}){{3}}", "a player and four hands: N:AK2.QJ3.… …"),
    "Contract": (f"PASS|AP|{BID} ?X?X?", "Pass, or a bid such as 3NT or 4SX"),
    "Result": (
        r"\^?(?:[0-9]{1,2}|=|[+-][0-9]{1,2}|(?:NS|EW) [0-9]{1,2}(?: (?:NS|EW) [0-9]{1,2})?)",
        "a number of tricks",
    ),
}
_SIGNS = str.maketrans("♠♥♦♣−–", "SHDC--", "\ufe0e\ufe0f")
_LETTERED = re.compile(r"([SHDC])([2-9TJQKA-]*+)\.*+")


def board_number(tags: Tags) -> int | None:
    text = tags.values.get("board", "")
    return int(text) if re.fullmatch(_FORMS["Board"][0], text) else None


def normalise(text: str) -> str:
    return " ".join(text.translate(_SIGNS).upper().split())


def value_of(tags: Tags, name: str) -> str | None:
    """A tag's value in canonical form; None if it is missing or unknown."""
    given = tags.values.get(name.lower(), "")
    text, (pattern, wanted) = normalise(given), _FORMS[name]
    if name == "Deal":
        text = re.sub(
            "(?<![^ :])[^ :]++(?!:)",
            lambda hand: _without_suit_letters(hand[0]),
            text.replace("10", "T"),
        )
    if text in ("", "?") or (text == "-" and name != "Vulnerable"):
        return None
    if not re.fullmatch(pattern, text):
        raise BadRecord(f"{name} is {quote(given, 80)}, but should be {wanted}.")
    return text


def player_of(tags: Tags, name: str) -> int | None:
    text = value_of(tags, name)
    return None if text is None else int(Player.find(text.lstrip("^ ")))


def strain_of(denom: Denom) -> str:
    return ("S", "H", "D", "C", "NT")[denom]


def _without_suit_letters(hand: str) -> str:
    """A hand without its suits' letters: `SA7.H864.…`. Where every suit has one, any order does."""
    suits = _LETTERED.findall(hand)
    if len(held := dict(suits)) == len(suits) and not _LETTERED.sub("", hand.lstrip(".")):
        return ".".join(held.get(suit, "") for suit in "SHDC")
    if hand.count(".") == 3:
        return ".".join(map(str.removeprefix, hand.split("."), "SHDC"))
    return hand
