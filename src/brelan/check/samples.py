"""Determinization: a sample must fit what its seat has seen, and the moves made so far."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Any, TypeAlias

from brelan.check.faults import Violation, require
from brelan.check.invariants import conserved, recent_scene
from brelan.check.playouts import Playout, hidden_from
from brelan.kernel import Cards, Move, Var, View, Zone, listing, typed_moves
from brelan.kernel.cards import HIDDEN
from brelan.kernel.events import DealBegan, Event, Gathered, Moved, Shown, Shuffled
from brelan.kernel.knowledge import Knowledge
from brelan.kernel.places import eye
from brelan.kernel.state import State
from brelan.scene.drawing import Scene

_MOST_HOLDINGS = 100
_BY_THE_METHODS = "Move cards only by the table's methods, and keep no state elsewhere."

Holding: TypeAlias = tuple[Cards, ...]
"""The cards in each of a player's private zones."""


def sample_fits(state: State, view: View[Any], scene: Scene, seed: int) -> None:
    """A sample looks the same to its seat, and what the seat claims to know is true."""
    sample = view.sample(seed)
    conserved(sample)
    again = sample.view(view.seat)
    require(
        (again.table.values, sample.turn) == (view.table.values, state.turn)
        and recent_scene(again) == scene,
        f"A sample looks different to seat {view.seat}, for whom it was made. A question must "
        "not be skipped or changed by hidden cards.",
    )
    known = Knowledge(view.game.pack.cards, view.table.values, view.events)
    for zone, slots in known.zones.items():
        truth, faces = state.table[zone], Counter(known.faces[slot] for slot in slots)
        unknown = faces.pop(HIDDEN, 0)
        require(
            len(slots) == len(truth) and faces <= Counter(truth),
            f"The events do not match the cards in `{zone.id}`. {_BY_THE_METHODS}",
        )
        if unknown == len(slots) > 0:
            held = frozenset(truth).intersection(*(known.barred[slot] for slot in slots))
            require(
                not held,
                f"`t.lacks` was told that `{zone.id}` lacks {view.table.signs(sorted(held))}, "
                "which it holds. Declare only what the rules prove.",
            )


def samples_vary(view: View[Any], seed: int) -> None:
    tables = [view.sample(n, events=False).table for n in range(12)]
    require(
        len({table.chance.seed for table in tables} - {seed}) == len(tables),
        "Samples share a seed with each other or with the match.",
    )
    if Knowledge(view.game.pack.cards, view.table.values, view.events).faces.count(HIDDEN) > 20:
        unseen = view.out_of_sight()
        require(
            len(unseen) < 2 or len({frozenset(table.values.items()) for table in tables}) > 6,
            "Samples hardly vary, though many cards are unseen. Check each `t.lacks`.",
        )


def sample_allows_the_play(playout: Playout, seat: int | None, sample: State) -> None:
    """Put the sample's cards back into the deal's earlier positions: each move must be legal."""
    t = sample.table
    for player in range(t.game.players):
        hidden = hidden_from(seat, t, set(t.zones()))
        zones = [z for z in t.zones() if z in hidden and t.audience(z) & eye(player)]
        if not zones:
            continue
        holdings = {tuple(t[zone] for zone in zones)}
        for n in range(sample.move_number, 0, -1):
            for event in reversed(playout.events[n]):
                holdings = _undo(event, zones, holdings, seat)
            if not 0 < len(holdings) <= _MOST_HOLDINGS:
                break
            before, move = playout.positions[n - 1], playout.moves[n - 1]
            if before.turn != player:
                continue
            if not any(_allows(before, zones, each, move) for each in holdings):
                if not _is_public(playout, n, seat):
                    continue
                who = "a spectator" if seat is None else f"seat {seat}"
                cards = listing(t.signs(t[zone]) for zone in zones if t[zone])
                raise Violation(
                    f"A sample for {who} gives seat {player} {cards}, with which move {n}, "
                    f"`{move}`, would not have been legal. When a move shows that a hand holds "
                    "none of some cards, say so with `t.lacks(zone, cards)`."
                )


def _undo(
    event: Event, zones: list[Zone], holdings: set[Holding], seat: int | None
) -> set[Holding]:
    """What the zones may have held before an event. Empty once the seat cannot tell."""
    if isinstance(event, DealBegan | Gathered | Shuffled) or len(holdings) > _MOST_HOLDINGS:
        return set()
    if not isinstance(event, Moved):
        return holdings
    seen = event.audience & eye(seat)
    if event.target in zones:
        at = zones.index(event.target)
        holdings = {
            (*each[:at], cards, *each[at + 1 :])
            for each in holdings
            for cards in _without(each[at], event, bool(seen))
        }
    if event.source in zones:
        if not seen:
            return set()
        at = zones.index(event.source)
        holdings = {(*each[:at], each[at] + event.cards, *each[at + 1 :]) for each in holdings}
    return holdings


def _without(cards: Cards, arrival: Moved, seen: bool) -> Iterator[Cards]:
    """Each way of taking back the cards that arrived."""
    if seen:
        for card in arrival.cards:
            below, found, above = cards.rpartition(bytes([card]))
            if not found:
                return
            cards = below + above
        yield cards
    elif len(arrival.cards) <= 2:  # Beyond that the ways are too many to rule anything out.
        yield from map(bytes, combinations(cards, len(cards) - len(arrival.cards)))


def _is_public(playout: Playout, n: int, seat: int | None) -> bool:
    """Whether a seat can tell which move was made: it sealed nothing and named no unseen card."""
    before, after = (playout.positions[at].table for at in (n - 1, n))
    for place in hidden_from(seat, after, set(after.values)):
        if isinstance(place, Var) and after[place] != before[place]:
            return False
    move = playout.moves[n - 1]
    return (card := move.card if isinstance(move, Move) else HIDDEN) == HIDDEN or any(
        isinstance(event, Moved | Shown) and event.audience & eye(seat) and card in event.cards
        for event in playout.events[n]
    )


def _allows(before: State, zones: list[Zone], holding: Holding, move: str) -> bool:
    table = before.table.copy()
    for zone, cards in zip(zones, holding, strict=True):
        table.values[zone] = cards if zone.ordered else bytes(sorted(cards))
    ask: Any = before.ask
    legal = ask.moves(table) or ()
    if move in legal:
        return True
    # The same move may be spelt otherwise with this hand, or be accepted without being listed.
    if isinstance(move, Move) and move.value is not None and _meaning(move) in map(_meaning, legal):
        return True
    offers = ask.offers(table) or ()
    return bool(typed_moves.read(move, offers, table.game.pack) or ask.interpret(table, move))


def _meaning(move: Move) -> tuple[object, ...]:
    return move.verb, move.card, move.amount, move.value
