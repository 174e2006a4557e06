"""Filling in what a record takes from earlier ones: by `#` and `##`, or by leaving a tag out."""

from brelan.pbn.text import DEAL_TAGS, TABLE_TAGS, Tags
from brelan.pbn.values import board_number

_OF_THE_BOARD = ("deal", "dealer", "vulnerable")
_AFFECT_SCORE = frozenset({*DEAL_TAGS, *TABLE_TAGS, *_OF_THE_BOARD})


class Inheritance:
    """The values that a file's records have given so far. Pass it each record in order."""

    def __init__(self) -> None:
        self._last: dict[str, str] = {}
        self._nearest: dict[str, str] = {}  # Each tag's latest value, however far back.
        self._standing: dict[str, str] = {}  # Those given with `##`.
        self._spellings: dict[str, str] = {}
        self._boards: dict[tuple[str, int | None], dict[str, str]] = {}

    def fill_in(self, tags: Tags) -> tuple[str, ...]:
        """Complete a record's values, and give any warnings."""
        heading = tags.is_heading
        self._spellings |= tags.spellings
        tags.spellings = self._spellings
        given = {name: self._resolve(tags, name) for name in tags.values}
        values = tags.values = self._standing | given
        last, self._last = self._last, values
        event, warnings = values.get("event", self._nearest.get("event", "")), tuple[str, ...]()
        if tags.error:
            # The damaged line may have held any tag, so nothing that scores is inherited past it.
            self._last = {}
            self._nearest = {n: v for n, v in self._nearest.items() if n not in _AFFECT_SCORE}
            if values.keys() >= DEAL_TAGS:
                self._boards[event, board_number(tags)] = values
        elif not heading:
            warnings = self._from_its_board(tags, event, last)
        self._nearest |= {
            n: v for n, v in values.items() if not (tags.error and n in _AFFECT_SCORE)
        }
        return warnings

    def _resolve(self, tags: Tags, name: str) -> str:
        value = tags.values[name]
        if value == "#":
            if name in _AFFECT_SCORE and name not in self._nearest:
                tags.reject(f"{name.title()} is '#', but no sound record before gives a value.")
            return self._nearest.get(name, "")
        if value.startswith("##"):
            value = self._standing[name] = value[2:]
        elif name in _AFFECT_SCORE:  # Inheriting it silently would give a wrong score.
            self._standing.pop(name, None)
        elif name in self._standing:  # The standard's example is the date of a second day.
            self._standing[name] = value
        return value

    def _from_its_board(self, tags: Tags, event: str, last: dict[str, str]) -> tuple[str, ...]:
        values = tags.values
        # A deal is taken only from the same board: a neighbour's would give a wrong score.
        if "board" not in values and values.get("deal") in (None, last.get("deal")):
            values |= {n: last[n] for n in ("board", *_OF_THE_BOARD) if n in last} | values
        key = event, board_number(tags)
        earlier = self._boards.get(key, {}) if key[1] is not None else {}
        if values.get("deal") in (None, earlier.get("deal")):
            values |= {name: earlier[name] for name in _OF_THE_BOARD if name in earlier} | values
        self._boards[key] = values
        if key[1] or "vulnerable" not in last or "vulnerable" in values:
            return ()
        values["vulnerable"] = last["vulnerable"]
        return ("It has no board number or Vulnerable tag, so the last record's was used.",)
