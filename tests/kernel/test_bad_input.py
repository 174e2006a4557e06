"""Each kind of bad input names its cause and what is allowed, and changes nothing."""

import re

import pytest

import brelan
from tests.support import dealt, legal, play, play_out, start


def refused(words):
    return pytest.raises(brelan.BrelanError, match=re.escape(words))


@pytest.mark.parametrize("name", ["BOURRÉ", "bourre", " Booray ", "Bourre\u0301"])
def test_names_load_in_any_spelling(name):
    assert brelan.load(name).id == "bourre"


@pytest.mark.parametrize(
    ("name", "players", "options", "words"),
    [
        ("bouree", None, {}, "no game called 'bouree'. Did you mean 'bourre'?"),
        (7, None, {}, "named by text"),
        ("x" * 10**6, None, {}, "no game called"),
        ("baseball", 16, {}, "Baseball seats 2 to 7, not 16."),
        ("bezique", "2", {}, "Bezique seats 2, not '2'."),
        ("bisley", True, {}, "seats 1, not True"),
        ("bourre", None, {"anti": 2}, "no option 'anti'. Did you mean 'ante'? Its options are"),
        ("bourre", None, {"style": "luisiana"}, "takes classic or louisiana, not 'luisiana'. Did"),
        ("bourre", None, {"ante": 0}, "a whole number from 1 to 1,000,000, not 0"),
        ("bourre", None, {"ante": True}, "not True"),
        ("bourre", None, {"ante": 1.5}, "not 1.5"),
        ("bourre", None, {"ante": float("nan")}, "not nan"),
        ("bourre", None, {"ante": 10**5000}, "not a value that large"),
        ("bourre", None, {"ante": [10**5000]}, "Option ante takes"),
        ("bourre", None, {"ante": None}, "not None"),
        ("bourre", None, {"ante": 101}, "cannot be more than chips"),
        ("bourre", None, {"deals": 0}, "none or a whole number from 1"),
        ("black-lady", None, {"moon": "maybe"}, "takes true or false"),
        ("blackjack", None, {"double_on": [8]}, "whole numbers from 9 to 11"),
        ("bourre", None, {"style": "\x1b[2J"}, r"'\x1b[2J'"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_load(name, players, options, words):
    with refused(words):
        brelan.load(name, players, **options)


def test_options_may_be_given_as_text():
    typed = brelan.load("blackjack", double_on="9, 10", payoffs="OFF", limit=" 5", deals="none")
    options = brelan.load("blackjack", double_on=[9, 10], payoffs=False, limit=5).options
    assert typed.options == options
    assert (options.double_on, options.payoffs, options.limit) == ((9, 10), False, 5)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"deck": "AS 1X"}, "'1X' is not a card"),
        ({"deck": "AS AS AS"}, "names AS 3 times, but this game's pack of 64 cards holds 2"),
        ({"deck": "2S"}, "holds none"),
        ({"deck": 5}, "A deck is text"),
        ({"deck": "AS " * 9999}, "at most 10,000 characters"),
        ({"seed": "seven"}, "A seed is a whole number"),
        ({"seed": 1 << 300}, "at most 256 bits"),
    ],
)
def test_new_state(arguments, words):
    with refused(words):
        brelan.load("bezique").new_state(**arguments)


@pytest.fixture
def to_follow():
    hands = dealt("9S 2C 3C 4C 5C", "KS 4S 2H TD 6C", then="7H")
    return play(start("bourre", 2, hands), "stay; stay; stand; stand; play 9S")


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("play 4S", "You must beat the best card so far when you can. Legal moves: play KS."),
        ("play AS", "You do not hold A♠."),
        ("play ZZ", "'ZZ' is not a card"),
        ("play", "Name the card"),
        ("paly KS", "is not a move here. Did you mean 'play'?"),
        ("KS", "is not a move here. You may play."),
        ("play KS KS", "Legal moves: play KS."),
        (None, "A move is text"),
        (3, "A move is text"),
        ("play " * 100, "at most 200 characters"),
    ],
)
def test_moves(to_follow, move, words):
    before = to_follow.record()
    with pytest.raises(brelan.IllegalMove, match=re.escape(words)):
        to_follow.apply(move)
    assert to_follow.record() == before


@pytest.mark.parametrize("text", ["PLAY ks", " play  K♠ ", "play K♠\ufe0f"])
def test_a_move_may_be_typed_loosely_but_is_recorded_one_way(to_follow, text):
    assert play(to_follow, text).record().moves[-1] == "play KS"


def test_any_legal_amount_is_taken_though_few_are_listed():
    state = start("blackjack", 2, limit=90)
    assert legal(state) == {f"bet {n}" for n in (1, 2, 5, 10, 20, 50, 90)}
    for text in ("bet 91", "bet 0", "bet -3"):
        with refused("must run from 1 to 90"):
            state.apply(text)
    assert play(state, "bet 37").record().moves == ("bet 37",)


def test_several_picks_at_once_are_made_all_or_not_at_all():
    state = start("black-lady", deck=dealt("AS KS QS", "2C 3C 4C", "2D 3D 4D", "2H 3H 4H"))
    with refused("You do not hold 2♣"):
        state.apply("pass AS KS 2C")
    assert state.move_number == 0
    assert (play(state, "pass as, ks, qs").move_number, state.turn) == (3, 1)


def test_after_the_end():
    state = play_out(start("bourre", deals=1))
    with refused("The game is over"):
        state.apply("stay")


@pytest.mark.parametrize("seat", [-1, 5, "0", True])
def test_seats(seat):
    with refused("seats run from 0 to 4"):
        start("bourre").view(seat)


def test_bots():
    state = start("bourre")
    with refused("Did you mean 'steady'?"):
        brelan.bot("stedy", state.game)
    with refused("a game from brelan.load"):
        brelan.bot("random", "bourre")
    with refused("not on turn"):
        brelan.bot("random", state.game).choose(state.view(1))
    with refused("state.view(seat)"):
        brelan.bot("random", state.game).choose(state)
