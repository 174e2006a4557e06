"""TF-IDF retrieval over the paragraphs of a rules page, for a decision or a score."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from math import log
from typing import NamedTuple

from brelan.games.pages import rules_page

AIM = r"^(the )?(aim|rules)$"
_SKIPPED_HEADINGS = re.compile(
    r"example|moves|rulings|house rules|reconstructed|bots?\b|browser|optional", re.I
)
_COMMON = """
    a an and any are as at be by can for from has have he his how if in is it its may must no not
    of on one or so that the their them then this to up what when which who will with you your
    card cards
"""
_STOP_WORDS = frozenset(_COMMON.split())
_IRREGULAR = {"won": "win", "lost": "lose", "paid": "pay", "made": "make", "took": "take"}
_IRREGULAR |= {"undertrick": "fail", "undertricks": "fail", "unopposed": "fold"}
_ASIDE = re.compile(r"^(With|Under) `|^\*\*Ruling|^(The|A) match (lasts|is)|\*\*all\s+in\*\*")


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
        return bool(_ASIDE.search(self.text))


def stems(text: str) -> list[str]:
    """Tokenise, drop stop words and strip suffixes, so `bidding` finds `bid`. Cards are kept."""
    found = []
    for word in re.findall(r"(?:10|[2-9jqka])[♠♥♦♣]|[^\W\d_]{2,}", text.lower()):
        if word not in _STOP_WORDS:
            stem = re.sub(r"(?<=\w{3})(ing|ed|es|e|(?<!s)s)$", "", _IRREGULAR.get(word, word))
            found.append(re.sub(r"(\w)\1$", r"\1", stem))
    return found


@cache
def passages(game_id: str) -> tuple[Passage, ...]:
    """The rules proper: not the examples, rulings or house rules."""
    blocks: list[tuple[str, str]] = []
    page = rules_page(game_id)
    heading = "" if page.count("\n## ") > 1 else "The rules"  # A plug-in's may have none.
    for block in map(str.strip, re.split(r"\n\s*\n", page)):
        if block.startswith("#"):
            heading = block.lstrip("# ") if block.startswith("##") else heading
        elif block and heading and not _SKIPPED_HEADINGS.search(heading):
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


def best(game_id: str, query: Mapping[str, float], headings: str = "") -> list[Passage]:
    """The passages that match a query of weighted stems, best first, by TF-IDF with binary TF.

    A word is boosted if the passage defines it or its heading names it. Stems that weigh more
    than 1 are the query's subject, and a passage is marked down for each that it lacks.
    `headings` matches the sections where the answer is likeliest.
    """
    page = passages(game_id)
    subject = {word for word, weight in query.items() if weight > 1}
    frequency = Counter(word for passage in page for word in passage.words)

    def score(passage: Passage) -> float:
        named = stems(passage.heading)
        total = sum(
            weight
            * log(2 + len(page) / max(1, frequency[word]))
            * ((word in passage.words) + (word in passage.defined) + 0.6 * (word in named))
            for word, weight in query.items()
        )
        total *= (0.2 + len(subject & passage.words) / len(subject)) ** 2 if subject else 1
        if passage.is_aside:
            return total * 0.4
        if headings and re.search(headings, passage.heading, re.I):
            return total * 2.5
        return total * (0.6 if re.search(AIM, passage.heading, re.I) else 1)  # Already shown.

    return sorted((passage for passage in page if score(passage)), key=lambda p: -score(p))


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
    """The first unread passage, and as many more as fit in `letters` characters."""
    kept: list[Passage] = []
    for passage in chosen:
        if passage not in read:
            letters -= len(passage.text)
            if kept and letters < 0:
                break
            kept.append(passage)
    return kept
