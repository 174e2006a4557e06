"""A sample record of each revision of a game, which every later release must restore."""

import lzma
from pathlib import Path

import brelan

FOLDER = Path(__file__).resolve().parents[2] / "tests" / "samples" / "records"


def path_for(game_id, revision):
    return FOLDER / f"{game_id}.r{revision}.json.xz"


def sample(game_id):
    game = brelan.load(game_id, deals=2)
    state = game.new_state(seed=1)
    bots = [brelan.bot("steady", game, seat) for seat in range(game.players)]
    while not state.is_over:
        state.apply(bots[state.turn].choose(state.view(state.turn)))
    return lzma.compress(state.record().to_json().encode(), preset=9)
