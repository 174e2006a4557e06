"""Which cards to change in draw poker: each choice is drawn to, against what the others hold."""

from itertools import combinations
from math import comb

import numpy as np

from brelan.bots.advice import Advice
from brelan.bots.poker.estimate.bits import Array, bits, running, shuffles
from brelan.bots.poker.estimate.draws import Draws
from brelan.bots.poker.estimate.implied_odds import Outlook
from brelan.bots.poker.estimate.ranges import Sitting, chances
from brelan.bots.poker.estimate.wagers import percent, ranked
from brelan.games.poker.parts.draw import ChangeCards
from brelan.kernel import HAND, POT, Move, count
from brelan.kernel.cards import rank
from brelan.mechanics.dealing import THROWN

_DOUBT = 2.5  # Standard errors by which an odd draw must beat the usual one.
_MISREAD = 0.015  # Of the pot: the others' hands are sampled too, so a smaller gain is no gain.


def discard(sitting: Sitting, ask: ChangeCards) -> Advice:
    t, draws = sitting.t, Draws(sitting)
    held, thrown = t[HAND[ask.seat]], t[THROWN[ask.seat]]
    spare = range(ask.limit(t) - len(thrown) + 1)
    keeps = [bits(held) - bits(out) for size in spare for out in combinations(held, size)]
    tries = sitting.afford(1.5, 60, 4000)
    stock = running(shuffles(sitting.pool, tries, sitting.rng)[:, :5])
    fills = [_fills(sitting.pool, size, stock) for size in range(6)]
    hands = [keep + fills[5 - keep.bit_count()] for keep in keeps]
    every = chances(list(draws.ranges().values()), draws.ranking(np.concatenate(hands))[None])
    shares = dict(zip(keeps, np.split(every, np.cumsum([*map(len, hands)])[:-1]), strict=True))
    outlook, rivals = Outlook(sitting, draws.later), len(sitting.rivals)
    worths = {keep: outlook.worth(wins, t[POT], rivals) for keep, wins in shares.items()}
    best = max(keeps, key=worths.__getitem__)
    own = draws.read(np.array([list(held + thrown)]))
    if (usual := int(own.keeping(own.usual)[0])) in worths:
        luck = sum(shares[keep].var() for keep in (best, usual) if len(shares[keep]) == tries)
        doubt = (_DOUBT * (luck / tries) ** 0.5 + _MISREAD) * (t[POT] + outlook.stakes)
        best = best if worths[best] - worths[usual] > doubt else usual
    values: dict[Move, float] = {}
    for move in sitting.view.legal_moves():
        picks = move.verb == "discard"
        plans = [keep for keep in keeps if not keep >> move.card & 1] if picks else [bits(held)]
        # No plan is rated above the chosen one, since its lead was put down to luck.
        values[move] = min(max(worths[keep] for keep in plans), worths[best])
    out = sorted((card for card in held if not best >> card & 1), key=rank)
    move = next(m for m in values if (m.card == out[0] if out else m.verb != "discard"))
    kept = t.signs(sorted((card for card in held if card not in out), key=rank, reverse=True))
    plan = f"Keep {kept} and draw {count(5 - best.bit_count(), 'card')}"
    plan = {0: "Draw five new cards", 5: "Stand pat"}.get(best.bit_count(), plan)
    reason = f"{plan}: that wins a showdown {percent(shares[best].mean())} of the time."
    return ranked(values, move, reason)


def _fills(pool: Array, size: int, stock: Array) -> Array:
    """Every draw of so many cards, unless there are more of them than shuffles."""
    if comb(len(pool), size) >= len(stock):
        return stock[:, size]
    return np.array([bits(cards) for cards in combinations(pool.tolist(), size)])
