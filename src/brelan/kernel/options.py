"""House rules: a frozen, typed record from which forms, flags and docs are all made."""

import types
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import asdict

from brelan.kernel.errors import BadOption, fold, nearest, quote
from brelan.kernel.words import listing

MOST = 1_000_000
_MOST_TEXT = 400
_MOST_ITEMS = 20
_SWITCH = dict.fromkeys(("true", "on", "yes", "1"), True)
_SWITCH |= dict.fromkeys(("false", "off", "no", "0"), False)


class About(Struct, frozen=True):
    """An option's help text, and the bounds of its numbers."""

    help: str
    least: float = 0
    most: float = MOST


class Options(Struct, frozen=True, kw_only=True):
    """What every game takes."""

    deals: Annotated[int | None, About("Stop after this many deals at the latest.", 1)] = None


class ChipOptions(Options, frozen=True, kw_only=True):
    """What every game played for chips takes."""

    chips: Annotated[int, About("Each player's chips at the start.", 1)] = 100


class CappedOptions(Options, frozen=True, kw_only=True):
    """For a game with an end of its own, which weak play could put off for ever."""

    max_deals: Annotated[int, About("Stop here if nobody has won; 0 for no limit.")] = 200


OptionsT = TypeVar("OptionsT", bound=Options)


class OptionSpec(Struct, frozen=True):
    """One option, described. It takes any of `choices`, and any value of its `kind`."""

    name: str
    help: str
    kind: Literal["switch", "choice", "whole", "number", "wholes", "text"]
    default: Any
    choices: tuple[str | int | None, ...]
    least: float
    most: float

    @property
    def allowed(self) -> str:
        """What it takes, in words."""
        span = f"from {self.least:,} to {self.most:,}"
        kinds = {
            "switch": ["true", "false"],
            "whole": [f"a whole number {span}"],
            "number": [f"a number {span}"],
            "wholes": [f"up to {_MOST_ITEMS} whole numbers {span}, with commas between"],
            "text": [f"text of at most {_MOST_TEXT} characters"],
        }
        return listing([*map(spell, self.choices), *kinds.get(self.kind, [])], "or")

    def read(self, given: object) -> object:
        """The value meant by a Python value or by its text."""
        try:
            return self._read(given.strip() if isinstance(given, str) else given)
        except (ValueError, KeyError, TypeError, OverflowError):
            hint = nearest(given, map(spell, self.choices)) if isinstance(given, str) else ""
            raise BadOption(
                f"Option {self.name} takes {self.allowed}, not {quote(given)}.{hint}"
            ) from None

    def _read(self, given: object) -> object:
        if isinstance(given, str) and len(given) > _MOST_TEXT:
            raise ValueError
        for choice in self.choices:
            if fold(spell(choice)) == fold(spell(given)) and not spell(given).startswith("-"):
                return choice
        match self.kind, given:
            case "switch", bool() | str():
                return _SWITCH[str(given).lower()]
            case "whole" | "number", _:
                return self._number(given)
            case "wholes", str() | list() | tuple():
                items = (
                    given.strip("[]()").replace(",", " ").split()
                    if isinstance(given, str)
                    else given
                )
                if len(items) <= _MOST_ITEMS:
                    return () if spell(items) == "none" else tuple(map(self._number, items))
            case "text", str() | list() | tuple() if len(spell(given)) <= _MOST_TEXT:
                return spell(given)
        raise ValueError

    def _number(self, given: Any) -> float:
        if isinstance(given, bool):
            raise TypeError
        number = float(given) if self.kind == "number" else int(given)
        exact = isinstance(given, str) or number == given
        if not (exact and self.least <= number <= self.most):
            raise ValueError
        return number


def spell(value: object) -> str:
    """An option's value as it is typed."""
    if isinstance(value, list | tuple):
        return ",".join(map(spell, value)) or "none"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


_KINDS: dict[object, Any] = {
    bool: "switch",
    int: "whole",
    float: "number",
    tuple: "wholes",
    str: "text",
}


@cache
def describe(options: type[Options]) -> tuple[OptionSpec, ...]:
    """The options of a record type, the general ones last."""
    specs, defaults = [], asdict(options())
    for name, hint in get_type_hints(options, include_extras=True).items():
        if name not in defaults:
            continue
        declared, about = get_args(hint)
        union = get_origin(declared) in (Union, types.UnionType)
        kind: Any = "choice"
        choices: list[Any] = []
        for part in get_args(declared) if union else (declared,):
            if get_origin(part) is Literal:
                choices += get_args(part)
            elif part is types.NoneType:
                choices.append(None)
            else:
                kind = _KINDS[get_origin(part) or part]
        specs.append(
            OptionSpec(
                name, about.help, kind, defaults[name], tuple(choices), about.least, about.most
            )
        )
    return tuple(sorted(specs, key=lambda spec: spec.name in ChipOptions.__struct_fields__))


def build(options: type[OptionsT], given: Mapping[str, object], game: str) -> OptionsT:
    """Check a user's options and make the record."""
    specs = {fold(spec.name): spec for spec in describe(options)}
    values: dict[str, Any] = {}
    for name, value in given.items():
        spec = specs.get(fold(name))
        if spec is None:
            names = [spec.name for spec in specs.values()]
            raise BadOption(
                f"{game} has no option {quote(name)}.{nearest(name, names)} "
                f"Its options are {listing(names)}."
            )
        values[spec.name] = spec.read(value)
    return options(**values)
