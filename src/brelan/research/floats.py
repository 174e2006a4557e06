"""How one place's value is written as numbers."""

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeAlias
from zlib import crc32

from brelan.kernel import Cards
from brelan.research.values import Leaf, leaves

Floats: TypeAlias = "array[float]"
Writer: TypeAlias = Callable[[Any], Floats]


def padded(numbers: Sequence[float], length: int) -> Floats:
    return array("f", [*numbers, *[0] * (length - len(numbers))])


def chips(amount: int) -> Floats:
    return array("f", (amount,))


class Sizes(dict[int, Floats]):
    """A zone whose cards are not seen, by how many they are."""

    def __init__(self, length: int) -> None:
        self._length = length

    def __missing__(self, size: int) -> Floats:
        return self.setdefault(size, padded([size], self._length))


def cards_writer(length: int, faces: bytes, *, ordered: bool) -> Writer:
    """The size; each face's count; and if `ordered`, how far down its uppermost card lies."""
    blank, order = padded((), length), len(faces)
    entries = [faces.find(card) + 1 for card in range(max(faces) + 1)]

    def write_set(cards: Cards) -> Floats:
        written = blank[:]
        written[0] = len(cards)
        for card in cards:
            written[entries[card]] += 1.0
        return written

    def write_row(cards: Cards) -> Floats:
        written = blank[:]
        written[0] = depth = float(len(cards))
        for card in cards:
            at = entries[card]
            written[at] += 1.0
            written[at + order] = depth
            depth -= 1.0
        return written

    # Most zones lie as they did a move ago.
    return lru_cache(maxsize=4)(write_row if ordered else write_set)


def value_writer(default: object, width: int) -> Writer:
    def write(value: object) -> Floats:
        found = [] if value == default else list(leaves(value))
        # A sequence is most often a history, in which the latest matters most.
        return counted(found[-width:] if isinstance(value, Sequence) else found[:width], width)

    remembered = lru_cache(maxsize=64)(write)

    def write_any(value: object) -> Floats:
        try:
            return remembered(value)
        except TypeError:  # It cannot be hashed.
            return write(value)

    return write_any


def counted(found: Sequence[Leaf], width: int) -> Floats:
    """How many numbers there are, and then the numbers."""
    return padded([len(found), *map(_number, found)], width + 1)


def _number(leaf: Leaf) -> float:
    if isinstance(leaf, str):
        return crc32(leaf.encode()) % 0x10000
    return -1 if leaf is None else leaf
