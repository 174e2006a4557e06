"""`brelan rules`: a game's rules page."""

from typing import TYPE_CHECKING, Annotated

from msgspec.structs import asdict

from brelan.cli import output
from brelan.cli.arguments import GAME, AsJson
from brelan.games import catalogue
from brelan.games.pages import rules_page

if TYPE_CHECKING:
    from rich.console import Console


def rules(game: Annotated[str, GAME], as_json: AsJson = False) -> None:
    """Show a game's rules and its options. In a pipe they come as Markdown."""
    if as_json:
        output.print_json({**asdict(catalogue.entry(game)), "rules": rules_page(game)})
    else:
        print_rules(output.console(), game)


def print_rules(console: "Console", game: str) -> None:
    page = rules_page(game)
    if console.is_terminal:
        from rich.markdown import Markdown

        console.print(Markdown(page, hyperlinks=False), width=output.width(console))
    else:
        console.print(page, soft_wrap=True, end="")
