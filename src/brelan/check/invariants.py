"""What must hold of any one position."""

import contextlib
import pickle
import random
import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from brelan.check.faults import Violation, name_of, require
from brelan.kernel import Account, Game, Step, View, Zone
from brelan.kernel.errors import IllegalMove, quote
from brelan.kernel.offers import moves_of
from brelan.kernel.state import State
from brelan.records.record import Record
from brelan.scene.drawing import ChoiceOffer, PickOffer, Scene, draw_scene
from brelan.scene.refusals import why_not

_ON_THE_TABLE = "Keep all state in zones and variables, none on the game or in its module."


def conserved(state: State) -> None:
    """No card or chip is made or lost, and none is left at stake at the end."""
    game, cards, chips = state.game, b"", 0
    value: Any
    for place, value in state.table.values.items():
        if isinstance(place, Zone):
            cards += value
        elif isinstance(place, Account):
            chips += value
            if place.on_table and (value < 0 or (value and state.is_over)):
                raise Violation(
                    f"`{place.id}` holds {value} chips{' at the end' * state.is_over}. Pay out "
                    "no more than a pot or stake holds, and all of it before the match ends."
                )
    if bytes(sorted(cards)) != game.pack.cards:
        wrong = {c for c in cards + game.pack.cards if cards.count(c) != game.pack.cards.count(c)}
        raise Violation(
            f"The cards on the table are not the pack: {game.pack.signs(sorted(wrong)[:8])} lost "
            "or copied. Move cards only with `t.move`, `t.move_all` and `t.draw`."
        )
    if chips != game.players * game.stack:
        raise Violation(
            f"There are {chips} chips, where the match began with {game.players * game.stack}. "
            "Move chips only with `t.pay`."
        )


def attributes(game: Game[Any]) -> dict[str, str]:
    """The attributes of a game and its classes, apart from those that are computed once."""
    kind = type(game)
    return {
        name: repr(value)
        for owner in (*reversed(kind.__mro__), game)
        for name, value in vars(owner).items()
        if not name.startswith("__") and not isinstance(getattr(kind, name, 0), cached_property)
    }


def game_is_unchanged(game: Game[Any], before: dict[str, str]) -> None:
    for name, value in attributes(game).items():
        require(before.get(name) == value, f"Play changed the game's `{name}`. {_ON_THE_TABLE}")


def resumes(before: State, move: str, after: State) -> None:
    """A copy that is taken up later goes on as the match did, and its values are immutable."""
    for place, value in after.table.values.items():
        require(
            not isinstance(value, list | dict | set | bytearray),
            f"`{place.id}` holds a {type(value).__name__}, which every copy of the state would "
            "share. Use a tuple, a frozenset or bytes.",
        )
    copy = before.copy()
    with contextlib.suppress(IllegalMove):
        copy.apply(move)
    require(
        (_snapshot(copy), copy.legal_moves()) == (_snapshot(after), after.legal_moves()),
        f"The move `{move}` played out differently when it was made again. {_ON_THE_TABLE} "
        "Take chance only from the table.",
    )


def steps_can_be_stored(steps: Iterable[Step]) -> None:
    for step in steps:
        try:
            pickle.dumps(step)
        except (pickle.PicklingError, AttributeError, TypeError):
            raise Violation(
                f"The step `{name_of(step)}` cannot be pickled, so it cannot be sent to a worker. "
                "Make steps with `do` from a method or a module's function, never from a lambda "
                "or a closure."
            ) from None


