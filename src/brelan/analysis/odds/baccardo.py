"""Baccardo: each horse's chance to win and to be placed, before the race is run.

Which cards pair up depends on their colours alone. So the pairings are draws without replacement
from the Reds and from the Blues, and how many the field has room for is a separate matter.
"""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, perm

from brelan.analysis.odds.question import Question, Report
from brelan.games.banking._book import ODDS, place_odds
from brelan.games.banking._horses import BLUES, PLACES, REDS, Horse
from brelan.games.banking.baccardo import Baccardo
from brelan.kernel import BadOption
from brelan.kernel.errors import BadCard

MOST_CARDS, MOST_HORSES = 130, 36
_HAND = 5


def _room(reds: int, blues: int, cards: int, field: int, most: int) -> list[Fraction]:
    """The chances that a field, drawn from some cards, holds a first pairing, a second, …"""
    both = reds + blues
    within = [Fraction()] * (both + 2)  # That the field holds at least so many coloured cards.
    for n in range(min(both, field), -1, -1):
        exactly = comb(both, n) * comb(cards - both, field - n)
        within[n] = within[n + 1] + Fraction(exactly, comb(cards, field))
    chances, cells = [], list(product(range(reds + 1), range(blues + 1)))
    paired = Counter({(0, 0): 1})  # The orders of colours that end a pairing, by cards used.
    for _ in range(most):
        red: Counter[tuple[int, int]] = Counter()  # The orders that leave a Red waiting.
        blue, again, by_length = red.copy(), red.copy(), [0] * (both + 1)
        for r, b in cells:
            red[r, b] = paired[r - 1, b] + red[r - 1, b]
            blue[r, b] = paired[r, b - 1] + blue[r, b - 1]
            again[r, b] = red[r, b - 1] + blue[r - 1, b]
            by_length[r + b] += again[r, b] * comb(both - r - b, reds - r)
        paired = again
        chance = sum((ways * within[n] for n, ways in enumerate(by_length)), Fraction())
        chances.append(chance / comb(both, reds))
    return chances


def _placed(reds: Counter[int], blues: Counter[int], room: list[Fraction]) -> dict[Horse, Fraction]:
    """Each horse's chance of a place. One that is named again uses its cards up all the same."""
    placed = dict.fromkeys(product(reds, blues), Fraction())
    races: Counter[tuple[Horse, ...]] = Counter({(): 1})  # By the horses named, repeats and all.
    for made, chance in enumerate(room):
        if not chance:
            break
        new = dict.fromkeys(placed, 0)
        longer: Counter[tuple[Horse, ...]] = Counter()
        for named, ways in races.items():
            left, runners = {**reds, **blues}, set(named)
            for red, blue in named:
                left[red] -= 1
                left[blue] -= 1
            for horse in placed:
                if more := ways * left[horse[0]] * left[horse[1]]:
                    if horse not in runners:
                        new[horse] += more
                    if horse in runners or len(runners) < len(PLACES) - 1:
                        longer[tuple(sorted((*named, horse)))] += more
        races, orders = longer, perm(reds.total(), made + 1) * perm(blues.total(), made + 1)
        for horse, ways in new.items():
            placed[horse] += chance * ways / orders
    return placed


def odds(game: Baccardo, asked: Question) -> Report:
    if len(asked.hand) > _HAND:
        raise BadOption(f"In Baccardo `hand` is at most {_HAND} cards, not {len(asked.hand)}.")
    reds, blues = (Counter(c for c in asked.left if c in colour) for colour in (REDS, BLUES))
    if not reds or not blues:
        raise BadCard("The cards are exhausted: a horse needs a Red and a Blue that are not seen.")
    if len(asked.left) > MOST_CARDS or len(reds) * len(blues) > MOST_HORSES:
        raise BadOption(
            f"Baccardo's odds are for at most {MOST_CARDS} cards unseen and {MOST_HORSES} horses; "
            f"these options leave {len(asked.left)} and {len(reds) * len(blues)}."
        )
    field = min(len(asked.left), len(game.pack) - _HAND * (game.players - 1))
    most = 2 * min(max(reds.values()), max(blues.values())) + 1
    room = _room(reds.total(), blues.total(), len(asked.left), field, most)
    horses: Report = {}
    for (red, blue), placed in _placed(reds, blues, room).items():
        wins = Fraction(reds[red] * blues[blue], reds.total() * blues.total())
        place = placed / room[0]  # With no winner, all bets are off.
        horses[f"{game.pack.codes[red]}-{game.pack.codes[blue]}"] = {
            "name": game.pack.signs((red, blue)),
            "win": wins,
            "place": place,
            "fair_price": 1 / wins - 1,
            "fair_place_price": 1 / place - 1,
            "least_to_win": next((n for n in ODDS if wins * (n + 1) >= 1), None),
            "least_to_place": next((n for n in ODDS if place * (place_odds(n) + 1) >= 1), None),
            "held": red in asked.hand and blue in asked.hand,
        }
    return {
        "horses": dict(sorted(horses.items(), key=lambda horse: -horse[1]["win"])),
        "notes": [
            "Before the race, with the cards named out of the field. The prices leave out "
            "objections, the Welsher and the pool."
        ],
    }
