"""Feature encoders: one place's value as a fixed number of floats."""

import dataclasses
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from enum import Enum
from functools import lru_cache
from typing import Any, TypeAlias
from zlib import crc32

from msgspec import Struct
from msgspec.structs import astuple

from brelan.kernel import Cards

Leaf: TypeAlias = float | str | None
Floats: TypeAlias = "array[float]"
Encoder: TypeAlias = Callable[[Any], Floats]


def padded(numbers: Sequence[float], length: int) -> Floats:
    return array("f", [*numbers, *[0] * (length - len(numbers))])


def chips(amount: int) -> Floats:
    return array("f", (amount,))


class Sizes(dict[int, Floats]):
    """The encoding of a hidden zone, cached by its number of cards."""

    def __init__(self, length: int) -> None:
        self._length = length

    def __missing__(self, size: int) -> Floats:
        return self.setdefault(size, padded([size], self._length))


def cards_encoder(length: int, faces: bytes, *, ordered: bool) -> Encoder:
    """The size, a count for each face and, if `ordered`, each face's depth from the top."""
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

    # Most zones are unchanged since the last observation.
    return lru_cache(maxsize=4)(write_row if ordered else write_set)


def value_encoder(default: object, width: int) -> Encoder:
    def write(value: object) -> Floats:
        found = [] if value == default else list(flatten(value))
        # A sequence is most often a history, in which the latest matters most.
        return counted(found[-width:] if isinstance(value, Sequence) else found[:width], width)

    cached = lru_cache(maxsize=64)(write)

    def write_any(value: object) -> Floats:
        try:
            return cached(value)
        except TypeError:  # It cannot be hashed.
            return write(value)

    return write_any


def counted(found: Sequence[Leaf], width: int) -> Floats:
    """A length prefix and then the numbers, padded to `width`."""
    return padded([len(found), *map(_number, found)], width + 1)


def _number(leaf: Leaf) -> float:
    if isinstance(leaf, str):
        return crc32(leaf.encode()) % 0x10000
    return -1 if leaf is None else leaf


def flatten(value: object) -> Iterator[Leaf]:
    """The numbers, words and Nones in a value, depth first. Places and functions give nothing."""
    if isinstance(value, Enum):
        yield value.name
    elif value is None or isinstance(value, int | float | str):
        yield value
    else:
        for part in _parts(value):
            yield from flatten(part)


def _parts(value: object) -> Iterable[object]:
    if isinstance(value, Struct):
        return astuple(value)
    if isinstance(value, Set):  # Its own order may differ from process to process.
        return sorted(value, key=lambda member: repr(list(flatten(member))))
    if isinstance(value, Mapping):
        return value.items()
    if dataclasses.is_dataclass(value):
        return [getattr(value, field.name) for field in dataclasses.fields(value)]
    return value if isinstance(value, Iterable) else ()
