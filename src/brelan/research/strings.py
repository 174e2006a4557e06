"""Observation and information-state strings."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import astuple, replace

from brelan.kernel import Account, Game, Pack, Table, Zone
from brelan.kernel.cards import HIDDEN
from brelan.kernel.events import Event, Moved
from brelan.kernel.places import Sealed
from brelan.research.encoders import flatten
from brelan.scene import wire_events as wire


def table_text(t: Table, turn: int | None) -> str:
    """A line for each place in use. Give it a view's table, unless it should show everything."""
    lines = []
    for place, value in t.values.items():
        if isinstance(place, Zone):
            if value:
                lines.append(f"{place.id}: {_cards(value, t.game.pack)}")
        elif value is Sealed:
            lines.append(f"{place.id} = ?")
        elif value != place.default:
            unit = " chips" if isinstance(place, Account) else ""
            lines.append(f"{place.id} = {' '.join(map(str, flatten(value)))}{unit}")
    stage = "over" if turn is None else f"@{turn} to move"
    return "\n".join([f"deal {t.deal_number}, dealer @{t.dealer}, {stage}", *sorted(lines)])


def _cards(cards: Sequence[int], pack: Pack) -> str:
    if not isinstance(cards, bytes) or cards[0] == HIDDEN:
        return f"{len(cards)} unseen"
    return pack.text(cards)


def events_text(game: Game[Any], events: Iterable[Event]) -> str:
    """A line for each event, however the events are split between calls."""
    plain = [_sorted_if_held(event) if isinstance(event, Moved) else event for event in events]
    return "".join(f"{' '.join(_words(event))}\n" for event in wire.to_wire(game, plain))


def _sorted_if_held(event: Moved) -> Moved:
    """Sort the cards that enter a hand together, so that their order splits no information set."""
    if event.target.ordered or len(event.cards) == 1:
        return event
    return replace(event, cards=bytes(sorted(event.cards)))


def _words(event: wire.WireEvent) -> Iterator[str]:
    match event:
        case wire.Act(seat, move):
            yield f"@{seat} acts" if move is None else f"@{seat} acts: {move}"
        case wire.Move(source, target, cards, under, text):
            yield from (source, "under" if under else "to", f"{target}:")
            yield " ".join(filter(None, cards)) or f"{len(cards)} unseen"
            if text:
                yield f"({text})"
        case wire.Say(text):
            yield text
        case wire.End(deal, totals):  # Its other fields repeat earlier events.
            yield f"end {deal}: {' '.join(map(str, totals))}"
        case _:
            yield type(event).__name__.lower()
            yield from (str(leaf) for leaf in flatten(astuple(event)) if leaf != "")
