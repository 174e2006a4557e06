"""A best-first search that keeps every position whole, so that exhausting it is a proof."""

import time
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from brelan.analysis.compiling import compiled

Words = NDArray[np.uint64]
Numbers = NDArray[np.int32]
Outcome = Literal["won", "lost", "time", "memory", "positions"]

# What a patience says of each position that it reaches.
FROM, MOVED, LEFT, SCORE, KIND = range(5)
# What is kept beside each position.
_PARENT, _DEPTH, _NEXT, _CARD = range(4)
_NOBODY, _EXPANDED = -1, -2
_SIZE, _BEST = range(2)
_RANKS = 1 << 13
_KINDS = 1 << 16
_MOST_BATCH = 128
_MOST_SLOT_BYTES = 24  # A position's share of the index, when the old and the new both exist.


class Puzzle(NamedTuple):
    """A patience as the search sees it.

    `expand(keys, batch, children, facts)` writes the positions one move on from a batch, and
    returns their number. `LEFT` is a floor on the moves still needed, 0 only in a win. `SCORE`
    and `KIND` set the order alone: low scores go first, but a kind that is met often waits.
    """

    start: Words
    expand: Callable[[Words, Numbers, Words, Numbers], int]
    most_moves: int
    boredom: int  # Added to a score each time the number met of its kind doubles.


class Found(NamedTuple):
    outcome: Outcome
    positions: int
    line: list[tuple[int, Words]]  # Each card moved, or 0, and the position that it makes.


def explore(
    puzzle: Puzzle, positions: int, deadline: float, megabytes: int, move_limit: int = 0
) -> Found:
    """Search until a verdict or a limit. `deadline` is on the thread's CPU clock.

    The limits are looked at between batches, so `positions` may be passed by a few per cent.
    """
    width, brood = len(puzzle.start), _MOST_BATCH * puzzle.most_moves
    room = (megabytes << 20) // (8 * width + 16 + _MOST_SLOT_BYTES)
    keys, notes = np.empty((1, width), np.uint64), np.empty((1, 4), np.int32)
    keys[0], notes[0] = puzzle.start, (_NOBODY, 0, _EXPANDED, 0)
    children, facts = np.empty((brood, width), np.uint64), np.empty((brood, 5), np.int32)
    queues, met = np.full(_RANKS, _NOBODY, np.int32), np.zeros(_KINDS, np.int32)
    tally, batch = np.array([1, 0], np.int32), np.zeros(_MOST_BATCH, np.int32)
    slots, taken = np.empty(0, np.int32), 1
    while taken:
        size = int(tally[_SIZE])
        if time.thread_time() > deadline:
            return Found("time", size, [])
        if size > positions:
            return Found("positions", size, [])
        born = puzzle.expand(keys, batch[:taken], children, facts)
        if size + born > room:
            return Found("memory", size, [])
        if size + born > len(keys) or not len(slots):
            length = max(1 << 12, 1 << (size + born).bit_length())
            try:
                # In place, so that the old and the new are not both held.
                keys.resize((min(length, room), width), refcheck=False)
                notes.resize((min(length, room), 4), refcheck=False)
                slots = np.full(2 * length, _NOBODY, np.int32)
            except MemoryError:
                return Found("memory", size, [])
            _index(keys, size, slots)
        won = _admit(
            keys,
            notes,
            slots,
            queues,
            met,
            tally,
            children,
            facts[:born],
            puzzle.boredom,
            move_limit,
        )
        if won != _NOBODY:
            return Found("won", int(tally[_SIZE]), _line_to(won, keys, notes))
        taken = _take(notes, queues, tally, batch[: 4 + size // 256])
    return Found("lost", int(tally[_SIZE]), [])


def _line_to(node: int, keys: Words, notes: Numbers) -> list[tuple[int, Words]]:
    line = []
    while node:
        line.append((int(notes[node, _CARD]), keys[node].copy()))
        node = notes[node, _PARENT]
    return line[::-1]


@compiled
def _hash(keys: Words, row: int) -> int:
    mixed = np.uint64(0)
    for word in range(keys.shape[1]):
        mixed = (mixed ^ keys[row, word]) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(29)
    return int(np.uint32((mixed * np.uint64(0xBF58476D1CE4E5B9)) >> np.uint64(32)))


@compiled
def _index(keys: Words, size: int, slots: Numbers) -> None:
    mask = len(slots) - 1
    for node in range(size):
        slot = _hash(keys, node) & mask
        while slots[slot] != _NOBODY:
            slot = (slot + 1) & mask
        slots[slot] = node


@compiled
def _admit(
    keys: Words,
    notes: Numbers,
    slots: Numbers,
    queues: Numbers,
    met: Numbers,
    tally: Numbers,
    children: Words,
    facts: Numbers,
    boredom: int,
    move_limit: int,
) -> int:
    """Queue the children that are new. Returns one that wins, if any does."""
    mask, width = len(slots) - 1, keys.shape[1]
    for child in range(len(facts)):
        depth = notes[facts[child, FROM], _DEPTH] + 1
        if move_limit and depth + facts[child, LEFT] > move_limit:
            continue
        slot = _hash(children, child) & mask
        node = slots[slot]
        while node != _NOBODY:
            word = 0
            while word < width and keys[node, word] == children[child, word]:
                word += 1
            if word == width:
                break
            slot = (slot + 1) & mask
            node = slots[slot]
        if node == _NOBODY:
            node = tally[_SIZE]
            slots[slot] = node
            tally[_SIZE] += 1
            for word in range(width):
                keys[node, word] = children[child, word]
            due = True
        elif depth < notes[node, _DEPTH]:
            # Under a limit, a shorter way here may bring into reach what was cut off.
            due = move_limit > 0 and notes[node, _NEXT] == _EXPANDED
        else:
            continue
        notes[node, _PARENT] = facts[child, FROM]
        notes[node, _DEPTH] = depth
        notes[node, _CARD] = facts[child, MOVED]
        if facts[child, LEFT] == 0:
            return int(slots[slot])
        if due:
            kind = facts[child, KIND] & (_KINDS - 1)
            met[kind] += 1
            rank = facts[child, SCORE] + (2 * depth if move_limit else 0)
            times = met[kind] >> 1
            while times:
                rank += boredom
                times >>= 1
            rank = max(0, min(rank, _RANKS - 1))
            notes[node, _NEXT] = queues[rank]
            queues[rank] = node
            if rank < tally[_BEST]:
                tally[_BEST] = rank
    return _NOBODY


@compiled
def _take(notes: Numbers, queues: Numbers, tally: Numbers, batch: Numbers) -> int:
    """Fill a batch with the best positions that wait, and return their number."""
    taken = 0
    while taken < len(batch) and tally[_BEST] < _RANKS:
        node = queues[tally[_BEST]]
        if node == _NOBODY:
            tally[_BEST] += 1
            continue
        queues[tally[_BEST]] = notes[node, _NEXT]
        notes[node, _NEXT] = _EXPANDED
        batch[taken] = node
        taken += 1
    return taken
