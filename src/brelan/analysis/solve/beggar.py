"""How long a deal of Beggar My Neighbor lasts, or the cycle that it falls into."""

from collections import deque
from typing import Any

from brelan.analysis.solve.registry import register_solver
from brelan.analysis.solve.settings import dealt
from brelan.games.parlour.beggar_my_neighbor import DEMANDS, MARKS, PILE, BeggarMyNeighbor
from brelan.kernel.errors import BrelanError

MOST_TRICKS = 200_000


@register_solver(BeggarMyNeighbor)
def solve_beggar(
    game: BeggarMyNeighbor, *, seed: int | None = None, deck: str | None = None
) -> dict[str, Any]:
    """Play a deal out, keeping the position before each trick to detect a cycle."""
    t = dealt(game, seed, deck).table
    piles = [deque(t[PILE[s]][::-1].translate(DEMANDS)) for s in t.seats(0)]
    # From the leader, as the option `deal` has it.
    deal = "/".join("".join(MARKS[demand] for demand in piles[s]) for s in t.seats())
    leader, cards, tricks = t.eldest, 0, 0
    seen: dict[bytes, tuple[int, int]] = {}
    cycle = None
    while sum(map(bool, piles)) > 1:
        position = bytes((leader,)) + b"/".join(map(bytes, piles))
        if position in seen:
            cards_then, tricks_then = seen[position]
            cycle = {
                "cards": cards - cards_then,
                "tricks": tricks - tricks_then,
                "after_cards": cards_then,
                "after_tricks": tricks_then,
            }
            break
        if tricks == MOST_TRICKS:
            raise BrelanError(f"The deal neither ends nor repeats in {MOST_TRICKS:,} tricks.")
        seen[position] = cards, tricks
        leader, heap = _trick(piles, leader)
        piles[leader] += heap
        cards, tricks = cards + len(heap), tricks + 1
    winner = None if cycle else (leader - t.eldest) % len(piles)
    return {"deal": deal, "cards": cards, "tricks": tricks, "cycle": cycle, "winner": winner}


def _trick(piles: list[deque[int]], seat: int) -> tuple[int, list[int]]:
    """Who takes the next heap, and the heap."""
    still_in = {n for n, pile in enumerate(piles) if pile}
    heap: list[int] = []
    demander, owed = None, 0
    while seat != demander and still_in != {seat}:
        if piles[seat]:
            heap.append(piles[seat].popleft())
            if heap[-1]:
                demander, owed = seat, heap[-1]
            elif demander is not None:
                owed -= 1
                if not owed:
                    return demander, heap
                continue
        else:
            still_in.discard(seat)
        seat = (seat + 1) % len(piles)
    return seat, heap
