"""Write every file that a built-in game needs, beside its module, page, bots and test.

Only docs/games.md is ever replaced, unless --transcript is given. To write another file anew for a
game that is not yet released, delete it first. With no ID, only docs/games.md is written.
"""

import argparse
import sys

from game_files import index, listing, pins, records, transcripts

from brelan import cli
from brelan.games import catalogue
from brelan.kernel.errors import nearest
from brelan.research.listing import is_listed


def write(path, make, *, replace=False):
    if replace or not path.exists():
        content = make()
        content = content.encode() if isinstance(content, str) else content
        if not path.exists() or path.read_bytes() != content:
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content)
            print(f"Wrote {path.relative_to(index.ROOT).as_posix()}")


def add(game_id, new_transcript):
    entry, revision = catalogue.entry(game_id), catalogue.find(game_id).revision
    if not is_listed(game_id):
        if cli.run(["check", game_id]):
            sys.exit(f"Nothing was written for {game_id}. Mend the faults first.")
        write(listing.path_for(game_id), lambda: listing.listing(game_id))
    sizes = entry.players[0], entry.default_players, entry.players[-1]
    write(pins.path_for(game_id), lambda: pins.pins(game_id, sizes))
    write(records.path_for(game_id, revision), lambda: records.sample(game_id))
    path = transcripts.path_for(game_id)
    write(path, lambda: transcripts.transcript(entry), replace=new_transcript)
    write(index.path_for(game_id), lambda: index.catalogue_row(entry))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", metavar="ID", nargs="*", help="a built-in game")
    parser.add_argument(
        "--transcript", action="store_true", help="replace its transcript: play was meant to change"
    )
    given = parser.parse_args()
    for game_id in given.ids:
        if game_id not in catalogue.files():
            module = f"src/brelan/games/<family>/{game_id.replace('-', '_')}.py"
            parser.error(f"There is no {module}.{nearest(game_id, catalogue.files())}")
    for game_id in given.ids:
        add(game_id, given.transcript)
    write(index.PAGE, index.page, replace=True)


if __name__ == "__main__":
    main()
