"""Fit the weights in `bots/tricks/rollout/leads.py`: one round of rollouts, then ridge regression.

Every lead in a position is played out under the present weights. Paste the result and run it again
until it settles.
"""

import random
import sys
from collections import defaultdict

import numpy as np

import brelan
from brelan.bots.expert import expert_for
from brelan.bots.tricks.expert.card_play import TrickPlay
from brelan.bots.tricks.rollout.leads import WEIGHTS, Features
from brelan.bots.tricks.steady.card_play import trick_of
from brelan.mechanics.tricks import TRICK, WON

# Each game with the points in a rich trick; none where only tricks count.
GAMES = {
    "contract-bridge": 0,
    "bid-euchre": 0,
    "blind-euchre": 0,
    "boston": 0,
    "belotte": 25,
    "blind-cinch": 5,
    "blind-all-fours": 15,
}


def taken(play, state, trick, rich):
    """What the leader's side has won when a state is played out."""
    TrickPlay.play_out(play, state)  # With open cards, even where the expert has a network.
    t, hands, sides = state.table, trick.hands, play.sides(state.table)
    seats = {hand.seat for hand in hands if sides[hand.number] == sides[hands[0].number]}
    cards = b"".join(t[WON[seat]] for seat in seats)
    worth = dict(play.points(trick.rules.ranks))
    return sum(worth.get(card, 0) for card in cards) / rich if rich else len(cards) / len(hands)


def positions(game, rich, seed):
    """For each lead of a deal: every option's kind, features and outcome."""
    state, steady = game.new_state(seed=seed), brelan.bot("steady", game, seed)
    while not state.is_over and not trick_of(state.ask):
        state.apply(steady.choose(state.view(state.turn)))
    if state.is_over:
        return
    play = expert_for(game)(state.view(state.turn), random.Random(seed), 1)
    while not state.is_over:
        t, legal, trick = state.table, state.legal_moves(), trick_of(state.ask)
        if trick and not t[TRICK] and legal[1:] and play.aim(t, trick.hands[0].number) == "win":
            cards, sides = play.open_cards(trick.rules.ranks), play.sides(t)
            me, *rest = trick.hands
            later = [(sides[hand.number] == sides[me.number], t[hand.zone]) for hand in rest]
            options = []
            for suit in cards.suits(bytes(move.card for move in legal), later):
                for card, kind, features in cards.leads(suit):
                    trial = state.copy()
                    trial.table.events = None
                    trial.apply(next(move for move in legal if move.card == card))
                    options.append((kind, features, taken(play, trial, trick, rich)))
            yield options
        state.apply(play.rollout_move(t, state.ask, legal) or steady.choose(state.view(state.turn)))


def fit(deals, first):
    kinds, size = list(WEIGHTS), len(Features._fields)
    rows = defaultdict(list)
    for name, rich in GAMES.items():
        game = brelan.load(name, deals=1)
        for seed in range(first, first + deals * (3 if name == "contract-bridge" else 1)):
            for options in positions(game, rich, seed):
                x = np.zeros((len(options), size * len(kinds)))
                for row, (kind, features, _) in zip(x, options, strict=True):
                    row[size * kinds.index(kind) :][:size] = features
                y = np.array([outcome for *_, outcome in options])
                rows["x"].append(x - x.mean(0))
                rows["y"].append(y - y.mean())
    x, y = np.vstack(rows["x"]), np.concatenate(rows["y"])
    weights = np.linalg.solve(x.T @ x + 10 * np.eye(x.shape[1]), x.T @ y).reshape(-1, size)
    return {
        kind: tuple(round(100 * w) for w in row) for kind, row in zip(kinds, weights, strict=True)
    }


if __name__ == "__main__":
    print(fit(int(sys.argv[1]) if sys.argv[1:] else 1000, 200_000))
