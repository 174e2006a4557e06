"""Why cards that were picked up at the table make no move."""

from typing import Any

from brelan.kernel import Attempt, Pick, View, Zone
from brelan.scene.notes import Notes


def why_not(view: View[Any], cards: str, source: str, target: str | None = None) -> str:
    """Why cards picked up from a zone, and perhaps dropped on another, make no legal move."""
    ask = view.ask
    if ask is None or not view.offers:
        return "It is not your turn." if ask else "The game is over."
    zones = {place.id: place for place in view.table.values if isinstance(place, Zone)}
    notes = Notes()
    view.game.describe(view.table, notes)
    zones |= {zone.id: zone for zone in notes.zones}
    picks = [o for o in view.offers if isinstance(o, Pick) and o.source.id == source]
    verbs = [o.verb for o in picks if o.target and o.target.id == target]
    verb = "".join([*verbs, *(o.verb for o in picks if not target)][:1])
    attempt = Attempt(verb, view.game.pack.parse(cards), (), zones.get(target or ""))
    return ask.refusal(view.table, attempt) or f"Not now. {ask.prompt(view.table)}"
