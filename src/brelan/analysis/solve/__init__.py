"""Best play: which games have a solver, and what each may be asked."""

import re
from typing import TYPE_CHECKING, Any

from brelan.kernel.errors import BadOption, quote
from brelan.kernel.game import Game
from brelan.kernel.state import State
from brelan.kernel.words import listing

if TYPE_CHECKING:
    from fractions import Fraction

MODELS = ("A1", "A2", "A3", "B1", "B2", "B3")
SECONDS, MOST_SECONDS = 10, 86_400
MEGABYTES, MOST_MEGABYTES = 2048, 32_768
MOST_PACKS = 1_000_000
MOST_DIGITS = 30

_DEAL = ("seed", "deck")
_PATIENCE = (*_DEAL, "seconds", "megabytes")
SETTINGS = {
    "baccarat-banque": ("theta",),
    "beggar-my-neighbor": _DEAL,
    "beleaguered-castle": _PATIENCE,
    "betrothal": _PATIENCE,
    "big-forty": _PATIENCE,
    "bisley": _PATIENCE,
    "chemin-de-fer": ("model", "packs"),
}


def solve(game: Game[Any], **settings: Any) -> dict[str, Any]:
    """Best play, with the keys of `brelan solve --json`. A setting of None is one not given.

    Chemin de Fer takes `model` and `packs`, and Baccarat Banque `theta`. A patience or Beggar My
    Neighbor takes a `seed` or a `deck`, unless its option `deal` is set; a patience also takes
    limits in `seconds` and `megabytes`.
    """
    if not isinstance(game, Game):
        raise BadOption(f"A game to solve comes from brelan.load; {quote(game)} is not one.")
    require_solver(game.id, game.name)
    given = {name: value for name, value in settings.items() if value is not None}
    for name in given:
        require_setting(game.id, game.name, name)
    return {"game": game.id, **_answer(game, given)}


def require_solver(game_id: str, name: str) -> None:
    if game_id not in SETTINGS:
        raise BadOption(f"{name} has no solver. These have: {listing(list(SETTINGS))}.")


def require_setting(game_id: str, name: str, setting: str) -> None:
    if setting not in SETTINGS[game_id]:
        takes = listing(SETTINGS[game_id])
        raise BadOption(f"The solver for {name} takes {takes}, not {quote(setting)}.")


def dealt(game: Game[Any], seed: int | None, deck: str | None) -> State:
    """The deal to solve. It must be named, or the answer would be to no question."""
    if game.options.deal is None and seed is None and deck is None:
        raise BadOption(f"Say which deal of {game.name} to solve: give a deal, a seed or a deck.")
    if game.options.deal is not None and deck is not None:
        raise BadOption("A deal and a deck each set the cards: give only one.")
    if game.options.deals not in (None, 1):
        raise BadOption("One deal is solved at a time: leave out the option deals.")
    return game.new_state(seed=0 if seed is None else seed, deck=deck)


def _answer(game: Game[Any], given: dict[str, Any]) -> dict[str, Any]:
    if game.id == "chemin-de-fer":
        model = given.get("model", "B3")
        if not isinstance(model, str) or model.upper() not in MODELS:
            raise BadOption(f"There is no model {quote(model)}. The models are {listing(MODELS)}.")
        packs = _whole("packs", given.get("packs", game.options.packs), MOST_PACKS)
        from brelan.analysis.solve.baccarat import chemin_de_fer

        return chemin_de_fer(model.upper(), packs)
    if game.id == "baccarat-banque":
        theta = _share(given.get("theta", "1/2"))
        from brelan.analysis.solve.baccarat import baccarat_banque

        return baccarat_banque(theta)
    state = dealt(game, given.get("seed"), given.get("deck"))
    if game.id == "beggar-my-neighbor":
        from brelan.analysis.solve.beggar import solve_beggar

        return solve_beggar(state)
    seconds = given.get("seconds", SECONDS)
    if type(seconds) not in (int, float) or not 0 < seconds <= MOST_SECONDS:
        raise BadOption(f"Give seconds above 0 and up to {MOST_SECONDS:,}, not {quote(seconds)}.")
    megabytes = _whole("megabytes", given.get("megabytes", MEGABYTES), MOST_MEGABYTES)
    from brelan.analysis.solve.patience import solve_patience

    return solve_patience(state, seconds, megabytes)


def _whole(name: str, value: object, most: int) -> int:
    if type(value) is not int or not 1 <= value <= most:
        raise BadOption(f"Give {name} as a whole number from 1 to {most:,}, not {quote(value)}.")
    return value


def _share(value: object) -> "Fraction":
    """A float is read as it is written, so 0.1 is a tenth."""
    from fractions import Fraction  # Start-up should not pay for it.

    digits = f"[0-9]{{1,{MOST_DIGITS}}}"
    share = None
    if isinstance(value, str):
        if re.fullmatch(rf"{digits}(/(?=0*[1-9]){digits})?|({digits})?\.{digits}", value.strip()):
            share = Fraction(value)
    elif isinstance(value, int | float | Fraction) and 0 <= value <= 1:
        share = Fraction(str(value) if isinstance(value, float) else value)
    if share is None or share > 1 or share.denominator > 10**MOST_DIGITS:
        raise BadOption(
            f"Theta is the right hand's share of the stakes, from 0 to 1, such as 1/2 or 0.3, "
            f"in up to {MOST_DIGITS} digits; not {quote(value)}."
        )
    return share
