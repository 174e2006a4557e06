"""Punto Banco's scoreboards, drawn from a shoe's results: `P`, `B` or `T` for each coup."""

import re

from brelan.scene.widgets import Bead, Road, Tone

ROWS = 6
_TONES: dict[str, Tone] = {"P": "blue", "B": "red", "T": "green"}


def bead_plate(results: str) -> Road:
    """Every coup in order, down each column."""
    beads = (Bead(n % ROWS, n // ROWS, _TONES[won], won) for n, won in enumerate(results))
    return Road("Bead plate", tuple(beads))


def big_road(results: str) -> Road:
    """A column for each streak, turning right when it can go no lower.

    Ties are counted on the ring before them, or on the first ring if they open the shoe.
    """
    wins = re.findall("T*[PB]T*", results)
    if results and not wins:
        return Road("Big road", (Bead(0, 0, "green", str(len(results))),), hollow=True)
    rings: dict[tuple[int, int], Bead] = {}
    row, column, head, streak = 0, 0, -1, ""
    for win in wins:
        winner = win.strip("T")
        if winner != streak:
            head += 1
            while (0, head) in rings:  # A tail has run along the top row.
                head += 1
            row, column, streak = 0, head, winner
        elif column == head and row + 1 < ROWS and (row + 1, column) not in rings:
            row += 1
        else:
            column += 1
        rings[row, column] = Bead(row, column, _TONES[winner], str(len(win) - 1 or ""))
    return Road("Big road", tuple(rings.values()), hollow=True)
