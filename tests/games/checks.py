"""What must hold in every game. Each check raises AssertionError where it does not."""

import contextlib
import itertools
import pickle
import random
import re
from collections import Counter
from functools import partial

import msgspec
import pytest

import brelan
from brelan.games import catalogue
from brelan.kernel import Account, Zone
from brelan.kernel.cards import HIDDEN
from brelan.kernel.chance import Chance
from brelan.kernel.events import Clue, Moved, Shown
from brelan.kernel.knowledge import Knowledge
from brelan.kernel.offers import moves_of
from brelan.kernel.state import State
from brelan.scene.drawing import draw_scene
from brelan.scene.refusals import why_not

_FIXED = ("deals", "max_deals")  # The suite sets the length of a match itself.


def _values(spec):
    if spec.kind == "switch":
        return [spec.default, not spec.default]
    values = [spec.default, *spec.choices]
    if spec.kind == "whole":
        usual = spec.default if isinstance(spec.default, int) else 4
        values += [max(spec.least, usual // 8), min(spec.most, usual * 2 + 1)]
    return list(dict.fromkeys(values))


def tables(game_id):
    """Games at the smallest and the largest table, in which every pair of option values meets."""
    entry, rng = catalogue.entry(game_id), random.Random(game_id)
    axes = {"players": list(dict.fromkeys((entry.players[0], entry.players[-1])))}
    axes |= {spec.name: _values(spec) for spec in entry.options if spec.name not in _FIXED}

    def pairs(row):
        return set(itertools.combinations(row.items(), 2))

    games = [brelan.load(game_id, players, deals=2) for players in axes["players"]]
    rows = [{name: rng.choice(values) for name, values in axes.items()} for _ in range(300)]
    rows = [(row, pairs(row)) for row in rows]
    unmet = set().union(*(met for _, met in rows))
    while rows and unmet:
        row, met = best = max(rows, key=lambda each: len(each[1] & unmet))
        if not met & unmet:
            break
        rows.remove(best)
        with contextlib.suppress(brelan.BrelanError):  # Some options do not go together.
            games.append(brelan.load(game_id, deals=2, **row))
            unmet -= met
    return games


def conserved(state):
    game, values = state.game, state.table.values
    cards = b"".join(value for place, value in values.items() if isinstance(place, Zone))
    assert bytes(sorted(cards)) == game.pack.cards
    accounts = {place: value for place, value in values.items() if isinstance(place, Account)}
    assert sum(accounts.values()) == game.players * game.stack
    assert all(chips >= 0 for a, chips in accounts.items() if a.role in ("stake", "pot"))
    if state.is_over:
        assert not any(chips for a, chips in accounts.items() if a.role in ("stake", "pot"))


def moves_are_sound(state, rng):
    """The moves are distinct, are those the seat's own view offers, and round-trip as text."""
    legal, view = state.legal_moves(), state.view(state.turn)
    assert len(set(legal)) == len(legal) > 0
    assert moves_of(view.offers, state.game.pack, state.game.counts == "chips") == tuple(legal)
    move = rng.choice(legal)
    before, by_move, by_text = _snapshot(state), state.copy(), state.copy()
    by_move.apply(move)
    by_text.apply(f" {str(move).swapcase()} ")
    assert _snapshot(by_move) == _snapshot(by_text)
    assert _snapshot(state) == before, "a copy is not independent"
    card = state.game.pack.codes[rng.choice(state.game.pack.cards)]
    for text in ("", "xyzzy", f"{move.verb} ZZ", f"{move.verb} -1", f"{move} {card} {card} 7"):
        with pytest.raises(brelan.IllegalMove, match="Legal moves: "):
            state.apply(text)
    for text in (f"{move.verb} {card}", move.verb):
        with contextlib.suppress(brelan.IllegalMove):  # Any other error is a fault.
            state.copy().apply(text)
    assert why_not(view, card, "hand.0", rng.choice(draw_scene(view, len(view.events)).zones).id)
    assert _snapshot(state) == before, "a refused move changed something"


def _snapshot(state):
    table = state.table
    events = len(state.view(None).events)
    return (
        dict(table.values),
        len(table.agenda),
        table.chance,
        state.turn,
        state.move_number,
        events,
    )


def everything_has_a_place(view):
    scene = draw_scene(view, max(0, len(view.events) - 40))
    zones, accounts = {z.id: z for z in scene.zones}, {a.id for a in scene.accounts}
    assert len(zones) == len(scene.zones), "two zones share an id"
    assert sum(len(zone.cards) for zone in scene.zones) == len(view.game.pack)
    for zone in scene.zones:
        assert zone.owner is None or zone.owner in range(view.game.players)
        assert zone.role != "cell" or zone.cell, f"{zone.id} has no cell"
    for offer in scene.offers:
        assert offer.target is None or offer.target in zones or offer.target in accounts
        picks = [(offer.source, card) for card in offer.moves] if hasattr(offer, "moves") else []
        for zone, card in (*picks, *getattr(offer, "cards", ())):
            assert card in zones[zone].cards
    assert bool(scene.prompt) == (view.seat is not None and view.turn == view.seat)
    words = [scene.prompt, *(getattr(event, "text", "") for event in scene.events)]
    assert not re.search(r"@None|[{}]|@\d+ (?:was|is|has)\b", " ".join(words))


def sample_fits(state, seat, seed):
    """A sample looks the same to its seat, and what the seat claims to know is true."""
    view = state.view(seat)
    sample = view.sample(seed)
    conserved(sample)
    again, since = sample.view(seat), max(0, len(view.events) - 10)
    assert draw_scene(again, since) == draw_scene(view, since)
    assert again.table.values == view.table.values
    assert sample.turn == state.turn
    known = Knowledge(view.game.pack.cards, view.table.values, view.events)
    for zone, slots in known.zones.items():
        truth = state.table[zone]
        assert len(slots) == len(truth)
        assert not Counter(known.faces[s] for s in slots if known.faces[s] != HIDDEN) - Counter(
            truth
        )
        unknown = [known.barred[s] for s in slots if known.faces[s] == HIDDEN]
        if len(unknown) == len(slots) > 0:
            assert frozenset.intersection(*unknown).isdisjoint(truth)
    return sample


def round_trips(state):
    record = state.record()
    restored = brelan.Record.from_json(record.to_json()).restore()
    assert restored.record() == record
    assert (restored.turn, restored.legal_moves()) == (state.turn, state.legal_moves())
    assert pickle.loads(pickle.dumps(state)).view(0).to_json() == state.view(0).to_json()


def keeps_secrets(game, rng, most_moves=120):
    """Play one deal twice, two cards swapped. Returns how many views were compared.

    A seat's views must match to the byte, until the rules show it a card or declare a clue.
    """
    deck = bytearray(rng.sample(game.pack.cards, len(game.pack)))
    states = [State.start(game, Chance(1, (bytes(deck),)))]
    one = rng.randrange(rng.choice([len(deck), min(len(deck), 6 * game.players)]))
    other = rng.choice([n for n, card in enumerate(deck) if card != deck[one]])
    deck[one], deck[other] = deck[other], deck[one]
    states.append(State.start(game, Chance(1, (bytes(deck),))))
    seats = rng.sample(range(game.players), min(game.players, 2))
    watching, compared = dict.fromkeys([*seats, None], 0), 0
    for _ in range(most_moves):
        for seat, since in list(watching.items()):
            a, b = (state.view(seat) for state in states)
            pairs = itertools.zip_longest(*(map(_plain, v.events[since:]) for v in (a, b)))
            if parting := next((pair for pair in pairs if pair[0] != pair[1]), None):
                assert any(map(_is_declared, parting)), f"{parting} tells seat {seat} too much"
                del watching[seat]
                continue
            assert _sent(a, since) == _sent(b, since)
            assert a.table.values == b.table.values
            assert a.table.agenda == b.table.agenda, "a step holds a secret"
            watching[seat], compared = len(a.events), compared + 1
        shared = [move for move in states[0].legal_moves() if move in states[1].legal_moves()]
        if not shared or not watching or states[0].table.deals_played:
            break
        move = rng.choice([move for move in shared if move != "resign"] or shared)
        for state in states:
            state.apply(move)
    return compared


def _sent(view, since):
    refusals = [why_not(view, code, "") for code in list(view.hand)[:2]]
    return msgspec.json.encode(draw_scene(view, since)), refusals


def _plain(event):
    if isinstance(event, Clue) and isinstance(event.test, partial):
        return Clue(event.zone, event.lacks, (event.test.func, event.test.args))
    return event


def _is_declared(event):
    return isinstance(event, Shown | Clue) or (
        isinstance(event, Moved) and HIDDEN not in event.cards
    )
