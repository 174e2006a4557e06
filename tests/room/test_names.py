import pytest

from brelan.room.names import clean_text, name_key
from brelan.room.refusals import Refused

DIFFERENT = [
    ("さどう", "さとう"),
    ("ハン", "パン"),
    ("バン", "パン"),
    ("Зои", "Зой"),
    ("ป่า", "ป้า"),
    ("कर्म", "करम"),
    ("أمل", "إمل"),
]
SAME = [
    ("José", "JOSE"),
    ("Nguyễn", "nguyen"),
    ("İpek", "ipek"),
    ("Strauß", "STRAUSS"),
    ("Mary-Ann", "mary ann"),
    ("\uff21\uff4e\uff4e", "Ann"),
    ("ｻﾄﾞｳ", "サドウ"),
    ("さと\u3099う", "さどう"),
    ("A\u200dnn", "Ann"),
    ("Ann\u3164", "Ann"),
    ("\u2800Ann\ufe0f", "Ann"),
    ("Jose\u034f\u0301", "Jose"),
]
BLANK = [*"\u3164\u115f\u1160\uffa0\u2800\u0301\ufe0f\u034f\u17b4\U000e0100", "\u3164 \u200d\u0301"]


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_a_mark_that_matters_in_its_script_makes_another_name(one, other):
    assert name_key(one) != name_key(other)


@pytest.mark.parametrize(("one", "other"), SAME)
def test_case_width_latin_accents_and_invisible_characters_do_not(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize("text", BLANK, ids=ascii)
def test_text_with_nothing_to_see_is_refused(text):
    with pytest.raises(Refused, match="A name needs at least one character that can be seen"):
        clean_text(text, "A name", 20)


@pytest.mark.parametrize("text", ["❤\ufe0f", "👩\u200d🚀", "⠁⠝⠝", "한", "?", "\U0001fae8"])
def test_symbols_are_something_to_see(text):
    assert clean_text(text, "A name", 20) == text


def test_the_table_goes_by_these_rules(server, gather):
    ann, bob = gather(server, 2, start=False)
    ann.do("sit", seat=0, name="さとう")
    bob.do("sit", seat=1, name="さどう")
    assert "already called" in bob.refused("sit", seat=1, name="さとう\u3164")
    assert "can be seen" in bob.refused("sit", seat=1, name="\u3164")
    assert "can be seen" in bob.refused("chat", text="\u2800\u2800")
    assert [seat["name"] for seat in bob.company["seats"][:2]] == ["さとう", "さどう"]
