"""Pins: digests that hold a game's action numbers and observation layout as they were released."""

import hashlib
from pathlib import Path

from brelan.research.setting import MAX_ACTIONS, set_up

FOLDER = Path(__file__).resolve().parents[2] / "tests" / "research" / "pins"


def path_for(game_id):
    return FOLDER / f"{game_id}.tsv"


def pins(game_id, sizes):
    """The usual table's counts, and digests of the names at some sizes of table."""
    sizes, actions, layout = list(dict.fromkeys(sizes)), hashlib.sha256(), hashlib.sha256()
    for players in sizes:
        setting = set_up(game_id, players, MAX_ACTIONS, {})
        actions.update("\n".join(setting.vocabulary.names).encode())
        layout.update(
            str([(k, v.start, v.stop) for k, v in setting.layout.slices.items()]).encode()
        )
    usual = set_up(game_id, None, MAX_ACTIONS, {})
    counts = len(usual.vocabulary.names), usual.layout.size
    cells = " ".join(map(str, sizes)), *counts, actions.hexdigest()[:12], layout.hexdigest()[:12]
    head = "players", "actions", "entries", "actions digest", "layout digest"
    return "".join("\t".join(map(str, row)) + "\n" for row in (head, cells))
