"""Rules pages: a game's own text, between a heading and an options table made from its code."""

import inspect
import re
import sys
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
    also = f" Also called {listing(kind.other_names)}." if kind.other_names else ""
    for alias, implied in kind.named_options.items():
        rules = listing(f"`{option}={spell(value)}`" for option, value in implied.items())
        also += f" {alias} is this game with {rules}."
    usual = f", usually {entry.default_players}" if len(entry.players) > 1 else ""
    options = [
        f"| `{spec.name}` | {spell(spec.default)} | {spec.help} Takes {spec.allowed}. |"
        for spec in entry.options
    ]
    return "\n\n".join(
        [
            f"# {entry.name}",
            f"{entry.summary}{also} Players: {kind.seating()}{usual}.",
            *(_built_in(entry) if entry.id in catalogue.files() else _plugged_in(entry)),
            "## House rules",
            "\n".join(["| Option | Default | Meaning |", "|---|---|---|", *options]) + "\n",
        ]
    )


def _built_in(entry: catalogue.Entry) -> tuple[str, str]:
    return (
        f"{_CAUTIONS[entry.confidence]} A **ruling** is a decision made for Brelan.",
        _text(catalogue.files()[entry.id].with_suffix(".md")),
    )


def _plugged_in(entry: catalogue.Entry) -> tuple[str, str]:
    """The page beside the game's module; or else its class's docstring."""
    kind, package = catalogue.plug_ins().games[entry.id]
    try:
        module = Path(sys.modules[kind.__module__].__file__ or "")
        text = module.with_suffix(".md").read_text("utf-8-sig", "replace").strip()
    except (AttributeError, KeyError, OSError, ValueError):
        text = inspect.cleandoc(kind.__doc__ or "Its rules have not been written out.")
    return f"This game comes from the package `{package}`.", text


def _text(path: Path) -> str:
    """A page with the passages that it shares with others put in."""
    text = path.read_text(encoding="utf-8").strip()
    return _INCLUDE.sub(lambda line: _text(path.parent / line[1]), text)
