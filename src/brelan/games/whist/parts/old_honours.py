"""Honours before Contract Bridge, when partners counted theirs together."""

from collections.abc import Sequence

from msgspec import Struct


class Honours(Struct, frozen=True):
    """A row of the honours table: worth `points`, or `tricks` times the value of an odd trick."""

    name: str
    points: int
    tricks: int = 0


_TRUMPS = {
    (2, 1): Honours("Three honours", 30, 2),
    (3, 0): Honours("Three honours", 30, 2),
    (2, 2): Honours("Four honours, divided", 40, 4),
    (3, 1): Honours("Four honours, divided", 40, 4),
    (3, 2): Honours("Five honours, divided", 50, 5),
    (4, 0): Honours("Four honours in one hand", 80, 8),
    (4, 1): Honours("Four honours in one hand, and the fifth opposite", 90, 9),
    (5, 0): Honours("Five honours in one hand", 100, 10),
}
_ACES = {
    (2, 1): Honours("Three aces", 30),
    (3, 0): Honours("Three aces", 30),
    (2, 2): Honours("Four aces, divided", 40),
    (3, 1): Honours("Four aces, divided", 40),
    (4, 0): Honours("Four aces in one hand", 100),
}


def honours_of(side: int, held: Sequence[int], trumps: int | None) -> Honours | None:
    """The row that a side earns, given how many honours each of the four hands held."""
    return (_ACES if trumps is None else _TRUMPS).get((max(held[side::2]), min(held[side::2])))
