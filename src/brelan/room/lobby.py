"""What the lobby shows: the games, their rules pages, and a player's own tables."""

import logging
from functools import cache
from typing import Any

from markdown_it import MarkdownIt

from brelan.bots.patience.help import can_help
from brelan.games import catalogue
from brelan.games.pages import rules_page
from brelan.kernel.errors import fold
from brelan.kernel.options import OptionSpec, spell
from brelan.kernel.words import with_names
from brelan.room.sheet import Sheet

log = logging.getLogger(__name__)


def games() -> list[dict[str, Any]]:
    """The catalogue in order of name, without any game that fails to load."""
    found = []
    for game_id in catalogue.ids():
        try:
            found.append(_game(game_id))
        except Exception:
            log.exception("The game %s cannot be loaded, so the lobby leaves it out.", game_id)
    return sorted(found, key=lambda game: fold(game["name"]))


@cache
def _game(game_id: str) -> dict[str, Any]:
    entry, kind = catalogue.entry(game_id), catalogue.find(game_id)
    return {
        "id": entry.id,
        "name": entry.name,
        "other_names": entry.other_names,
        "named_options": {
            name: {option: spell(value) for option, value in implied.items()}
            for name, implied in kind.named_options.items()
        },
        "family": entry.family,
        "summary": entry.summary,
        "players": entry.players,
        "seating": kind.seating(),
        "default_players": entry.default_players,
        "confidence": entry.confidence,
        "solvable": kind.template == "patience" and can_help(kind()),
        "options": [_option(spec) for spec in entry.options],
    }


def _option(spec: OptionSpec) -> dict[str, Any]:
    return {
        "name": spec.name,
        "help": spec.help,
        "kind": spec.kind,
        "default": spell(spec.default),
        "choices": [spell(choice) for choice in spec.choices],
        "allowed": spec.allowed,
    }


def rules_html(name: str) -> str:
    return _render(catalogue.find(name).id)


@cache
def _render(game_id: str) -> str:
    return html_of(rules_page(game_id))


def html_of(text: str) -> str:
    """Markdown as HTML. Any HTML in it stays text."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(text)
    for token in tokens:  # A column's alignment comes as an inline style, which the policy forbids.
        if style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")
    html: str = markdown.renderer.render(tokens, markdown.options, {})
    return html


def listed(table_id: str, at: float, sheet: Sheet | None, player: str) -> dict[str, Any]:
    """A line of "My tables"."""
    if sheet is None:
        return {"id": table_id, "at": at, "stage": "damaged", "title": "A table", "names": []}
    you = sheet.seat_of(player)
    return {
        "id": table_id,
        "at": at,
        "stage": sheet.stage,
        "game": sheet.game,
        "title": sheet.title,
        "shared": sheet.shared,
        "names": [name for seat, name in enumerate(sheet.names) if name and seat != you],
        "verdict": with_names(sheet.outcome.verdict, sheet.names, you) if sheet.outcome else "",
    }
