"""Why a move in patience is good, in words for the coach."""

from typing import Any

from brelan.bots.patience.lines import after
from brelan.games.patience.betrothal import ROW
from brelan.games.patience.big_forty import WASTE
from brelan.games.patience.parts.columns import ColumnPatience
from brelan.kernel import STOCK, Move, Table


def column_effect(t: Table[ColumnPatience[Any]], move: Move) -> str:
    """What a move does, to follow "This"."""
    if move.verb != "move":
        return "turns a card" if move.verb == "turn" else "turns the waste over"
    source, target, *run = move.value
    if target in t.game.foundations:
        return f"puts {t.signs(move.card)} up"
    if source not in t.game.columns:
        return f"takes {t.signs(move.card)} from the waste"
    if under := t[source][: -len(run[0]) if run else -1]:
        return f"frees {t.signs(under[-1])}"
    return "makes a space" if t.game.fills_spaces else "joins two runs"


def removal_effect(t: Table[Any], move: Move) -> str:
    """The same, in Betrothal."""
    start = t[ROW].index(move.value)
    left, right = t[ROW][start - 1], t[ROW][start + len(move.value)]
    return f"brings {t.signs(left)} next to {t.signs(right)}"


def why_move(t: Table[ColumnPatience[Any]], move: Move) -> str:
    """For a move that the look-ahead chose."""
    if move.verb != "move":
        then = {"turn": "turn a card", "redeal": "turn the waste over"}.get(move, "give up")
        return f"Nothing in sight improves the layout, so {then}."
    effect, (source, target, *_) = column_effect(t, move), move.value
    if target in t.game.foundations:
        return f"This {effect}."
    if source is WASTE:
        why = "before the next card buries it" if t[STOCK] else "to reach the rest"
        return f"This {effect}, {why}."
    moved = after(t, move)
    if any(any(t.game.ways_up(moved, card)) for card in moved[source][-1:]):
        return f"This {effect}, which can then go up."
    return f"This {effect}, on the way to a tidier layout."


def why_waste_move(t: Table[Any], move: Move) -> str:
    """For playing or leaving the top of the waste, where rollouts overruled the look-ahead."""
    card = t.signs(t[WASTE][-1])
    if move == "turn":
        return f"Leave {card} in the waste: in a column it would do more harm than good."
    place = f"on {t.signs(onto[-1])}" if (onto := t[move.value[1]]) else "in the space"
    return f"Put {card} {place} now: it is likely to be missed if the next card buries it."
