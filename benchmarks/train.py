"""Teach the playouts their habits, and write them to `brelan/bots/habits/`.

    python benchmarks/practise.py whist|bridge|misere|blackout [THOUSANDS OF DEALS]

A habit first learns to choose as steady does. Then it plays itself: at a choice, each card is
played out in the true deal, and its rating is moved towards what it came to. The contracts are
those that steady reaches, with some cards swapped so that no deal comes up twice.
"""

import random
import sys
import time
from pathlib import Path

import numpy as np
from numba import njit

import brelan
from brelan.analysis.simulate.bits import bits_set, lowest_bit
from brelan.bots.expert import expert_for
from brelan.bots.tricks import network as habits
from brelan.bots.tricks.network.features import OF_CARD, OF_DEAL, OF_SUIT, SIGHT, VALUES, look
from brelan.bots.tricks.network.playing import (
    ANY_SUIT,
    CARD,
    OUTPUT,
    OWN_SUIT,
    SHARED,
    place_of,
    play_on,
    rate,
)
from brelan.bots.tricks.network.position import NONE, POSITION, lay
from brelan.bots.tricks.network.rows import WIDTH
from brelan.bots.tricks.steady.boston import danger
from brelan.kernel import HAND
from brelan.mechanics.bidding import MAKER

MOST, EXACT, FEWEST = range(3)
FIRST_SEED = 1_000_000  # Far from those of the strength table.
LESSONS, STEADYS_EDGE = 200, 0.2  # Deals that steady plays through, and what its card is worth.
PACE, CARE, WANDER, TRIED = 0.03, 0.08, 0.04, 0.4
SELDOM = 4  # A row that was learnt from less often is not kept.


def blackout(rng):
    players = rng.choice((3, 4, 4, 4, 4, 5, 6, 7))
    largest = brelan.load("blackout", players).series[-1]
    size = max(rng.randint(2, largest), rng.randint(2, largest))
    return brelan.load("blackout", players, pattern="down", max_cards=size, hook=rng.random() < 0.5)


def one_of(*games):
    games = [brelan.load(name, **options) for name, options in games]
    return lambda rng: rng.choice(games)


# The games, what is played for, how many contracts, and how many thousands of deals.
HABITS = {
    "whist": (
        one_of(
            *[("bid-whist", {})] * 3,
            ("bid-whist", {"style": "classic"}),
            *[("boston", {})] * 2,
            ("boston-de-fontainebleau", {"partners": True, "no_trump": True}),
        ),
        MOST,
        6000,
        700,
    ),
    "bridge": (
        one_of(*[("contract-bridge", {})] * 2, ("auction-bridge", {}), ("bridge-whist", {})),
        MOST,
        6000,
        900,
    ),
    "misere": (one_of(("boston-de-fontainebleau", {})), FEWEST, 6000, 300),
    "blackout": (blackout, EXACT, 30_000, 1500),
}


def bid_to_lose(view, rng):
    """Steady seldom bids a misere, so any low hand is made to."""
    hand = view.table[HAND[view.seat]]
    bids = [m for m in view.legal_moves() if m.verb == "bid" and m.value.exact]
    bids = [m for m in bids if danger(hand, m.value.number) < 7 + 2 * m.value.little]
    return rng.choice(bids) if bids and view.table[MAKER] is None else "pass"


def contracts(name, count):
    """Positions before the opening lead; and for the first few, the cards that steady plays."""
    rng, starts, lines = random.Random(0), [], []
    while len(starts) < count:
        game = HABITS[name][0](rng)
        state = game.new_state(FIRST_SEED + rng.getrandbits(30))
        steady = brelan.bot("steady", game, 0)
        while (verb := state.legal_moves()[0].verb) != "play":
            forced = name == "misere" and verb == "pass"
            view = state.view(state.turn)
            state.apply(bid_to_lose(view, rng) if forced else steady.choose(view))
        expert = expert_for(game)(state.view(state.turn), rng, 1)
        if expert.network(state.table) != name or (
            name == "misere" and expert.maker(state.table) is None and rng.random() < 0.8
        ):
            continue
        rehearsal, deals, line = expert.rehearse(state.table), state.table.deals_played, b""
        starts.append(rehearsal.at[0].copy())
        if len(lines) < LESSONS:
            while not state.is_over and state.table.deals_played == deals:
                state.apply(move := steady.choose(state.view(state.turn)))
                line += bytes((move.card,))
            lines.append(rehearsal.numbers(line))
    return np.array(starts, POSITION), lines


@njit(fastmath=True)
def nudge(pupil, row, slope, size, pace):
    """Adagrad: the more a row has moved, the less it moves."""
    weights, moved, visits = pupil
    moved[row] += size
    visits[row] += 1
    step = np.float32(pace / np.sqrt(moved[row]))
    for unit in range(WIDTH):
        weights[row, unit] += step * slope[unit]


