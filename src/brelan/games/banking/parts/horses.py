"""Baccardo's pack, and the race that is run with it."""

import re
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from brelan.kernel import BadOption, Pack
from brelan.kernel.cards import FIRST_SPECIAL, Special
from brelan.kernel.errors import quote

TIPSTER, POLICEMAN, WELSHER = CHARACTERS = range(FIRST_SPECIAL, FIRST_SPECIAL + 3)
_MOST_WORDS = 12
REDS = range(CHARACTERS.stop, CHARACTERS.stop + _MOST_WORDS)
BLUES = range(REDS.stop, REDS.stop + _MOST_WORDS)
HAND_SIZE = 5
PLACES = ("First", "Second", "Third")

Horse: TypeAlias = tuple[int, int]  # A Red and a Blue.
_ENTRY = re.compile(r"(?:([A-Za-z]{3,12})\s*[:= ]\s*)?([0-9]{1,2})")
_WORDS = {  # For cards that are given by their numbers alone.
    "red": "Silver Royal Flying Lucky Golden Merry Bold Wild Gallant Midnight Northern Velvet",
    "blue": "Comet Arrow Monarch Dancer Star Rover Jester Baron Spirit Harbour Lancer Breeze",
}


def horse_pack(red: str, blue: str, copies: int) -> Pack:
    """The pack for two lists such as `Silver:3,Royal:4`, or just `3,4`."""
    faces = _faces("red", red, REDS) | _faces("blue", blue, BLUES)
    cards = [card for card, face in faces.items() for _ in range((face.number or 0) * copies)]
    for card, word in zip(CHARACTERS, ("Tipster", "Policeman", "Welsher"), strict=True):
        faces[card] = Special(word, word, None, "black", word.lower())
    if len({face.word.lower() for face in faces.values()}) < len(faces):
        raise BadOption("Options red and blue must not repeat a word, or use a character's name.")
    return Pack([*cards, *CHARACTERS], faces)


def _faces(colour: Literal["red", "blue"], text: str, cards: range) -> dict[int, Special]:
    parts = re.split(r"\s*,\s*|(?<=[0-9])\s+", text.strip("[]() "))
    entries = [_ENTRY.fullmatch(part) for part in parts]
    numbered = [
        (entry[1] or word, int(entry[2]))
        for entry, word in zip(entries, _WORDS[colour].split(), strict=False)
        if entry and 0 < int(entry[2]) <= 20
    ]
    if len(numbered) < len(entries) or not 2 <= len(entries) <= _MOST_WORDS:
        raise BadOption(
            f"Option {colour} takes 2 to {_MOST_WORDS} numbers from 1 to 20, such as 3,4, each "
            f"perhaps after a word of 3 to 12 letters, as in Silver:3,Royal:4; not {quote(text)}."
        )
    numbers = [number for _, number in numbered]
    emblem = "horse-front" if colour == "red" else "horse-back"
    return {
        # A card's code is its colour and number, or its word if those are not unique.
        card: Special(
            f"{colour[0].upper()}{n}" if numbers.count(n) == 1 else word, word, n, colour, emblem
        )
        for card, (word, n) in zip(cards, numbered, strict=False)
    }


def horse_of(one: int, other: int) -> Horse:
    return (one, other) if one in REDS else (other, one)


def other_colour(card: int) -> range:
    return BLUES if card in REDS else REDS


class Race(Struct, frozen=True):
    """How a race stands."""

    placed: tuple[Horse, ...] = ()
    disqualified: tuple[Horse, ...] = ()
    half: int | None = None  # A coloured card that awaits one of the other colour.
    welsher: bool = False  # The Welsher was turned before any horse had finished.
    policeman: bool = False  # The Policeman was turned, in time or not.
    in_time: bool = False  # The Policeman came before the third horse was complete.

    @property
    def welshed(self) -> bool:
        return self.welsher and not self.in_time

    def after_character(self, card: int) -> "Race":
        if card == WELSHER and not self.placed:
            return replace(self, welsher=True)
        if card == POLICEMAN:
            return replace(self, policeman=True, in_time=len(self.placed) < len(PLACES))
        return self

    def after_colour(self, card: int) -> "Race":
        if self.half is None:
            return replace(self, half=card)
        if card not in other_colour(self.half):
            return self
        horse = horse_of(self.half, card)
        new = () if horse in self.placed + self.disqualified else (horse,)
        return replace(self, half=None, placed=self.placed + new)

    def after_objection_upheld(self) -> "Race":
        placed, out = self.placed[:-1], self.disqualified + self.placed[-1:]
        return replace(self, placed=placed, disqualified=out, in_time=self.policeman)
