"""The observation tensor: what a seat sees, as a flat array of a fixed shape."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial
from itertools import islice
from types import MappingProxyType
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from brelan.kernel import Account, Ask, Game, Table, Var, Zone
from brelan.kernel.card_play import LayCard
from brelan.kernel.places import Place, eye
from brelan.research import encoders
from brelan.research.encoders import Encoder, Floats, Sizes, counted, flatten, padded
from brelan.research.listing import OTHER, Listed, faces

Array: TypeAlias = NDArray[np.float32]
Slot: TypeAlias = tuple[int, Sizes | None, Encoder]
"""The segment that a place fills, and its encoder: by size for a hidden zone, else by value."""

_ASKED, _SPELT = 6, 16
_HEAD, _ASK, _SPELLING, _SPARE = range(4)  # The first segments. The last is empty.
_FLOAT = np.dtype(np.float32)
_KINDS: dict[str, type[Place]] = {"chips": Account, "values": Var}


_LEFT_OUT: Slot = _SPARE, None, lambda value: padded((), 0)


class Layout:
    """`slices` names the entries. `high` bounds those that count cards, seats or actions."""

    def __init__(self, game: Game[Any], places: Iterable[Listed], actions: int) -> None:
        self._players, self._faces = game.players, faces(game)
        self._slices: dict[str, slice] = {}
        self._blank: list[Floats] = []
        self._starts: list[int] = []
        self.high: list[float] = []
        players, pack, any_number = game.players, len(game.pack), np.inf
        self._add(*((n, players, 1) for n in ("seat", "turn", "dealer")), ("deal", 1, any_number))
        self._add(("asked", _ASKED + 1, any_number))
        self._add(("spelt", _SPELT, actions))
        self._add()
        self._listed: dict[tuple[type[Place], str], tuple[int, Listed]] = {}
        size, cards = ("size", 1, pack), ("cards", len(self._faces), pack)
        for place in places:
            self._listed[_KINDS.get(place.kind, Zone), place.id] = len(self._blank), place
            pieces: dict[str, list[tuple[str, int, float]]] = {
                "sizes": [size],
                "sets": [size, cards],
                "rows": [size, cards, ("order", len(self._faces), pack)],
                "chips": [("chips", 1, any_number)],
                "values": [("value", place.width + 1, any_number)] if place.width else [],
            }
            self._add(*((f"{place.id} {name}", *rest) for name, *rest in pieces[place.kind]))
        self.slices, self.size = MappingProxyType(self._slices), len(self.high)
        self._head = lru_cache(maxsize=1024)(self._write_head)
        self._seat_slots = lru_cache(maxsize=256)(partial(_SeatSlots, self))
        self.slot = cache(self._slot)

    def _add(self, *pieces: tuple[Any, ...]) -> None:
        self._starts.append(len(self.high))
        for name, length, high in pieces:
            self._slices[name] = slice(len(self.high), len(self.high) + length)
            self.high += [high] * length
        self._blank.append(padded((), len(self.high) - self._starts[-1]))

    def observe(self, t: Table, ask: Ask | None, seat: int | None, spelt: Sequence[int]) -> Array:
        """It masks what `Table.seen_by` does, without copying the table."""
        parts, values = self._blank.copy(), t.values
        parts[_HEAD] = self._head(seat, ask and ask.seat, t.dealer, t.deal_number)
        if type(ask) is not LayCard and ask is not None:
            parts[_ASK] = counted(list(islice(flatten(ask), 1, _ASKED + 1)), _ASKED)
        if spelt:
            parts[_SPELLING] = padded([action + 1 for action in spelt[::-1][:_SPELT]], _SPELT)
        seat_slots = (
            self._seat_slots(seat, *t.audiences.items()) if t.audiences else self._seat_slots(seat)
        )
        slots = seat_slots.slots
        for place, value in values.items():
            try:
                part, sizes, write = slots[place]
            except KeyError:
                part, sizes, write = seat_slots.add(place)
            parts[part] = write(value) if sizes is None else sizes[len(value)]
        observation: Array = np.ndarray(self.size, _FLOAT, bytearray().join(parts))
        for place, (part, sizes, write) in seat_slots.pooled:
            if value := values.get(place):
                written = write(value) if sizes is None else sizes[len(value)]
                start = self._starts[part]
                observation[start : start + len(written)] += np.frombuffer(written, _FLOAT)
        return observation

    def _write_head(self, seat: int | None, turn: int | None, dealer: int, deal: int) -> Floats:
        marks = [n == one for one in (seat, turn, dealer) for n in range(self._players)]
        return padded([*marks, deal], 0)

    def segment_for(self, place: Place) -> tuple[int, Listed] | None:
        """A place's own segment; or, for cards and chips, the nearest that can sum it."""
        kind = next(kind for kind in (Zone, Account, Var) if isinstance(place, kind))
        ids = [place.id]
        if kind is not Var:
            ids += [place.id.rsplit(".", n + 1)[0] for n in range(len(place.index))]
            ids += [f"{OTHER}.{place.owner}", OTHER]
        return next(filter(None, (self._listed.get((kind, each)) for each in ids)), None)

    def _slot(self, place: Place, seen: bool) -> tuple[Slot, bool]:
        """How a place is encoded, and whether it is summed with others."""
        segment_for = self.segment_for(place)
        if segment_for is None or not segment_for[1].width:
            return _LEFT_OUT, False
        part, listed = segment_for
        length, pooled = len(self._blank[part]), listed.id != place.id
        if isinstance(place, Zone):
            if not seen or listed.kind == "sizes":
                return (part, Sizes(length), _LEFT_OUT[2]), pooled
            ordered = place.ordered and listed.kind == "rows" and not pooled
            write = encoders.cards_encoder(length, self._faces, ordered=ordered)
        elif isinstance(place, Account):
            write = encoders.chips
        elif seen:
            write = encoders.value_encoder(place.default, listed.width)
        else:
            return (part, None, lambda value: padded([-1], length)), pooled
        return (part, None, write), pooled


class _SeatSlots:
    """A cache of each place's slot for one seat, given what has been revealed this deal."""

    def __init__(self, layout: Layout, seat: int | None, *audiences: tuple[Place, int]) -> None:
        self._layout, self._me, self._audiences = layout, eye(seat), dict(audiences)
        self.slots: dict[Place, Slot] = {}
        self.pooled: list[tuple[Place, Slot]] = []

    def add(self, place: Place) -> Slot:
        seen = bool(self._audiences.get(place, place.audience) & self._me)
        slot, pooled = self._layout.slot(place, seen)
        if pooled:
            self.pooled = [*{**dict(self.pooled), place: slot}.items()]
        return self.slots.setdefault(place, _LEFT_OUT if pooled else slot)
