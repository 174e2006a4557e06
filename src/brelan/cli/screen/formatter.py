"""Styled text for sentences, names and cards. All untrusted text is cleaned here."""

import re
from collections.abc import Iterable, Sequence

from rich.text import Text

from brelan.cli.output import clean
from brelan.kernel.cards import SUIT_LETTERS, SUIT_SIGNS
from brelan.kernel.words import listing, sentence_case, with_names
from brelan.scene.layout import Setting

BACK = "▒▒"
TONES = {
    "": "",
    "red": "red",
    "blue": "bright_blue",
    "green": "green",
    "gold": "yellow",
    "grey": "dim",
    "black": "",
}
_STANDARD = re.compile(f"([2-9TJQKA])([{SUIT_LETTERS}])")
_SIGNS = dict(zip(SUIT_LETTERS, SUIT_SIGNS, strict=True))
_MOST_NAME = 24  # Characters.


class Formatter:
    """Formats for the seat `you`, or for a spectator."""

    def __init__(self, setting: Setting, names: Sequence[str], you: int | None) -> None:
        self.setting, self.you = setting, you
        self.names = [clean(name)[:_MOST_NAME] for name in names]
        self._specials = {face.code: face for face in setting.specials}

    def say(self, words: str, style: str = "") -> Text:
        text = Text(clean(with_names(words, self.names, self.you)), style)
        text.highlight_regex(r"(10|[2-9JQKA])?[♥♦]", "red")
        return text

    def name(self, seat: int) -> str:
        return "You" if seat == self.you else self.names[seat]

    def seats_of(self, side: int) -> list[int]:
        """Who shares a line of the score sheet. Chips are each seat's own."""
        sides = self.setting.sides
        partners = [seat for seat, its in enumerate(sides) if its == side]
        return [side] if self.setting.counts == "chips" or not partners else partners

    def sides(self) -> list[int]:
        sides = self.setting.sides
        return sorted(range(len(sides)) if self.setting.counts == "chips" else set(sides))

    def side_name(self, side: int) -> str:
        names = ("you" if seat == self.you else self.names[seat] for seat in self.seats_of(side))
        return sentence_case(listing(names))

    def card(self, code: str | None) -> Text:
        if code is None:
            return Text(BACK, "blue")
        if face := self._specials.get(code):
            return Text(clean(face.word), TONES[face.colour])
        if parts := _STANDARD.fullmatch(code):
            sign = parts[1].replace("T", "10") + _SIGNS[parts[2]]
            return Text(sign, "red" if parts[2] in "HD" else "")
        return Text(clean(code), "magenta")

    def cards(self, codes: Iterable[str | None]) -> Text:
        return joined(map(self.card, codes), " ")

    def move(self, move: str) -> Text:
        """A move as it is typed, with its cards in signs, which may be typed too."""
        words = move.split()
        return joined((self.card(w) if _STANDARD.fullmatch(w) else self.say(w) for w in words), " ")


def joined(parts: Iterable[Text], separator: str = " · ") -> Text:
    """Join the parts that are not empty."""
    whole = Text()
    for part in filter(None, parts):
        whole.append(separator * bool(whole), "dim" if separator.strip() else "").append(part)
    return whole


def flow(items: Iterable[Text], width: int, separator: str = "   ") -> Text:
    """Wrap items to a width, breaking only between them."""
    lines = [Text()]
    for item in filter(None, items):
        if lines[-1] and lines[-1].cell_len + len(separator) + item.cell_len > width:
            lines.append(Text())
        lines[-1] = joined((lines[-1], item), separator)
    return Text("\n").join(lines)
