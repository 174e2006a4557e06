"""Any variable's value as a flat run of plain things."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Set
from enum import Enum
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

Leaf: TypeAlias = float | str | None


def leaves(value: object) -> Iterator[Leaf]:
    """The numbers, words and Nones in a value, depth first. Places and functions give nothing."""
    if isinstance(value, Enum):
        yield value.name
    elif value is None or isinstance(value, int | float | str):
        yield value
    else:
        for part in _parts(value):
            yield from leaves(part)


def _parts(value: object) -> Iterable[object]:
    if isinstance(value, Struct):
        return astuple(value)
    if isinstance(value, Set):  # Its own order may differ from process to process.
        return sorted(value, key=lambda member: repr(list(leaves(member))))
    if isinstance(value, Mapping):
        return value.items()
    if dataclasses.is_dataclass(value):
        return [getattr(value, field.name) for field in dataclasses.fields(value)]
    return value if isinstance(value, Iterable) else ()
