import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from tests.games.patience.layouts import columns, laid_out, numbered, refused, verdict
from tests.support import legal, play

NAME = "beleaguered-castle"
VERBS = {"move", "resign"}


def test_deal_one_and_its_four_opening_moves():
    state = numbered(NAME)
    assert "/".join(columns(state)) == (
        "JD KD KS QH 8H 6C/2D KC 9D 4H 2C 3D/9H 9S QD 4D JH 8C/JC 5S JS 7S 7D TC/"
        "5D QC 3C 3S 6D 6S/7H KH 4C TD 8S 9C/7C 3H 5C 4S 8D 2H/5H 2S TS TH QS 6H"
    )
    assert legal(state, "move") == {
        "move 2H to foundation",
        "move 2H to 3D",
        "move 8C to 9C",
        "move 9C to TC",
    }


def test_cards_move_singly():
    state = play(numbered(NAME), "move 8C to 9C")
    refused(state, "move 9C to TC", "Only the exposed card")
    assert columns(play(state, "move TC to JH"))[2] == "9H 9S QD 4D JH TC"


def test_no_move_left():
    state = laid_out(numbered(NAME), ["KS", "KH", "KD", "KC", "9S", "9H", "5D 4C", "5C"])
    assert not play(state.copy(), "move 4C to 5C").is_over
    stuck = laid_out(state, ["KS", "KH", "KD", "KC", "9S", "9H", "5D", "5C"])
    assert verdict(stuck) == "No move was left. Cards on the foundations: 4 of 52."


def test_any_card_goes_into_any_space():
    state = laid_out(numbered(NAME), ["3C KS", "", "KD", "KC", "9S", "", "5D", "5C"])
    assert legal(state, "move KS") == {"move KS to space", "move KS to space 6"}
    assert columns(play(state, "move KS to space 6; move 9S to space"))[:6] == [
        "3C", "9S", "KD", "KC", "", "KS",
    ]  # fmt: skip


def test_in_streets_and_alleys_the_aces_go_up_as_they_come():
    state = numbered(NAME, aces_out=False)
    assert state.results() == [0]
    state = laid_out(state, ["AS", "2S", "KH"])
    assert "move KH to AS" not in legal(state)
    refused(state, "move 2S to foundation", "up from the ace")
    assert play(state, "move AS to 2S; move AS to foundation").results() == [1]


@pytest.mark.parametrize(
    ("theirs", "aces_out"), [("beleaguered_castle", True), ("streets_and_alleys", False)]
)
def test_layouts_match_pysol_cards(theirs, aces_out):
    for number in [*range(1, 40), 31999, 32000, 32001, 100000, 10**19 + 7]:
        game = Game(theirs, number, RandomBase.DEALS_PYSOLFC)
        rows = game.calc_layout_string(CardRenderer(True)).splitlines()[-8:]
        assert columns(numbered(NAME, number, aces_out=aces_out)) == rows
