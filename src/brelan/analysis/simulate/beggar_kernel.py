"""Beggar My Neighbor for two, compiled, on bit-packed piles.

A pile is two words, its top card lowest in each. `courts` has a bit a card, set for a court card or
an ace, and one more bit set to mark the bottom. `demands` has two bits for each of those cards:
what it demands, less one. A run of spot cards is then played with one count and one shift.
"""

import numpy as np
from numpy.typing import NDArray

from brelan.analysis.compiling import compiled
from brelan.analysis.simulate.bits import bits_set, draw, highest_bit, lowest_bit, random_word

Piles = tuple[int, int, int, int]  # The leader's courts and demands, then the other player's.
_WORDS_A_DEAL = 8


@compiled
def deal(key: int, number: int) -> Piles:
    """Deal `number` of a key: where the 16 demanding cards lie, and then their order."""
    place = number * _WORDS_A_DEAL
    courts = demands = 0
    for batch in range(4):  # Floyd's sampling algorithm: 16 places of 52.
        word = random_word(key, place + batch)
        for last in range(36 + 4 * batch, 40 + 4 * batch):
            chosen, word = draw(word, last + 1)
            courts |= 1 << chosen | (courts >> chosen & 1) << last
    for kind in range(1, 4):  # Insert the queens, kings and aces at random among the jacks.
        word = random_word(key, place + 3 + kind)
        for held in range(4 * kind, 4 * kind + 4):
            chosen, word = draw(word, held + 1)
            above = demands & (1 << 2 * chosen) - 1
            demands = above | kind << 2 * chosen | (demands ^ above) << 2
    bottom = 1 << 26
    first = courts & bottom - 1
    split = 2 * bits_set(first)
    return first | bottom, demands & (1 << split) - 1, courts >> 26 | bottom, demands >> split


@compiled
def play(piles: Piles, most_cards: int) -> tuple[int, int, int]:
    """The cards, the tricks and the winner: 0 if he led first, or -1 if stopped at `most_cards`."""
    # `mine` belongs to whoever led or made the last demand, who is seat `me`.
    mine, my_demands, his, his_demands = piles
    cards = tricks = me = 0
    while cards < most_cards:
        tricks += 1
        # They turn spot cards by turns until the nearer court card. Which is nearer cannot be
        # predicted, so the seats are swapped by a mask and not by a branch.
        run = lowest_bit(mine | his)
        late = ~mine >> run & 1
        swap = (mine ^ his) & -late
        mine, his = (mine ^ swap) >> run + 1, (his ^ swap) >> run + late
        swap = (my_demands ^ his_demands) & -late
        my_demands, his_demands = my_demands ^ swap, his_demands ^ swap
        me ^= late
        size = 2 * run + late
        heap = heap_demands = heap_bits = 0
        while True:
            if not mine:  # That was no court card but the bottom of the pile.
                return cards + size, tricks, me ^ 1
            extra = my_demands & 3
            my_demands >>= 2
            heap |= 1 << size
            heap_demands |= extra << heap_bits
            heap_bits += 2
            run = lowest_bit(his)
            if run > extra:
                break
            size += run + 1
            mine, his = his >> run + 1, mine
            my_demands, his_demands = his_demands, my_demands
            me ^= 1
        size += extra + 2
        his >>= extra + 1
        cards += size
        if his == 1:
            return cards, tricks, me
        my_demands |= heap_demands << 2 * bits_set(mine) - 2
        mine += heap + (1 << size) - 1 << highest_bit(mine)
    return cards, tricks, -1


@compiled
def play_deals(
    key: int, start: int, stop: int, most_cards: int, band: int, lengths: NDArray[np.int64]
) -> tuple[int, tuple[int, int, int, int], tuple[int, int, int]]:
    """Play from deal `start` to `stop`, or to a deal that has not ended after `most_cards`.

    Gives the deal reached; the sums of cards, their squares, tricks and the second player's wins;
    and the longest game's number, cards and tricks. Games are counted in `lengths`, by bands.
    """
    all_cards = squares = all_tricks = second_wins = longest = longest_cards = longest_tricks = 0
    number = start
    while number < stop:
        cards, tricks, winner = play(deal(key, number), most_cards)
        if winner < 0:
            break
        all_cards += cards
        squares += cards * cards
        all_tricks += tricks
        second_wins += winner
        lengths[min(cards // band, len(lengths) - 1)] += 1
        if cards > longest_cards:
            longest, longest_cards, longest_tricks = number, cards, tricks
        number += 1
    sums = all_cards, squares, all_tricks, second_wins
    return number, sums, (longest, longest_cards, longest_tricks)


def spell(piles: Piles) -> str:
    """The piles as the game's `deal` option takes them."""

    def pile(courts: int, demands: int) -> str:
        marks = ("JQKA"[demands >> place & 3] for place in range(0, 32, 2))
        return "".join(next(marks) if courts >> card & 1 else "-" for card in range(26))

    return f"{pile(*piles[:2])}/{pile(*piles[2:])}"
