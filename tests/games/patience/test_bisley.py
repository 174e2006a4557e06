import pytest

from brelan.games.patience.bisley import KINGS
from brelan.games.patience.parts.columns import FOUNDATION
from brelan.scene.refusals import why_not
from tests.games.patience.layouts import columns, laid_out, numbered, refused, run, verdict
from tests.support import at, legal, play

VERBS = {"move", "resign"}


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        (
            "classic",
            "KC 5C 7D/9S TS 6D/5S QH 8S/QC 4H 8D/JD KH 4D QS/2D 3H 7S 6C/9H 2S 3S 3D/JC KS TD 8C/"
            "5D 9D 4S TC/7H QD TH 6S/7C JS 8H 9C/5H 3C 2C 2H/KD 4C JH 6H",
        ),
        (
            "pysol",
            "JD QC QH 6D/2D KH 4H 8S/9H 3H 4D 8D/JC 2S 7S QS/5D KS 3S 6C/7H 9D TD 3D/7C QD 4S 8C/"
            "5H JS TH TC/KD 3C 8H 6S/KC 4C 2C 9C/9S 5C JH 2H/5S TS 7D 6H",
        ),
    ],
)
def test_deal_one(layout, expected):
    assert columns(numbered("bisley", layout=layout)) == expected.split("/")


def test_the_nine_opening_moves():
    state = numbered("bisley")
    moves = ["2H aces", "7D 6D", "7D 8D", "6D 7D", "8D 7D", "9C 8C", "9C TC", "8C 9C", "TC 9C"]
    assert legal(state, "move") == {f"move {move.replace(' ', ' to ')}" for move in moves}
    refused(state, "move QS to kings", "down from the king")
    refused(state, "move 2C to aces", "Only the exposed card")
    refused(state, "move 7D to 8S", "a card of its suit")


def test_a_space_is_never_filled():
    state = play(numbered("bisley"), "move 2H to aces; move 2C to aces; move 3C to aces")
    assert (state.results(), columns(state)[11]) == ([7], "5H")
    play(state, "move 5H to 6H")
    assert not legal(state, "move 5H")
    refused(state, "move 7D to space", "never filled")
    assert "never filled" in why_not(state.view(0), "7D", "column.0", "column.11")


@pytest.mark.parametrize("end", ["aces", "kings"])
def test_the_foundations_meet_anywhere(end):
    done = {FOUNDATION[n]: run(suit) for n, suit in enumerate("CDHS")}
    done |= {FOUNDATION[2]: run("H", "A23456"), KINGS[2]: run("H", "KQJT98")}
    state = laid_out(numbered("bisley"), ["7H"], done)
    assert legal(state) == {"move 7H to aces", "move 7H to kings", "resign"}
    assert verdict(play(state, f"move 7H to {end}")) == "It came out, in 1 move."
    assert state.results() == [52]


def test_a_king_starts_its_own_foundation_or_ends_the_aces():
    state = laid_out(numbered("bisley"), ["KH", "QS KS"], {FOUNDATION[2]: run("H", "A23456789TJQ")})
    assert legal(state, "move") == {"move KH to aces", "move KH to kings", "move KS to kings"}
    assert at(play(state, "move KS to kings; move QS to kings"), KINGS[3]) == "KS QS"


def test_building_goes_either_way():
    state = laid_out(numbered("bisley"), ["8D", "7D", "6D", "5D"])
    play(state, "move 7D to 8D; move 6D to 7D; move 6D to 5D; move 7D to 6D")
    assert columns(state)[:4] == ["8D", "", "", "5D 6D 7D"]
