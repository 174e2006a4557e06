"""The places that hold a game's state: zones of cards, accounts of chips, and variables.

Declare each once, at the top of a module. Indexing gives one of a set: `HAND[seat]`,
`MELD[side][n]`. Cards and variables are hidden from everyone unless the declaration says otherwise.
"""

import importlib
import operator
import sys
from collections.abc import Sequence
from typing import Any, Generic, Literal, Self, TypeAlias, TypeVar

T = TypeVar("T")

# An audience is a set of seats as a bit mask. Everyone includes spectators.
EVERYONE = -1
NOBODY = 0
OWNER = -2  # Only in declarations: the seat that the first index names.
_SPECTATORS = 1 << 29

Role: TypeAlias = Literal[
    "hand",  # held by its owner
    "front",  # on the table before its owner
    "trick",  # in the middle, each card towards whoever played it
    "taken",  # put by, at its owner's elbow
    "melds",  # on the shelf of its owner's side
    "stock",  # in the middle, to be drawn from
    "turn-up",  # half under the stock
    "discard",  # beside the stock
    "board",  # in the middle, under a label
    "cell",  # in a patience's grid
    "away",  # off the table
]
Style: TypeAlias = Literal[
    "fan",  # overlapping sideways, sorted
    "row",  # side by side, in the order laid
    "pile",  # squared up, the top card showing
    "packet",  # squared up face down, even if everyone knows what is in it
    "cascade",  # overlapping downwards
    "spread-left",  # overlapping sideways, the last card on the left
    "spread-right",
]

_declared: dict[tuple[str, str, str], "Place"] = {}


def eye(seat: int | None) -> int:
    """The audience that is one seat, or the spectators."""
    return _SPECTATORS if seat is None else 1 << seat


def _find(module: str, kind: str, name: str) -> "Place":
    importlib.import_module(module)
    return _declared[module, kind, name]


class Place:
    """A key into the table. Places compare by identity, which keeps look-ups fast."""

    default: Any
    keep = True  # Whether its value outlasts the deal.

    def __init__(self, name: str, seen: int, owned: bool) -> None:
        self.name = self.id = name
        self.index: tuple[int, ...] = ()
        self.owner: int | None = None
        self.audience = NOBODY if seen == OWNER else seen
        self._seen, self.owned = seen, owned or seen == OWNER
        self._members: dict[int, Self] = {}
        # Like an enum, a place is pickled by where it was declared.
        frame = sys._getframe(1)
        while frame.f_back and frame.f_code.co_name != "<module>":
            frame = frame.f_back
        key = (frame.f_globals["__name__"], type(self).__name__, name)
        _declared[key] = self
        self._recipe: tuple[Any, ...] = (_find, key)

    def __getitem__(self, index: int) -> Self:
        try:
            return self._members[index]
        except KeyError:
            return self._members.setdefault(index, self._member(index))

    def _member(self, index: int) -> Self:
        member = object.__new__(type(self))
        for attribute, value in vars(self).items():
            setattr(member, attribute, value)
        member.id, member.index = f"{self.id}.{index}", (*self.index, index)
        member._members, member._recipe = {}, (operator.getitem, (self, index))
        if self.owned and not self.index:
            member.owner = index
            if self._seen == OWNER:
                member.audience = eye(index)
        return member

    # Indexing never runs out, so iterating would never end.
    __iter__ = None

    def __reduce__(self) -> tuple[Any, ...]:
        return self._recipe

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"


class Zone(Place):
    """Somewhere cards lie. The top card is the last.

    A zone that is not `ordered` is kept sorted, so its order can give nothing away. Zones of one
    `group` and index are drawn together, lowest `layer` first: a hand's down and up cards.
    """

    default = b""

    def __init__(
        self,
        name: str,
        role: Role,
        style: Style,
        *,
        seen: int = NOBODY,
        owned: bool = False,
        ordered: bool | None = None,
        label: str = "",
        group: str = "",
        layer: int = 0,
    ) -> None:
        super().__init__(name, seen, owned or role in ("hand", "front", "taken", "melds"))
        self.role, self.style, self.label = role, style, label
        self.ordered = style != "fan" if ordered is None else ordered
        self.group, self.layer = group or name, layer


class Account(Place):
    """Somewhere chips lie, always in public. A stake is drawn by the zones of its `group`."""

    default = 0

    def __init__(
        self,
        name: str,
        role: Literal["stack", "stake", "pot", "house"],
        *,
        label: str = "",
        group: str = "",
    ) -> None:
        super().__init__(name, EVERYONE, role in ("stack", "stake"))
        self.role, self.label, self.group = role, label, group
        self.on_table = role in ("stake", "pot")  # Its chips are still to be won or lost.


class Var(Place, Generic[T]):
    """An immutable value, set back to `default` for each deal unless it is to `keep`.

    Everyone may know that a hidden variable has been set. `among` lists what it might have been
    set to, for samples to draw from.
    """

    def __init__(
        self,
        name: str,
        default: T,
        *,
        seen: int = NOBODY,
        keep: bool = False,
        among: Sequence[T] = (),
    ) -> None:
        if seen != EVERYONE and not among:
            raise TypeError(f"Variable {name!r} is hidden, so it needs `among`.")
        super().__init__(name, seen, owned=False)
        self.default, self.keep, self.among = default, keep, tuple(among)


class Sealed:
    """Stands, in a view, for a value that the seat cannot see. Used as a class, never called."""


STOCK = Zone("stock", "stock", "pile", label="Stock")
HAND = Zone("hand", "hand", "fan", seen=OWNER)
CHIPS = Account("chips", "stack")
POT = Account("pot", "pot", label="Pot")
HOUSE = Account("house", "house", label="House")
SCORE = Var("score", 0, seen=EVERYONE, keep=True)  # By side.
