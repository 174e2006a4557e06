"""Baccardo's field: how many pairings it has room for, and whether the bookie welshes.

Which cards pair up depends on their colours alone, so none of this depends on the horses named.
"""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb, perm

from msgspec import Struct

from brelan.games.banking.parts.horses import BLUES, POLICEMAN, REDS, TIPSTER, WELSHER


class Pairing(Struct, frozen=True):
    """Chances for the first pairing of a Red with a Blue, or for the second, and so on."""

    made: Fraction  # The field holds it.
    # It is made, the Welsher came before the first, and the Policeman is…
    unpoliced: Fraction  # neither in the field nor in the punter's hand;
    too_soon: Fraction  # in the field, but after it.


def pairings(unseen: Counter[int], field: int, held: int, most: int) -> list[Pairing]:
    """The field, and `held` cards of the punter's own, are drawn from those unseen."""
    reds, blues = (sum(unseen[card] for card in colour) for colour in (REDS, BLUES))
    cards, both = unseen.total(), reds + blues
    field = min(field, cards)
    elsewhere = max(0, cards - field - held)
    # By n: the orders of the characters that leave the nth coloured card in the field.
    made, unpoliced, too_soon = ([0] * (both + 1) for _ in range(3))
    characters, tipster = cards - both, unseen[TIPSTER]
    for n in range(1, both + 1):
        for before in range(min(characters, field - n) + 1):
            at, after = n + before, characters - before
            made[n] += comb(characters, before) * perm(at - 1, before) * perm(cards - at, after)
            # The Welsher is before that card, and so perhaps is the Tipster; the Policeman is not.
            if unseen[WELSHER] and 1 <= before <= 1 + tipster:
                ways = perm(at - 1, before)
                if not unseen[POLICEMAN]:
                    unpoliced[n] += ways * perm(cards - at, after)
                elif at < cards:
                    ways *= perm(cards - at - 1, after - 1)
                    unpoliced[n] += ways * elsewhere
                    too_soon[n] += ways * (field - at)
    orders, found = comb(both, reds) * perm(cards, characters), []
    for number, lengths in enumerate(_colour_orders(reds, blues, most), 1):
        first, second, third = (
            Fraction(sum(a * b for a, b in zip(lengths, each, strict=True)), orders)
            for each in (made, unpoliced, too_soon)
        )
        # A Welsher that is within so many pairings is as likely to be in one as in another.
        found.append(Pairing(first, second / number, third / number))
    return found


@lru_cache(maxsize=64)
def _colour_orders(reds: int, blues: int, most: int) -> list[list[int]]:
    """For each pairing, and each n: the orders of the colours in which the nth card ends it."""
    both, found = reds + blues, []
    cells = list(product(range(reds + 1), range(blues + 1)))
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
        found.append(by_length)
    return found
