"""The browser's declarations are generated from the server's types."""

import msgspec
import pytest

from scripts import generate_types


def test_the_declarations_are_up_to_date():
    written = generate_types.FILE.read_text("utf-8")
    assert written == generate_types.declarations(), "Run scripts/generate_types.py."


def test_a_field_is_optional_only_if_it_may_be_left_out():
    class Terse(msgspec.Struct, omit_defaults=True, tag="terse"):
        cell: tuple[int, str]
        owner: int | None = None

    class Full(msgspec.Struct, rename={"faces": "cards"}):
        faces: list[str | None]
        inner: Terse | None = None
        note: str | msgspec.UnsetType = msgspec.UNSET

    found = generate_types.Declarations()
    found.add(Full)
    assert sorted(found.statements.values()) == [
        "export type Full = { cards: (string | null)[]; inner: Terse | null; note?: string };\n",
        'export type Terse = { type: "terse"; cell: [number, string]; owner?: number };\n',
    ]


def test_two_structs_of_one_name_are_refused():
    found = generate_types.Declarations()
    found.add(msgspec.defstruct("Seat", [("name", str)]))
    with pytest.raises(TypeError, match="both be declared as Seat"):
        found.add(msgspec.defstruct("Seat", [("total", int)]))
