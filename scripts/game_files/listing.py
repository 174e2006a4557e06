"""A new game's listing for the adapters, found by playing it. forms.toml explains the syntax."""

import json
import random
import re
from collections import defaultdict
from pathlib import Path

import brelan
from brelan.check.tables import covering
from brelan.games import catalogue
from brelan.kernel import SCORE, Account, Amount, Var
from brelan.kernel.cards import RANK_PLURALS, SUIT_NAMES
from brelan.research.encoders import flatten

FOLDER = Path(__file__).resolve().parents[2] / "src" / "brelan" / "research" / "listings"
MOVES_A_TABLE = 1500
MOST_ROOM = 96  # A longer value is a history, of which the observation keeps the end.
OPENING = "# Made by scripts/add_game.py. Once the game is released, this must never change.\n"


def path_for(game_id):
    return FOLDER / f"{game_id}.toml"


def positions(game_id):
    """Play at every size of table, each with its options varied in pairs."""
    kind, rng = catalogue.find(game_id), random.Random(game_id)
    for size in kind.seats:
        for table in covering(kind, size, {"deals": 2}):
            game, moves = kind(*table), 0
            while moves < MOVES_A_TABLE:
                state = game.new_state(seed=rng.getrandbits(30))
                bot = brelan.bot(rng.choice(["random", "random", "steady"]), game, moves)
                yield state
                while not state.is_over and state.move_number < MOVES_A_TABLE:
                    state.apply(bot.choose(state.view(state.turn)))
                    yield state
                moves += state.move_number + 10


def phrases(text, pack):
    """A move's text as templates. Each has at most one wildcard, which keeps the actions few."""
    phrase = []
    for word in text.split():
        if re.match("[0-9A-Z]?[A-Z]*", word)[0] in pack.codes.values():
            word = "{card}"  # Whatever follows it in the word, as in `2C-5C`, is spelt.
        elif word in SUIT_NAMES:
            word = "{suit}"
        elif word in RANK_PLURALS.values():
            word = "{ranks}"
        elif word != "{amount}" and re.search("[{};]", word):
            continue  # The syntax cannot hold it, so it is spelt.
        phrase.append(word)
        if word.startswith("{"):
            yield " ".join(phrase)
            phrase = []
    yield " ".join(phrase)


def move_templates(state):
    offers = state.ask.offers(state.table) if state.ask else ()
    for offer in offers:
        if isinstance(offer, Amount):
            # An amount that has no action of its own follows the bare verb.
            yield from (f"{offer.verb} {{amount}} {offer.words}", offer.verb)
        else:
            for move in offer.moves(state.game.pack):
                yield str(move)
                if re.search(r" \d", move) and not re.search(r" \d[CDHS]\b", move):
                    yield move.verb


def place_template(name, uses):
    """`uses` holds a family of places, each with a number of players at which it was in use."""
    place, parts = next(iter(uses))[0], [name]
    for depth in range(len(place.index)):
        found = {(each.index[depth], players) for each, players in uses}
        indices = sorted({index for index, _ in found})
        by_seat = all(0 <= index < players for index, players in found) and (
            place.owned or any(index == players - 1 > 0 for index, players in found)
        )
        if depth == 0 and (name == SCORE.name or getattr(place, "role", "") == "melds"):
            parts.append("{side}" if name == SCORE.name else "{seat}")
        elif depth == 0 and by_seat:
            parts.append("{seat}")
        else:
            parts.append(f"{{{indices[0]}..{indices[-1]}}}")
    return ".".join(parts)


def room(sizes):
    """A variable's room, from the lengths of its values and the numbers of players."""
    most = max(size for size, _ in sizes)
    by_seat = all(size <= players for size, players in sizes) and most == max(p for _, p in sizes)
    return "" if most <= 1 else "*{players}" if by_seat else f"*{min(most, MOST_ROOM)}"


def listing(game_id):
    texts, uses, sizes, seen = set(), defaultdict(set), defaultdict(set), set()
    for state in positions(game_id):
        players, table = state.game.players, state.table
        texts.update((text, state.game.pack) for text in move_templates(state))
        # Some places are used only between a deal's last move and the next deal.
        for t in filter(None, (table, table.closed)):
            for place, value in t.values.items():
                family = place.name, len(place.index), type(place).__name__
                uses[family].add((place, players))
                if isinstance(place, Var):
                    sizes[family].add((len(list(flatten(value))), players))
                elif t.audience(place):
                    seen.add(family)
    moves = {phrase for text, pack in texts for phrase in phrases(text, pack) if phrase}
    lists = {"sets": [], "rows": [], "sizes": [], "chips": [], "values": []}
    for family in sorted(uses):
        place, template = next(iter(uses[family]))[0], place_template(family[0], uses[family])
        if isinstance(place, Var):
            lists["values"].append(template + room(sizes[family]))
            continue
        if isinstance(place, Account):
            kind = "chips"
        else:
            kind = "sizes" if family not in seen else "rows" if place.ordered else "sets"
        lists[kind].append(template)
        # Play may go past the highest index met here. Those places are summed under their parent.
        parent = re.fullmatch(r"(.*)\.\{\d+\.\.\d+\}", template)
        if parent and (family[0], family[1] - 1, family[2]) not in uses:
            lists["sets" if kind == "rows" else kind].append(parent[1])
    lines = {"moves": "; ".join(sorted(moves, key=_numbers_in_order))}
    lines |= {kind: " ".join(templates) for kind, templates in lists.items() if templates}
    body = (f"{key} = {json.dumps(text, ensure_ascii=False)}\n" for key, text in lines.items())
    return OPENING + "".join(body)


def _numbers_in_order(phrase):
    return re.sub(r"\d+", lambda number: number[0].zfill(9), phrase)
