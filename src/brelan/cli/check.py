"""`brelan check`: the every-game suite, on one game."""

from typing import Annotated, Any

import typer

from brelan.check import suite
from brelan.cli import output
from brelan.cli.arguments import GAME, AsJson, HouseRules, Players, house_rules
from brelan.kernel import count
from brelan.kernel.options import spell


def check(
    game: Annotated[str, GAME],
    players: Players = None,
    option: HouseRules = None,
    seed: Annotated[int, typer.Option(help="Another seed plays other matches.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Test a game's code. The table and the options are varied, except those given."""
    report = suite.check(game, players, seed, house_rules(option))
    faults = report["faults"]
    if as_json:
        output.print_json(report)
    else:
        for fault in faults:
            print(*map(output.clean, _lines(fault)), sep="\n", end="\n\n")
        print(
            f"{report['game']}: {count(len(faults), 'fault') if faults else 'no faults'} in "
            f"{count(report['matches'], 'match', 'matches')} and {count(report['moves'], 'move')}."
        )
    raise typer.Exit(1 if faults else 0)


def _lines(fault: dict[str, Any]) -> list[str]:
    table = [count(fault["players"], "player")] if fault["players"] else []
    table += [f"{name}={spell(value)}" for name, value in fault["options"].items()]
    where = ", ".join([*table, f"seed {fault['seed']}", f"move {fault['move_number']}"])
    lines = [f"{fault['check']}: {where}", f"  {fault['message']}"]
    if fault["file"]:
        lines.append(f"  At {fault['file']}, line {fault['line']}.")
    if fault["deck"]:
        lines.append(f"  The deck was {fault['deck']}.")
    return lines
