"""Non-interference: what a seat is offered, asked or told must not depend on hidden cards."""

import itertools
import random
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, cast

import msgspec

from brelan.check.faults import Violation, name_of, require
from brelan.check.playouts import Playout, hidden_from
from brelan.check.twins import Swap, Twins
from brelan.kernel import Ask, Game, Table, Var, View, Zone, listing
from brelan.kernel.cards import HIDDEN
from brelan.kernel.chance import Chance
from brelan.kernel.errors import quote
from brelan.kernel.events import Clue, Event, Moved, Said, Shown
from brelan.kernel.history import History
from brelan.kernel.offers import moves_of
from brelan.kernel.places import Place
from brelan.kernel.state import State
from brelan.scene.drawing import draw_scene
from brelan.scene.refusals import why_not

_DECLARE = (
    "Show the cards with `t.reveal`, declare what everyone can now tell with `t.lacks`, or "
    "leave them unread."
)


def suspect_reads(playout: Playout) -> set[Place]:
    """The places that the current question reads, and its seat cannot see."""
    state, t = playout.state, playout.table
    if state.ask is None:
        return set()
    if hidden_from(state.turn, t, playout.reads[-1]):
        state.ask.offers(t)
    state.ask.prompt(t)
    return t.reads(state.turn)


def question_is_blind(state: State, read: set[Place], rng: random.Random, tries: int) -> None:
    """The offers and the prompt are the same in the seat's view, and whatever is hidden."""
    ask, t = state.ask, state.table
    if ask is None:
        return
    places = listing(sorted(f"`{place.id}`" for place in read)) or "something"
    others = itertools.chain([t.seen_by(ask.seat)], _redeals(t, ask.seat, rng))
    true = _question(ask, t)
    for other in itertools.islice(others, tries + 1):
        for part, value in _question(ask, other).items():
            require(
                value == true[part],
                f"`{name_of(ask)}.{part}` reads {places}, which seat {ask.seat} cannot see, and "
                "changes with it. Read only what the seat sees; a hidden zone may be "
                "counted with `len`.",
            )


def _question(ask: Ask, t: Table[Any]) -> dict[str, object]:
    found: dict[str, object] = {}
    for part, read in (("offers", _offered), ("prompt", type(ask).prompt)):
        try:
            found[part] = read(ask, t)
        except Exception as error:  # A face-down card is no card, so reading one often fails.
            found[part] = type(error)
    return found


def _offered(ask: Ask, t: Table[Any]) -> object:
    offers, shown = ask.offers(t) or (), ("label", "hint", "target", "batch")
    captions = [getattr(offer, name, None) for offer in offers for name in shown]
    return moves_of(offers, t.game.pack, for_chips=True), captions


def _redeals(t: Table[Any], seat: int, rng: random.Random) -> Iterator[Table[Any]]:
    """The table with every card and variable that is hidden from the seat drawn afresh."""
    hidden = sorted(hidden_from(seat, t, set(t.values)), key=lambda place: place.id)
    cards = [card for place in hidden if isinstance(place, Zone) for card in t[place]]
    while True:
        other, faces = t.copy(), iter(rng.sample(cards, len(cards)))
        for place in hidden:
            if isinstance(place, Zone):
                dealt = list(itertools.islice(faces, len(t[place])))
                other.values[place] = bytes(dealt if place.ordered else sorted(dealt))
            elif isinstance(place, Var):
                other[place] = rng.choice(place.among)
        yield other


def replay_is_blind(
    playout: Playout, position: int, seat: int | None, rng: random.Random, tries: int
) -> Iterator[int]:
    """The move that led to a position looks the same to a seat in `tries` twins.

    It yields each position before comparing it, so that a violation can be placed.
    """
    twins, replays = Twins(playout, position, seat), 0
    before, move = playout.positions[position - 1], "".join(playout.moves[position - 1 : position])
    true = _stepped(before.table.copy(), before.ask, move) if position else None
    for _ in range(tries if twins.unseen else 0):
        if not (swap := twins.swap(rng)):
            continue
        if true and (table := twins.shortcut(swap)):
            twin = _stepped(table, before.ask, move)
            # Only a replay proves a leak: the earlier play may have ruled this twin out.
            if twin is None or replays > 3 or not _leaks(true, twin, seat):
                continue
            replays += 1
        yield from _compare_replay(playout, twins, swap, seat)


def _stepped(table: Table[Any], ask: Ask | None, move: str) -> State | None:
    table.agenda += [ask] if ask else []
    try:
        state = State(table, History(), None, 0)
        state.apply(str(move))
    except Exception:  # The position may be one that no play could reach.
        return None
    return state


