"""The command line. Each command is the function of its name, in the module of its name."""

import errno
import gc
import importlib
import keyword
import sys
from collections.abc import Sequence
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

from brelan.cli import output
from brelan.cli.output import BAD_INPUT
from brelan.kernel.errors import BrelanError, nearest, quote
from brelan.kernel.words import listing

COMMANDS = (
    "serve", "play", "games", "rules", "replay", "odds", "simulate", "search", "solve", "import",
    "export", "check",
)  # fmt: skip


class _Commands(TyperGroup):
    """Imports a command only when it is wanted, so that none pays for another's libraries."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        one = typer.Typer(add_completion=False)
        name = cmd_name + "_" * keyword.iskeyword(cmd_name)
        one.command(cmd_name)(getattr(importlib.import_module(f"{__name__}.{name}"), name))
        return typer.main.get_command(one)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            raise BrelanError(
                f"There is no command {quote(args[0])}.{nearest(args[0], COMMANDS)} "
                f"The commands are {listing(COMMANDS)}."
            )
        return super().resolve_command(ctx, args)


app = typer.Typer(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"brelan {version('brelan')}")
        raise typer.Exit


@app.callback()
def _brelan(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A card room for traditional card games. With no command, it serves the room."""


def run(args: Sequence[str]) -> int:
    """Run a command line, and give its exit status."""
    try:
        command = typer.main.get_command(app)
        status = command.main(list(args) or ["serve"], "brelan", standalone_mode=False)
        sys.stdout.flush()
    except BrelanError as error:
        output.complain(str(error))
        return BAD_INPUT
    except typer.TyperException as error:
        path = getattr(getattr(error, "ctx", None), "command_path", "brelan")
        output.complain(error.format_message(), f"`{path} --help` shows how it is used.")
        return BAD_INPUT
    except typer.Abort:
        return 1
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EIO, errno.ENOSPC):
            raise
        output.abandon()
        if error.errno == errno.ENOSPC:
            output.complain("Cannot write the output: no space is left on the device.")
        return 1
    return status if isinstance(status, int) else 0


def main() -> NoReturn:
    gc.set_threshold(10_000)  # Starting up makes many objects and little rubbish.
    output.prepare_streams()
    sys.exit(run(sys.argv[1:]))
