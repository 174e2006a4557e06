"""What a game is called, and which spellings are the same name."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from brelan.kernel import Game
from brelan.kernel.errors import fold

# With the accents and modifier letters that keyboards give in an apostrophe's place.
_APOSTROPHE = re.compile("['`\u00b4\u02b9-\u02bf\u2018\u2019\u201b\u2032\uff07]")


def names_of(kind: type[Game[Any]]) -> tuple[str, ...]:
    return (kind.name, *kind.other_names, *kind.named_options, kind.id)


def plain(name: str) -> str:
    """A name's words, without case, accents or punctuation."""
    text = fold(_APOSTROPHE.sub("", name)).replace("&", " and ")
    return " ".join("".join(" " if unicodedata.category(c)[0] == "P" else c for c in text).split())


def spelt_alike(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` with the same words."""
    wanted = plain(name)
    return next((each for each in names if plain(each) == wanted), None)


def run_together(name: str, names: Iterable[str]) -> str | None:
    """The one with the same letters. A last resort, as Black Jack is not Blackjack."""
    wanted = plain(name).replace(" ", "")
    return next((each for each in names if plain(each).replace(" ", "") == wanted), None)
