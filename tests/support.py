"""Setting up hands and positions for tests."""

import random

import brelan
from brelan.kernel import STOCK, Zone
from brelan.kernel.cards import HIDDEN
from brelan.kernel.chance import Chance
from brelan.kernel.history import History
from brelan.kernel.state import State


def dealt(*hands, then=""):
    """The deck that gives seats 0, 1… these hands when dealt singly, followed by `then`."""
    rounds = zip(*(hand.split() for hand in hands), strict=True)
    return " ".join([*(card for cards in rounds for card in cards), *then.split()])


def start(name, players=None, deck="", seed=1, **options):
    """A match on a stacked deck, so the last seat deals."""
    return brelan.load(name, players, **options).new_state(seed=seed, deck=deck)


def start_deals(name, players, decks, seed=1, **options):
    """A match in which each shuffle in turn is stacked."""
    game = brelan.load(name, players, **options)
    return State.start(game, Chance(seed, tuple(map(game.pack.parse, decks))))


def play(state, moves):
    """Make moves written with semicolons between them."""
    for move in moves.split(";"):
        state.apply(move.strip())
    return state


def legal(state, verb=""):
    """The legal moves as a set of texts, perhaps only those of one verb."""
    return {str(move) for move in state.legal_moves() if move.startswith(verb)}


def at(state, place):
    """What a place really holds; a zone's cards are given as text."""
    value = state.table[place]
    return state.game.pack.text(value) if isinstance(place, Zone) else value


def sees(state, seat, zone):
    """A zone as a seat or a spectator sees it, `??` for each card face down."""
    codes = state.game.pack.codes
    return " ".join("??" if c == HIDDEN else codes[c] for c in state.view(seat).table[zone])


def position(state, places, *steps):
    """A state with some places set by hand, going on from `steps` if any are given.

    Zones are given as text. Their cards come from wherever they lay, and the cards they held go
    under the stock. The position has no earlier events.
    """
    table, pack = state.table.copy(), state.game.pack
    wanted = {p: pack.parse(cards) for p, cards in places.items() if isinstance(p, Zone)}
    for zone in wanted:
        table.move_all(zone, STOCK, under=True) if zone is not STOCK else None
    for card in b"".join(wanted.values()):
        zones = [STOCK, *(z for z in table.values if isinstance(z, Zone))]
        source = next(zone for zone in zones if card in table[zone])
        table.values[source] = table[source].replace(bytes([card]), b"", 1)
    table.values |= places
    table.values |= {z: cards if z.ordered else bytes(sorted(cards)) for z, cards in wanted.items()}
    table.agenda += reversed(steps or (state.ask,))
    return State(table, History(), None, 0)


def play_out(state, level="random", seed=0, most=200_000):
    """Let bots finish a match."""
    bots = [brelan.bot(level, state.game, seed + seat) for seat in range(state.game.players)]
    rng = random.Random(seed)
    while not state.is_over:
        assert state.move_number < most, "the match does not end"
        if level == "random":
            state.apply(rng.choice(state.legal_moves()))
        else:
            state.apply(bots[state.turn].choose(state.view(state.turn)))
    return state


def steady_move(state, seed=0):
    return str(brelan.bot("steady", state.game, seed).choose(state.view(state.turn)))


def edge_over_random(name, players=None, matches=40, **options):
    """The mean lead of `steady` seats over `random` ones, sides rotated over the same deals."""
    game, lead = brelan.load(name, players, **options), 0
    for match in range(matches):
        ours = game.partners(match % game.sides)
        bots = [
            brelan.bot("steady" if seat in ours else "random", game, match)
            for seat in range(game.players)
        ]
        state = game.new_state(seed=match // game.sides)
        while not state.is_over:
            state.apply(bots[state.turn].choose(state.view(state.turn)))
        results = state.results()
        others = [result for seat, result in enumerate(results) if seat not in ours]
        lead += results[ours[0]] - sum(others) / len(others)
    return lead / matches