@njit(fastmath=True)
def learn(pupil, s, sums, worths, pace):
    """Move the gaps between the ratings towards those in `worths`, caring most for the best."""
    count = s.count
    care = np.exp((s.ratings[:count] - s.ratings[:count].max()) / CARE) + 0.05
    care /= care.sum()
    errors = worths[:count] - s.ratings[:count]
    errors = care * (errors - (care * errors).sum())
    slope, shared, output = np.zeros((3, WIDTH), np.float32)
    for n in range(count):
        for unit in range(WIDTH):
            slope[unit] = errors[n] * pupil[0][OUTPUT, unit] * (sums[n, unit] > 0)
            shared[unit] += slope[unit]
            output[unit] += errors[n] * max(sums[n, unit], 0)
        size = (slope * slope).mean()
        for sign in range(OF_SUIT):
            nudge(
                pupil, (OWN_SUIT + sign) * VALUES + s.suit[s.cards[n] >> 4, sign], slope, size, pace
            )
        for sign in range(OF_CARD):
            nudge(pupil, (CARD + sign) * VALUES + s.card[n, sign], slope, size, pace)
    size = (shared * shared).mean()
    for sign in range(OF_DEAL):
        nudge(pupil, sign * VALUES + s.deal[sign], shared, size, pace)
    for suit in range(4):
        for sign in range(OF_SUIT):
            nudge(pupil, (ANY_SUIT + sign) * VALUES + s.suit[suit, sign], shared, size, pace / 2)
    nudge(pupil, OUTPUT, output, (output * output).mean(), pace / 4)


@njit
def gain(aim, p, side):
    if aim == EXACT:
        return 1.0 * (p.need[side] == 0)
    if p.maker == NONE:
        return -0.25 * p.taken[side]
    if side != p.side[p.maker]:
        return 0.0
    return 0.4 * p.taken[side] + 0.6 * (p.need[side] <= 0) if aim == MOST else p.need[side] == 0


@njit
def worth(aim, p, side):
    """A side's gain, less the maker's or a share of the others'."""
    if p.maker != NONE:
        return gain(aim, p, p.side[p.maker]) * (1 if side == p.side[p.maker] else -1)
    total = 0.0
    for other in range(p.hands):
        total += gain(aim, p, other) * (1 if other == side else -0.5 / (p.hands - 1))
    return total


@njit
def any_card(cards):
    for _ in range(np.random.randint(bits_set(cards))):
        cards &= cards - 1
    return 1 << lowest_bit(cards)


@njit
def vary(p):
    """Swap two cards anywhere, and many between the maker's opponents."""
    for swap in range(1 if p.maker == NONE else 60):
        one, other = np.random.randint(p.hands), np.random.randint(p.hands)
        if one != other and not (swap and p.side[p.maker] in (p.side[one], p.side[other])):
            both = any_card(p.held[one]) | any_card(p.held[other])
            p.held[one] ^= both
            p.held[other] ^= both


@njit
def copy_steady(pupil, at, s, sums, line):
    p = at[0]
    for card in line:
        look(p, s)
        if s.count > 1:
            rate(pupil[0], s, sums)
            learn(pupil, s, sums, STEADYS_EDGE * (np.arange(s.count) == place_of(s, card)), PACE)
        lay(p, card)


@njit
def play_itself(pupil, starts, aim, deals, pace):
    at, sights = np.zeros(2, POSITION), np.zeros(2, SIGHT)
    p, trial, s = at[0], at[1], sights[0]
    sums = np.zeros((2, SHARED + 1, WIDTH), np.float32)
    line, worths = np.zeros(64, np.int64), np.zeros(SHARED)
    for _ in range(deals):
        at[0] = starts[np.random.randint(len(starts))]
        vary(p)
        if aim == MOST and np.random.random() < 0.08:  # Steady hardly ever bids no trump at whist.
            p.trumps = NONE
        while p.held[p.turn]:
            look(p, s)
            choice = 0
            if s.count > 1:
                rate(pupil[0], s, sums[0])
                if np.random.random() < TRIED:
                    for n in range(s.count):
                        at[1] = at[0]
                        lay(trial, s.cards[n])
                        play_on(pupil[0], trial, sights[1], sums[1], line)
                        worths[n] = worth(aim, trial, p.side[p.turn])
                    learn(pupil, s, sums[0], worths, pace)
                choice = np.argmax(s.ratings[: s.count] + np.random.gumbel(0, WANDER, s.count))
            lay(p, s.cards[choice])


def practise(name, starts, lines, thousands):
    njit(lambda: np.random.seed(0))()
    weights = np.random.default_rng(0).normal(0, 0.02, (OUTPUT + 1, WIDTH)).astype(np.float32)
    weights[OUTPUT] = np.resize((0.1, -0.1), WIDTH)
    pupil = weights, np.full(OUTPUT + 1, 1e-3), np.zeros(OUTPUT + 1, np.int64)
    s, sums = np.zeros(1, SIGHT)[0], np.zeros((SHARED + 1, WIDTH), np.float32)
    for number, line in [*enumerate(lines)] * 2:
        copy_steady(pupil, starts[number : number + 1].copy(), s, sums, line)
    for done in range(thousands):
        play_itself(pupil, starts, HABITS[name][1], 1000, PACE * min(1, 2 - 2 * done / thousands))
    return pupil


def save(name, pupil):
    weights, _, visits = pupil
    rows = np.flatnonzero(visits >= SELDOM)
    scale = np.abs(weights[rows]).max(1, keepdims=True) / 127
    whole = np.rint(weights[rows] / scale).astype(np.int8)
    path = Path(habits.__file__).with_name(f"{name}.npz")
    np.savez_compressed(path, rows=rows.astype(np.int32), weights=whole, scale=scale)
    print(f"{path.name}: {len(rows):,} rows, in {time.process_time():.0f} s of CPU")


def main(name, thousands=None):
    _, _, count, usual = HABITS[name]
    save(name, practise(name, *contracts(name, count), int(thousands or usual)))


if __name__ == "__main__":
    main(*sys.argv[1:])
