"""Rules pages: a game's own text, between a heading and an options table made from its code."""

import re
from pathlib import Path

from brelan.games import catalogue
from brelan.kernel import listing
from brelan.kernel.options import spell

_INCLUDE = re.compile(r"^<!-- include (\S+) -->$", re.MULTILINE)
_CAUTIONS = {
    "sourced": "These rules follow published accounts.",
    "partly sourced": "**Partly sourced.** Published accounts give only part of these rules.",
    "reconstructed": (
        "**Reconstructed.** No full account of this game was found, so these rules are Brelan's "
        "reading of it, and may not be the game as it was played."
    ),
}


def rules_page(name: str) -> str:
    """A game's rules as Markdown."""
    entry, kind = catalogue.entry(name), catalogue.find(name)
    also = f" Also called {listing(entry.other_names)}." if entry.other_names else ""
    usual = f", usually {entry.default_players}" if len(entry.players) > 1 else ""
    options = [
        f"| `{spec.name}` | {spell(spec.default)} | {spec.help} Takes {spec.allowed}. |"
        for spec in entry.options
    ]
    return "\n\n".join(
        [
            f"# {entry.name}",
            f"{entry.summary}{also} Players: {kind.seating()}{usual}.",
            f"{_CAUTIONS[entry.confidence]} A **ruling** is a decision made for Brelan.",
            _text(catalogue.files()[entry.id].with_suffix(".md")),
            "## House rules",
            "\n".join(["| Option | Default | Meaning |", "|---|---|---|", *options]) + "\n",
        ]
    )


def _text(path: Path) -> str:
    """A page with the passages that it shares with others put in."""
    text = path.read_text(encoding="utf-8").strip()
    return _INCLUDE.sub(lambda line: _text(path.parent / line[1]), text)
