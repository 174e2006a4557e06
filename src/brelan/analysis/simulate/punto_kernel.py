"""Punto banco, compiled. The drawing rules come from the game, as a table, so no coup branches."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from brelan.analysis.compiling import compiled
from brelan.analysis.simulate.bits import draw, random_word
from brelan.games.banking.parts.baccarat import point
from brelan.games.banking.punto_banco import banker_draws, player_draws
from brelan.kernel.cards import rank

Bytes = NDArray[np.uint8]
Counts = tuple[int, int, int, int, int]  # Coups; won by Player, by Banker; the two hands' pairs.
_WORDS_A_BLOCK = 2**28


def encode(cards: bytes) -> Bytes:
    """A byte a card: its rank above, and what it counts in the four lowest bits."""
    return np.array([rank(card) << 4 | point((card,)) for card in cards], np.uint8)


@cache
def tableau() -> Bytes:
    """By Player's point, Banker's and the fifth card: 1 if Player draws, plus 2 if Banker does."""
    table = np.zeros((10, 16, 16), np.uint8)
    for player, banker, fifth in product(range(8), range(8), range(10)):
        third = fifth if player_draws(player) else None
        table[player, banker, fifth] = (third is not None) + 2 * banker_draws(banker, third)
    return table.ravel()


@compiled
def shuffle(shoe: Bytes, key: int, place: int) -> int:
    """The Fisher–Yates shuffle, four draws to a word. Gives the next place in the stream."""
    for size in range(len(shoe), 0, -4):  # A pack is 13 fours.
        word = random_word(key, place)
        place += 1
        for step in range(4):
            chosen, word = draw(word, size - step)
            one, other = np.uint64(size - step - 1), np.uint64(chosen)  # Unsigned indexes faster.
            shoe[one], shoe[other] = shoe[other], shoe[one]
    return place


@compiled
def _last_digit(total: int) -> int:
    """`total % 10` for a total below 20, without a division or a branch."""
    return total - (10 & 9 - total >> 63)


@compiled
def _pips(shoe: Bytes, place: int) -> int:
    pips: int = shoe[np.uint64(place)] & 15
    return pips


@compiled
def play_shoe(shoe: Bytes, cut: int, most: int, rules: Bytes) -> Counts:
    """Deal from the front, until fewer than `cut` cards are left or `most` coups are played."""
    top = coups = player_wins = banker_wins = player_pairs = banker_pairs = 0
    while top <= len(shoe) - cut and coups < most:
        player = _last_digit(_pips(shoe, top) + _pips(shoe, top + 2))
        banker = _last_digit(_pips(shoe, top + 1) + _pips(shoe, top + 3))
        player_pairs += shoe[np.uint64(top)] == shoe[np.uint64(top + 2)]
        banker_pairs += shoe[np.uint64(top + 1)] == shoe[np.uint64(top + 3)]
        fifth = _pips(shoe, top + 4)
        draws = rules[np.uint64(player << 8 | banker << 4 | fifth)]
        to_player, to_banker = draws & 1, draws >> 1
        player = _last_digit(player + fifth * to_player)
        banker = _last_digit(banker + _pips(shoe, top + 4 + to_player) * to_banker)
        top += 4 + to_player + to_banker
        coups += 1
        player_wins += player > banker
        banker_wins += banker > player
    return coups, player_wins, banker_wins, player_pairs, banker_pairs


@compiled
def play_block(key: int, block: int, coups: int, shoe: Bytes, cut: int, rules: Bytes) -> Counts:
    """Shoe after shoe, from a block's own part of the key's stream. `shoe` is shuffled in place."""
    place = block * _WORDS_A_BLOCK
    done = player_wins = banker_wins = player_pairs = banker_pairs = 0
    while done < coups:
        place = shuffle(shoe, key, place)
        counts = play_shoe(shoe, cut, coups - done, rules)
        done += counts[0]
        player_wins += counts[1]
        banker_wins += counts[2]
        player_pairs += counts[3]
        banker_pairs += counts[4]
    return done, player_wins, banker_wins, player_pairs, banker_pairs
