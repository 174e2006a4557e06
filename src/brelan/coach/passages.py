"""A rules page cut into passages, and finding those that bear on a decision or a score."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from math import log
from typing import NamedTuple

from brelan.games.pages import rules_page

AIM = r"^(the )?(aim|rules)$"
_ASIDE = re.compile(
    r"example|moves|rulings|house rules|reconstructed|bots?\b|browser|optional", re.I
)
_DULL = frozenset(
    [
        "a",
        "an",
        "and",
        "any",
        "are",
        "as",
        "at",
        "be",
        "by",
        "can",
        "for",
        "from",
        "has",
        "have",
        "he",
        "his",
        "how",
        "if",
        "in",
        "is",
        "it",
        "its",
        "may",
        "must",
        "no",
        "not",
        "of",
        "on",
        "one",
        "or",
        "so",
        "that",
        "the",
        "their",
        "them",
        "then",
        "this",
        "to",
        "up",
        "what",
        "when",
        "which",
        "who",
        "will",
        "with",
        "you",
        "your",
        "card",
        "cards",
    ]
)
_IRREGULAR = {"won": "win", "lost": "lose", "paid": "pay", "made": "make", "took": "take"}
_IRREGULAR |= {"undertrick": "fail", "undertricks": "fail", "unopposed": "fold"}
_MARGINAL = re.compile(r"^(With|Under) `|^\*\*Ruling|^(The|A) match (lasts|is)|\*\*all\s+in\*\*")


class Passage(NamedTuple):
    """A paragraph, in Markdown, with any list or table that it introduces."""

    place: int
    heading: str
    text: str
    words: frozenset[str]
    defined: frozenset[str]  # The words in bold, italics, code or a table.

    @property
    def is_aside(self) -> bool:
        """Whether it is about a house rule, a ruling or a rare event, which can wait."""
        return bool(_MARGINAL.search(self.text))


def stems(text: str) -> list[str]:
    """Words without their endings, so that `bids` and `bidding` find `bid`; and cards."""
    found = []
    for word in re.findall(r"(?:10|[2-9jqka])[♠♥♦♣]|[^\W\d_]{2,}", text.lower()):
        if word not in _DULL:
            stem = re.sub(r"(?<=\w{3})(ing|ed|es|e|(?<!s)s)$", "", _IRREGULAR.get(word, word))
            found.append(re.sub(r"(\w)\1$", r"\1", stem))
    return found


@cache
def passages(game_id: str) -> tuple[Passage, ...]:
    """The rules proper: not the examples, rulings or house rules."""
    blocks: list[tuple[str, str]] = []
    page = rules_page(game_id)
    heading = "" if page.count("\n## ") > 1 else "The rules"  # Another package's may have none.
    for block in map(str.strip, re.split(r"\n\s*\n", page)):
        if block.startswith("#"):
            heading = block.lstrip("# ") if block.startswith("##") else heading
        elif block and heading and not _ASIDE.search(heading):
            joins = blocks and blocks[-1][0] == heading and re.match(r"\||[-*] |1\. ", block)
            if joins and not blocks[-1][1].endswith("|"):
                block = f"{blocks.pop()[1]}\n\n{block}"
            blocks.append((heading, block))
    kept = [block for block in blocks if not re.match(r"\*\*Rulings|Type `", block[1])]
    return tuple(
        Passage(place, heading, text, frozenset(stems(text)), _defined(text))
        for place, (heading, text) in enumerate(kept)
    )


def _defined(text: str) -> frozenset[str]:
    marked = re.findall(r"[*`]+([^*`]+)[*`]+", text) + re.findall(r"(?m)^\|.*", text)
    return frozenset(stems(" ".join(marked)))


def under(game_id: str, headings: str) -> dict[str, list[Passage]]:
    """The sections whose headings match a pattern."""
    sections: dict[str, list[Passage]] = {}
    for passage in passages(game_id):
        if re.search(headings, passage.heading, re.I):
            sections.setdefault(passage.heading, []).append(passage)
    return sections


def best(game_id: str, wanted: Mapping[str, float], headings: str = "") -> list[Passage]:
    """The passages that hold any of some weighted stems, the most telling first.

    A rare word counts for more, and so does one that the passage defines or its heading names.
    Those that weigh more than 1 are the subject, and a passage should have them all.
    `headings` matches the sections where the answer is likeliest.
    """
    page = passages(game_id)
    chief = {word for word, weight in wanted.items() if weight > 1}
    spread = Counter(word for passage in page for word in passage.words)

    def worth(passage: Passage) -> float:
        named = stems(passage.heading)
        total = sum(
            weight
            * log(2 + len(page) / max(1, spread[word]))
            * ((word in passage.words) + (word in passage.defined) + 0.6 * (word in named))
            for word, weight in wanted.items()
        )
        total *= (0.2 + len(chief & passage.words) / len(chief)) ** 2 if chief else 1
        if passage.is_aside:
            return total * 0.4
        if headings and re.search(headings, passage.heading, re.I):
            return total * 2.5
        return total * (0.6 if re.search(AIM, passage.heading, re.I) else 1)  # That has been read.

    return sorted((passage for passage in page if worth(passage)), key=lambda p: -worth(p))


def markdown(chosen: Iterable[Passage]) -> str:
    return "\n\n".join(passage.text for passage in sorted(set(chosen)))


def rows_about(passage: Passage, words: Collection[str]) -> Passage:
    """The passage with a long table cut down to its head and the rows that bear on some words."""
    lines = passage.text.split("\n")
    rows = [line for line in lines if line.startswith("|")][2:]
    fit = {row: len(set(stems(row)).intersection(words)) for row in rows}
    if len(rows) <= 4 or not (most := max(fit.values())):
        return passage
    return passage._replace(text="\n".join(x for x in lines if fit.get(x, most) == most))


def within(
    chosen: Iterable[Passage], letters: int, read: Collection[Passage] = ()
) -> list[Passage]:
    """The first that is unread, and then as many as keep the whole to a length."""
    kept: list[Passage] = []
    for passage in chosen:
        if passage not in read:
            letters -= len(passage.text)
            if kept and letters < 0:
                break
            kept.append(passage)
    return kept
