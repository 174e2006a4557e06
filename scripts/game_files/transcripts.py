"""Golden transcripts: the moves that seeded bots make in every game, and what comes of them.

A change that is meant to alter play writes them anew, with
`python scripts/add_game.py --transcript ID…`.
"""

import textwrap
from pathlib import Path

import brelan

FOLDER = Path(__file__).resolve().parents[2] / "tests" / "samples" / "transcripts"
EFFORT = 1000
MOST_MOVES = {"steady": 300, "expert": 80}


def path_for(game_id):
    return FOLDER / f"{game_id}.txt"


def _match(game, level, seed):
    state = game.new_state(seed=seed)
    bots = [brelan.bot(level, game, seat, effort=EFFORT) for seat in range(game.players)]
    while not state.is_over and state.move_number < MOST_MOVES[level]:
        state.apply(bots[state.turn].choose(state.view(state.turn)))
    moves = textwrap.fill("; ".join(state.record().moves), 100, break_on_hyphens=False)
    return f"{level}, {game.players} players, seed {seed}\n{moves}\nresults {state.results()}\n"


def transcript(entry):
    """Steady plays the smallest, the usual and the largest table, and expert the usual one."""
    sizes = dict.fromkeys((entry.players[0], entry.default_players, entry.players[-1]))
    tables = [("steady", size) for size in sizes] + [("expert", entry.default_players)]
    matches = (
        _match(brelan.load(entry.id, size, deals=3), level, seed)
        for seed, (level, size) in enumerate(tables)
    )
    return "\n".join(matches)
