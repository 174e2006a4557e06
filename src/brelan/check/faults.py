"""What a check raises, what the suite reports, and where in a game's code an error arose."""

import inspect
import traceback
from typing import Any

from msgspec import Struct

from brelan.kernel import Ask
from brelan.kernel.state import State


class Violation(AssertionError):
    """A rule for writing games is broken. The message says what to change."""


def require(condition: object, message: str) -> None:
    """Like `assert`, but it also runs under `python -O`."""
    if not condition:
        raise Violation(message)


class Fault(Struct, frozen=True):
    """`game.new_state(seed, deck)` and then `moves` reach the position."""

    check: str
    message: str
    players: int | None
    options: dict[str, object]
    seed: int
    move_number: int
    moves: list[str]
    deck: str | None
    file: str | None
    line: int | None


def name_of(step: object) -> str:
    """An `Ask`'s class, or the function that a step calls."""
    step = getattr(step, "function", step)
    return str(getattr(step, "__qualname__", type(step).__name__))


def explain(error: BaseException, module: str) -> tuple[str, str | None, int | None]:
    """A sentence, with a file and line in the package of the game's `module` if there is one."""
    if isinstance(error, Violation):
        return str(error), None, None
    frames = list(traceback.walk_tb(error.__traceback__))[::-1]
    package = module.partition(".")[0]
    own = ("brelan.games.", "brelan.mechanics.") if package == "brelan" else f"{package}."
    message = str(error) if not isinstance(error, Exception) else ""
    message = message or f"It raised {type(error).__name__}: {error}".rstrip(":. ") + "."
    for frame, line in frames:
        if f"{frame.f_globals.get('__name__')}.".startswith(own):
            return message, frame.f_code.co_filename, line
    # None of the game's code was running, so look at the step that the kernel had in hand.
    for frame, _ in frames:
        if frame.f_code is State.run.__code__ and (step := frame.f_locals.get("step")):
            if isinstance(step, Ask) and str(error).endswith("offers no move."):
                message = (
                    f"{name_of(step)} offers seat {step.seat} no move. Offer at least one, or "
                    "return None from `offers` to skip the question."
                )
            return message, *_source(step)
    if isinstance(error, SyntaxError):
        return message, error.filename, error.lineno
    return message, frames[0][0].f_code.co_filename, frames[0][1]


def _source(step: Any) -> tuple[str | None, int | None]:
    function = step.offers if isinstance(step, Ask) else getattr(step, "function", step)
    code = getattr(inspect.unwrap(function), "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else (None, None)
