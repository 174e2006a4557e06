"""Setting up melds and endings for the Bezique family's tests. Seat 0 is the player watched."""

import pytest

import brelan
from brelan.games.bezique.parts.play import Declare, PlayCard
from brelan.kernel import HAND, SCORE, STOCK
from brelan.kernel.cards import HEARTS
from brelan.mechanics.dealing import TURN_UP
from brelan.mechanics.tricks import TRICK, TRUMPS, WON
from brelan.scene import wire_events as wire
from tests.support import at, play, position, start

MELD_VERBS = {"play", "declare", "pass"}


def packets(first, second, sizes, then=""):
    """The deck that gives seats 0 and 1 these hands when dealt in packets."""
    hands, deck = [first.split(), second.split()], []
    for size in sizes:
        for hand in hands:
            deck += [hand.pop(0) for _ in range(size)]
    assert hands == [[], []]
    return " ".join([*deck, then])


def melding(name, script="", trumps=HEARTS, **options):
    """Run `go_on` from an empty hand."""
    state = start(name, **options)
    turned = {TURN_UP: "9D"} if at(state, TURN_UP) else {}
    places = {HAND[0]: "", HAND[1]: "9S", TRUMPS: trumps, **turned}
    return go_on(position(state, places, Declare(0)), script)


def go_on(state, script):
    """Follow a script in which seat 0 wins every trick, ending as it is asked to declare.

    `+QS JD` draws cards; `QS JD = 40` declares for so many; `no QS JD` must be refused; anything
    else is a move.
    """
    for step in filter(None, map(str.strip, script.split(";"))):
        if step.startswith("+"):
            state = position(state, {HAND[0]: f"{at(state, HAND[0])} {step[1:]}"}, Declare(0))
        elif step.startswith("play"):
            state = play(position(state, {TRICK: ""}, PlayCard(0, ())), step)
        elif step.startswith("no "):
            with pytest.raises(brelan.IllegalMove, match="not a meld you can declare now"):
                _won(state).apply(f"declare {step[3:]}")
        elif "=" in step:
            (cards, points), before = step.split("="), at(state, SCORE[0])
            state = play(_won(state), f"declare {cards}")
            assert at(state, SCORE[0]) - before == int(points), step
        else:
            state = play(_won(state), step)
    return _won(state)


def _won(state):
    return position(state, {TRICK: ""}, Declare(0), PlayCard(0, ()))


def last_tricks(state, first, second, places=()):
    """The stock is gone, seat 0 is to lead, and every other card is in its tricks."""
    state = position(state, {TURN_UP: "", HAND[0]: first, HAND[1]: second, **dict(places)})
    table = state.table
    table.move_all(STOCK, WON[0])
    return position(state, {}, PlayCard(0, ()))


def settled(name, first, second, brisques=0, **options):
    """A deal that ends with these scores; seat 0 takes the last trick, and seat 1 has brisques."""
    state = start(name, **options)
    theirs = " ".join(([rank + suit for rank in "AT" for suit in "CDHS"] * 4)[:brisques])
    scores = {SCORE[0]: first - state.game.last_trick, SCORE[1]: second, WON[1]: theirs}
    return play(last_tricks(state, "8C", "7C", scores), "play 8C; play 7C")


def account(state, seat):
    """The lines of the last deal's account for one seat."""
    ends = [e for e in wire.to_wire(state.game, state.view(seat).events) if isinstance(e, wire.End)]
    return [(why, amount) for side, why, amount in ends[-1].account if side == seat]


def samples(state, seat, zone, number=30):
    """What a zone holds in some of a seat's samples."""
    view = state.view(seat)
    return [at(view.sample(seed, events=False), zone).split() for seed in range(number)]
