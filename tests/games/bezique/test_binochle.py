import pytest

import brelan
from brelan.kernel import HAND, SCORE, STOCK
from brelan.kernel.cards import HEARTS
from brelan.mechanics.dealing import TURN_UP
from brelan.mechanics.tricks import TRUMPS, WON
from tests.games.bezique.hands import MELD_VERBS, last_tricks, melding, packets, samples
from tests.support import at, legal, play, position, sees, start

VERBS = MELD_VERBS | {"dix", "call out"}
JACKS = "JS JH JD JC "


@pytest.mark.parametrize(
    ("script", "bonus"),
    [
        ("+KH QH; KH QH = 40; +AH TH JH; AH TH KH QH JH = 150", False),
        ("+AH TH KH QH JH; AH TH KH QH JH = 150; no KH QH", False),
        (
            "+KS KH KD KC QS QH QD QC; KS KH KD KC = 80; QS QH QD QC = 60; no KS QS;"
            "+KS; KS QS1 = 20",
            False,
        ),
        ("+AS AS AH AD; no AS AS AH AD; +AC; AS AH AD AC = 100", False),
        ("+QS JD; QS JD = 40; +QS JD; no QS1 JD1 QS JD; QS JD = 40", False),
        ("+QS QS JD JD; QS QS JD JD = 80", False),
        ("+QS JD; QS JD = 40; +QS JD; QS QS JD JD = 300", True),
        (f"+{JACKS * 2}; {JACKS * 2} = 80", False),
        (f"+{JACKS * 2}; {JACKS} = 40; no {JACKS * 2}", False),
        (f"+{JACKS * 2}; {JACKS} = 40; {JACKS * 2} = 400", True),
        ("+KS QS JD; no KS QS JD", False),
    ],
)
def test_melds(script, bonus):
    melding("binochle", script, bonus_melds=bonus)


def test_nothing_is_announced():
    assert legal(melding("binochle", "+KS QS")) == {"declare KS QS", "pass"}


def test_cards_and_the_last_trick_make_250():
    theirs = "AC AC AD TC TC TD TD KC KC KD KD KH QC QC QD QD JC JC"
    state = last_tricks(start("binochle", target=0), "9C", "9C", {WON[1]: theirs, SCORE[1]: 0})
    assert play(state, "play 9C; play 9C").results() == [141, 109]


@pytest.mark.parametrize(
    ("pack", "held", "hand", "is_dix"),
    [(48, "9H", 12, True), (64, "7H", 16, True), (64, "9H", 16, False)],
)
def test_the_dix_is_the_lowest_trump(pack, held, hand, is_dix):
    state = start("binochle", pack=pack)
    assert [len(at(state, zone).split()) for zone in (HAND[0], STOCK)] == [hand, 2 * hand - 1]
    state = position(melding("binochle", f"+{held}", pack=pack), {TURN_UP: "AH"})
    assert ("dix" in legal(state)) == is_dix
    if is_dix:
        assert (at(play(state, "dix"), HAND[0]), at(state, SCORE[0])) == ("AH", 10)


@pytest.mark.parametrize(
    ("rule", "lead", "held", "allowed"),
    [
        ("always", "KS", "AS 9S", "AS"),
        ("trumps", "KS", "AS 9S", "AS 9S"),
        ("trumps", "KH", "AH 9H", "AH"),
        ("trumps", "KS", "AD 9H", "9H"),
    ],
)
def test_the_last_tricks(rule, lead, held, allowed):
    state = last_tricks(start("binochle", must_win=rule), f"{lead} 9C", held, {TRUMPS: HEARTS})
    assert legal(play(state, f"play {lead}")) == {f"play {card}" for card in allowed.split()}


@pytest.mark.parametrize(("score", "other", "winner"), [(979, 1200, 0), (978, 0, 1)])
def test_calling_out(score, other, winner):
    places = {SCORE[0]: score, SCORE[1]: other, WON[0]: "AC TC"}
    state = play(position(start("binochle", calling_out=True), places), "call_out")
    assert state.is_over
    assert state.game.winners(state.table) == [winner]
    assert state.results()[winner] > state.results()[1 - winner]


def test_calling_out_needs_the_option_and_a_target():
    assert "call out" not in legal(start("binochle"))
    with pytest.raises(brelan.BrelanError, match="needs a target"):
        brelan.load("binochle", calling_out=True, target=0)


def test_who_sees_what():
    first, second = (" ".join(rank + suit for rank in "ATKQJ9" * 2) for suit in "CS")
    state = start("binochle", deck=packets(first, second, (4, 4, 4), "9H"))
    assert (at(state, HAND[1]).count("S"), state.results()) == (12, [0, 10])
    assert sees(state, 0, HAND[1]) == " ".join(["??"] * 12)
    while at(state, STOCK):
        winner, last = state.turn, at(state, STOCK)
        state.apply("pass" if "pass" in legal(state) else state.legal_moves()[0])
    assert all(last in hand for hand in samples(state, None, HAND[winner]))
    assert len({tuple(hand) for hand in samples(state, None, HAND[winner])}) > 1