def moves_are_sound(state: State, view: View[Any], rng: random.Random) -> None:
    """The moves are distinct, are those the seat's own view offers, and round-trip as text."""
    legal, game, ask = state.legal_moves(), state.game, name_of(state.ask)
    require(len(set(legal)) == len(legal), f"`{ask}.offers` gives two moves with the same text.")
    require(
        moves_of(view.offers, game.pack, game.counts == "chips") == tuple(legal),
        f"`{ask}.offers` gives other moves in the seat's view. It must change nothing, and read "
        "only what its seat can see.",
    )
    move = rng.choice(legal)
    before, by_move, by_text = _logged(state), state.copy(), state.copy()
    by_move.apply(move)
    by_text.apply(f" {str(move).swapcase()} ")
    require(
        _logged(by_move) == _logged(by_text),
        f"`{move}` plays out differently when typed in another case. Moves must differ by more "
        "than case, and `act` must depend only on the table and the move.",
    )
    require(_logged(state) == before, f"A move in a copy changed the original. {_ON_THE_TABLE}")
    card = game.pack.codes[rng.choice(game.pack.cards)]
    for text in ("", "xyzzy", f"{move.verb} ZZ", f"{move.verb} -1", f"{move} {card} {card} 7"):
        try:
            if text not in legal:
                state.apply(text)
                raise Violation(f"`{ask}` accepts {quote(text)}, which it does not offer.")
        except IllegalMove as refusal:
            require("Legal moves: " in str(refusal), f"`{ask}` refuses a move in `act`.")
    for text in (f"{move.verb} {card}", move.verb):
        with contextlib.suppress(IllegalMove):  # Any other error is a fault.
            state.copy().apply(text)
    zone = rng.choice(state.table.zones())
    require(why_not(view, card, "hand.0", zone.id), f"`{ask}` gives no reason for a refusal.")
    require(_logged(state) == before, f"`{ask}` changed the table while it refused a move.")


def _snapshot(state: State) -> tuple[object, ...]:
    t = state.table
    return dict(t.values), len(t.agenda), t.chance, state.turn, state.move_number


def _logged(state: State) -> tuple[object, ...]:
    return _snapshot(state), len(state.witnessed(None))


def recent_scene(view: View[Any]) -> Scene:
    return draw_scene(view, max(0, len(view.events) - 40))


def everything_has_a_place(view: View[Any]) -> Scene:
    """The scene can be drawn, holds every card and offer, and reads properly."""
    scene = recent_scene(view)
    zones, accounts = {z.id: z for z in scene.zones}, {a.id for a in scene.accounts}
    require(len(zones) == len(scene.zones), "Two zones have the same name. Rename one.")
    require(
        sum(len(zone.cards) for zone in scene.zones) == len(view.game.pack),
        "The scene does not hold every card once.",
    )
    for zone in scene.zones:
        require(
            zone.owner is None or zone.owner in range(view.game.players),
            f"`{zone.id}` belongs to no seat. Index an owned zone by its seat.",
        )
        require(zone.role != "cell" or zone.cell, f"`describe` gives `{zone.id}` no cell.")
    for offer in scene.offers:
        require(
            offer.target is None or offer.target in zones or offer.target in accounts,
            f"An offer's target, `{offer.target}`, is not in the scene.",
        )
        picks = [(offer.source, c) for c in offer.moves] if isinstance(offer, PickOffer) else []
        for source, card in offer.cards if isinstance(offer, ChoiceOffer) else picks:
            require(
                source in zones and card in zones[source].cards,
                f"An offer takes {card} from `{source}`, where its seat does not see it.",
            )
    require(
        bool(scene.prompt) == (view.seat is not None and view.turn == view.seat),
        f"`{name_of(view.ask)}` has an empty question.",
    )
    for text in (scene.prompt, *(getattr(event, "text", "") for event in scene.events)):
        if re.search(r"@None|[{}]|@\d+ (?:was|is|has)\b", text):
            raise Violation(
                f"The sentence {quote(text, 80)} will not read properly. Use a past-tense verb "
                'that also suits "you", leave no braces, and use {who} only for an owned zone.'
            )
    return scene


def round_trips(state: State) -> None:
    """A record and a pickle each give the same state back."""
    record = state.record()
    restored = Record.from_json(record.to_json()).restore()
    require(
        (restored.record(), restored.turn, restored.legal_moves())
        == (record, state.turn, state.legal_moves()),
        f"The match is different when restored from its record. {_ON_THE_TABLE}",
    )
    require(
        pickle.loads(pickle.dumps(state)).view(0).to_json() == state.view(0).to_json(),
        f"The match is different when unpickled. {_ON_THE_TABLE}",
    )