def _leaks(true: State, twin: State, seat: int | None) -> bool:
    try:
        _look_alike(true.view(seat), twin.view(seat), 0)
    except Violation:
        return True
    return False


def _compare_replay(playout: Playout, twins: Twins, swap: Swap, seat: int | None) -> Iterator[int]:
    since = None
    for twin in twins.replay(swap):
        yield (n := twin.move_number)
        if since is None:
            since = len(playout.positions[n - 1].witnessed(seat)) if n else 0
        view = playout.positions[n].view(seat)
        if not _look_alike(view, twin.view(seat), since):
            return
        since = len(view.events)


def _look_alike(one: View[Any], other: View[Any], since: int) -> bool:
    """False if the rules openly showed a card or gave a clue. Any other difference is a leak."""
    who = "a spectator" if one.seat is None else f"seat {one.seat}"
    pairs = itertools.zip_longest(*(map(comparable, view.events[since:]) for view in (one, other)))
    if parting := next((pair for pair in pairs if pair[0] != pair[1]), None):
        if any(map(_is_declared, parting)):
            return False
        event = parting[0] or parting[1]
        told = quote(event.text, 80) if isinstance(event, Said) else f"`{type(event).__name__}`"
        raise Violation(f"The event {told} depends on cards that {who} cannot see. {_DECLARE}")
    asked = [f"{name_of(v.ask)} for seat {v.turn}" if v.ask else "nothing" for v in (one, other)]
    if asked[0] != asked[1]:
        raise Violation(
            f"The next question is {asked[0]}, but with other hidden cards it is {asked[1]}, and "
            "being asked is public. Ask every time, even if the only move is to pass; or declare "
            "what a skip shows with `t.lacks`."
        )
    for steps in itertools.zip_longest(one.table.agenda[::-1], other.table.agenda[::-1]):
        if steps[0] != steps[1]:
            raise Violation(
                f"The step `{name_of(steps[0] or steps[1])}` depends on cards that {who} cannot "
                "see, and steps are in every view. Keep secrets in a hidden zone or variable."
            )
    if one.table.values != other.table.values:
        places = {*one.table.values, *other.table.values}
        ids = (p.id for p in places if one.table.values.get(p) != other.table.values.get(p))
        raise Violation(f"`{min(ids)}` depends on cards that {who} cannot see. {_DECLARE}")
    return True


def comparable(event: Event) -> object:
    """An event in a form that `==` can compare: it cannot compare two partial functions."""
    if isinstance(event, Clue) and isinstance(event.test, partial):
        return Clue(event.zone, event.lacks, cast(Any, (event.test.func, event.test.args)))
    return event


def _is_declared(event: object) -> bool:
    return isinstance(event, Shown | Clue) or (
        isinstance(event, Moved) and HIDDEN not in event.cards
    )


def sent_is_blind(
    game: Game[Any], seed: int, deck: Sequence[int], rng: random.Random, moves: list[str]
) -> int:
    """Play a stacked deal twice, two cards swapped, into `moves`. Counts the views compared.

    A seat is sent the same bytes, until the rules show it a card or declare a clue.
    """
    swapped = list(deck)
    one = rng.randrange(rng.choice([len(deck), min(len(deck), 6 * game.players)]))
    other = rng.choice([n for n, card in enumerate(deck) if card != deck[one]] or [one])
    swapped[one], swapped[other] = deck[other], deck[one]
    states = [State.start(game, Chance(seed, (bytes(cards),))) for cards in (deck, swapped)]
    seats = rng.sample(range(game.players), min(game.players, 2))
    watching, compared = dict.fromkeys([*seats, None], 0), 0
    while len(moves) < 120:
        for seat, since in list(watching.items()):
            a, b = (state.view(seat) for state in states)
            if not _look_alike(a, b, since):
                del watching[seat]
                continue
            require(
                _sent(a, since) == _sent(b, since),
                f"What is sent to seat {seat} depends on cards that it cannot see. `describe`, "
                "`prompt` and `refusal` must read only the table that they are given.",
            )
            watching[seat], compared = len(a.events), compared + 1
        shared = [move for move in states[0].legal_moves() if move in states[1].legal_moves()]
        if not shared or not watching or states[0].table.deals_played:
            break
        moves.append(rng.choice([move for move in shared if move != "resign"] or shared))
        for state in states:
            state.apply(moves[-1])
    return compared


def _sent(view: View[Any], since: int) -> tuple[bytes, list[str]]:
    refusals = [why_not(view, code, "") for code in view.hand[:2]]
    return msgspec.json.encode(draw_scene(view, since)), refusals
