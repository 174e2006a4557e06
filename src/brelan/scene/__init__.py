"""What a seat is shown: a game's notes, the layout of its table, and the events sent to it."""

from brelan.scene.notes import Notes

__all__ = ["Notes"]
