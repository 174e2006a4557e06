"""Baccardo: each horse's exact chance to win and to be placed, by counting orders of the field.

Which cards pair up depends on their colours alone. So the pairings are draws without replacement
from the Reds and from the Blues, and `baccardo_field` counts how many the field has room for.
"""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import perm
from typing import TypeAlias

from brelan.analysis.odds.baccardo_field import Pairing, pairings
from brelan.analysis.odds.question import Question, Report
from brelan.games.banking.baccardo import Baccardo
from brelan.games.banking.parts.book import ODDS, place_odds
from brelan.games.banking.parts.horses import (
    BLUES,
    HAND_SIZE,
    PLACES,
    POLICEMAN,
    REDS,
    WELSHER,
    Horse,
)
from brelan.kernel import BadOption
from brelan.kernel.errors import BadCard

MOST_CARDS, MOST_HORSES = 160, 36

_Chances: TypeAlias = dict[Horse, Fraction]


def _race(
    reds: Counter[int], blues: Counter[int], field: list[Pairing]
) -> tuple[_Chances, _Chances, _Chances]:
    """Each horse's chance of a place, of a place that is welshed, and of a win that is welshed.

    A horse named again takes no place, but uses up cards and gives the Policeman more time.
    """
    horses = list(product(reds, blues))
    placed, place_lost, win_lost = (dict.fromkeys(horses, Fraction()) for _ in range(3))
    races: Counter[tuple[Horse, ...]] = Counter({(): 1})  # By the horses named, repeats and all.
    for made, pairing in enumerate(field):
        if not pairing.made:
            break
        # Count the orders in which this pairing first names a horse, ends a race that placed it,
        # or ends a race that it won. By symmetry, any pairing so far may have been the first.
        new, ended, won = (dict.fromkeys(horses, 0) for _ in range(3))
        longer: Counter[tuple[Horse, ...]] = Counter()
        for named, ways in races.items():
            left, runners, endings = {**reds, **blues}, Counter(named), 0
            for (red, blue), times in runners.items():
                left[red] -= times
                left[blue] -= times
            for horse in horses:
                if more := ways * left[horse[0]] * left[horse[1]]:
                    if horse not in runners:
                        new[horse] += more
                    if horse in runners or len(runners) < len(PLACES) - 1:
                        longer[tuple(sorted((*named, horse)))] += more
                    else:
                        ended[horse] += more
                        endings += more
            for horse, times in runners.items():
                ended[horse] += endings
                won[horse] += endings * times // made
        races, orders = longer, perm(reds.total(), made + 1) * perm(blues.total(), made + 1)
        for horse in horses:
            unpoliced = pairing.unpoliced * new[horse]
            placed[horse] += pairing.made * new[horse] / orders
            place_lost[horse] += (unpoliced + pairing.too_soon * ended[horse]) / orders
            win_lost[horse] += (unpoliced * (not made) + pairing.too_soon * won[horse]) / orders
    return placed, place_lost, win_lost


def _welsher_note(asked: Question, welshed: Fraction) -> str:
    if POLICEMAN in asked.hand:
        return "You hold the Policeman, so you cannot be welshed."
    if WELSHER not in asked.left:
        return "The Welsher is out of the field, so every good bet is paid."
    note = (
        f"The prices allow for the Welsher, who takes your stake in {float(welshed):.1%} of races."
    )
    if POLICEMAN not in asked.left:
        return f"{note} The Policeman is out of the field, and cannot stop him."
    if len(asked.hand) < HAND_SIZE:
        return f"{note} Any card of your hand that is not named may be the Policeman."
    return note


def odds(game: Baccardo, asked: Question) -> Report:
    if len(asked.hand) > HAND_SIZE:
        raise BadOption(f"In Baccardo `hand` is at most {HAND_SIZE} cards, not {len(asked.hand)}.")
    reds, blues = (Counter(c for c in asked.left if c in colour) for colour in (REDS, BLUES))
    if not reds or not blues:
        raise BadCard("The cards are exhausted: a horse needs a Red and a Blue that are not seen.")
    if len(asked.left) > MOST_CARDS or len(reds) * len(blues) > MOST_HORSES:
        raise BadOption(
            f"Baccardo's odds are for at most {MOST_CARDS} cards unseen and {MOST_HORSES} horses; "
            f"these options leave {len(asked.left)} and {len(reds) * len(blues)}."
        )
    size = len(game.pack) - HAND_SIZE * (game.players - 1)
    most = 2 * min(max(reds.values()), max(blues.values())) + 1
    field = pairings(Counter(asked.left), size, HAND_SIZE - len(asked.hand), most)
    placed, place_lost, win_lost = _race(reds, blues, field)
    run = field[0].made  # With no winner, all bets are off.
    exposed = POLICEMAN not in asked.hand
    welshed = exposed * sum(win_lost.values(), Fraction()) / run
    horses: Report = {}
    for red, blue in placed:
        wins = Fraction(reds[red] * blues[blue], reds.total() * blues.total())
        place = placed[red, blue] / run
        win_paid = wins - exposed * win_lost[red, blue] / run
        place_paid = place - exposed * place_lost[red, blue] / run
        horses[f"{game.pack.codes[red]}-{game.pack.codes[blue]}"] = {
            "name": game.pack.signs((red, blue)),
            "win": wins,
            "place": place,
            "win_paid": win_paid,
            "place_paid": place_paid,
            "fair_price": 1 / win_paid - 1,
            "fair_place_price": 1 / place_paid - 1,
            "least_to_win": next((n for n in ODDS if win_paid * (n + 1) >= 1), None),
            "least_to_place": next(
                (n for n in ODDS if place_paid * (place_odds(n) + 1) >= 1), None
            ),
            "held": red in asked.hand and blue in asked.hand,
        }
    return {
        "horses": dict(sorted(horses.items(), key=lambda horse: -horse[1]["win"])),
        "welshed": welshed,
        "notes": [
            "Before the race, with the cards named out of the field, for a race in which nobody "
            "objects. The pool is extra.",
            _welsher_note(asked, welshed),
        ],
    }
