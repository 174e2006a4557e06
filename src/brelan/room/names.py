"""What can be seen of a user's text, and when two names are the same."""

import re
import unicodedata

# Unicode's default-ignorable characters outside category Cf; blank Braille; the null notehead.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U000e0000-\U000e0fff\u2800\U0001d159]"
)


def _drawn(text: str) -> str:
    return "".join(c for c in _BLANKS.sub("", text) if unicodedata.category(c) != "Cf")


def is_visible(text: str) -> bool:
    """Whether there is more to it than blanks, and marks with no letter to sit on."""
    return any(unicodedata.category(c)[0] not in "MZ" for c in _drawn(text))


def name_key(name: str) -> str:
    """A compatibility caseless match, blind to invisible characters and to Latin accents.

    In other scripts a mark often makes another letter, as in と and ど, or и and й.
    """
    caseless = unicodedata.normalize("NFKC", _drawn(name)).casefold()
    kept, latin = [], False
    for letter in unicodedata.normalize("NFKD", caseless):
        if not unicodedata.combining(letter):
            latin = unicodedata.name(letter, "").startswith("LATIN")
        elif latin:
            continue
        kept.append(" " if letter in "-_" else letter)
    return " ".join("".join(kept).split())
