"""Odds where cards are drawn, twisted or earned, against sums that can be done by hand."""

import pytest

import brelan
from tests.analysis.engine_check.figures import all_but

HAND = "8S 7S 6S 5S 2D"


def among(game, hand, left, **asked):
    seen = all_but(game, f"{hand} {left}".split())
    return brelan.odds(game, hand=hand, seen=seen, against=1, **{"samples": 2000, **asked})


def test_an_open_straight_flush_draw_wins_four_times_in_ten():
    report = brelan.odds(brelan.load("bet-or-drop"), hand=HAND, against=1, samples=4000)
    assert (report["exact"], report["allows_for"]) == (False, ["the draw"])
    assert report["keep"] == HAND.split()[:4]
    assert 0.39 < report["chance"]["share"] < 0.45
    assert "`steady`" in " ".join(report["notes"])


@pytest.mark.parametrize("keep", ["all", " All", HAND, HAND.split()])
def test_standing_pat(keep):
    report = brelan.odds(brelan.load("bet-or-drop"), hand=HAND, keep=keep, against=1, samples=500)
    assert (report["exact"], report["keep"]) == (False, HAND.split())
    assert report["chance"]["share"] < 0.01


@pytest.mark.parametrize("keep", ["none", "", []])
def test_keeping_none(keep):
    """Ten hearts are left. The other player is dealt five and stands, and the rest come to us."""
    game, hearts = brelan.load("bet-or-drop"), "2H 3H 4H 5H 7H 8H 9H TH QH KH"
    report = among(game, HAND, hearts, keep=keep)
    assert report["keep"] == []
    assert report["chance"]["win"] == pytest.approx(1 / 2, abs=0.045)


def test_a_twist_takes_the_card_that_is_left():
    """Only the seven, one card in six, takes both halves. The other finds the fee too dear."""
    game = brelan.load("bank-night", twists=1, twist_fees="200", low="ace_to_five")
    report = among(game, "3S 4D 5C 6S QD", "7H KS KH 9S 9H JD", keep="3S 4D 5C 6S")
    assert report["chance"]["win"] == pytest.approx(1 / 6, abs=0.035)


def test_a_four_earns_a_card_only_face_up():
    """Four spades fill with any card left, and beat the lower flush that the rest must make."""
    game, left = brelan.load("baseball", cards=5), "2S 5S 6S 7S 8S TS"
    assert among(game, "AS KS QS JS 4D", left, samples=100)["chance"]["win"] == 1
    assert among(game, "4D AS KS QS JS", left, samples=100)["chance"]["win"] == 0
    assert among(game, "AS KS QS JS 4D 2H", left, samples=100)["chance"]["win"] == 0
    with pytest.raises(brelan.BrelanError, match="at most 5 cards, not 6"):
        among(game, "4D AS KS QS JS 2H", left)
    with pytest.raises(brelan.BrelanError, match="exhausted"):
        among(game, "AS KS QS JS 4D", left[3:])


@pytest.mark.parametrize(
    ("name", "options", "allows_for"),
    [
        *((name, {}, ["the draw"]) for name in ("blind-tiger", "blind-opening", "best-flush")),
        ("bank-night", {"declare": True}, ["twists", "declarations"]),
        ("baseball", {}, ["extra cards"]),
        ("bimbo", {"assign": "choose"}, ["sharing out the cards"]),
        ("bet-or-drop", {"max_draw": 0}, None),
        ("bobtail-opener", {"max_draw": 0}, None),
        ("best-flush", {"form": "stud"}, None),
        ("bank-night", {"twists": 0}, None),
    ],
)
def test_only_a_hand_that_stays_as_dealt_is_exact(name, options, allows_for):
    game = brelan.load(name, **options)
    report = among(game, HAND, "AH KH QH JH 9H 2H 3C 4C 5C 6C 9C TC JC KC AC 3D", samples=100)
    assert (report["exact"], report.get("allows_for")) == (not allows_for, allows_for)
    counts = brelan.odds(game, seen=all_but(game, [rank + "H" for rank in "23456789TJ"]))
    assert counts.get("before", [None])[0] == (allows_for or [None])[0]


@pytest.mark.parametrize(
    ("name", "options", "hand", "keep", "cause"),
    [
        ("bet-or-drop", {}, HAND, "8S 9S", "9S, which is not in the hand"),
        ("bet-or-drop", {}, HAND, "8S 8S", "8S more than once"),
        ("bet-or-drop", {}, HAND, 3, "`keep` takes cards"),
        ("bet-or-drop", {}, "8S 7S", "8S", "whole `hand` of 5 cards, not 2"),
        ("bet-or-drop", {}, "", "all", "whole `hand` of 5 cards, not 0"),
        ("bet-or-drop", {"max_draw": 0}, HAND, "all", "no draw under these rules"),
        ("best-flush", {}, HAND, "8S", "at most 3 cards, not 4. Keep 2 or more"),
        ("best-flush", {"form": "stud"}, HAND, "8S 7S", "no draw"),
        ("bank-night", {}, HAND, "8S 7S", "at most 2 cards, not 3"),
        ("baseball", {}, HAND, "8S", "no draw"),
        ("twenty-one", {}, "8S 7S", "8S", "not 'keep'"),
    ],
)
def test_a_keep_that_cannot_be_is_refused(name, options, hand, keep, cause):
    with pytest.raises(brelan.BrelanError, match=cause):
        brelan.odds(brelan.load(name, **options), hand=hand, keep=keep)


def test_cards_that_nobody_could_open_with():
    game = brelan.load("bobtail-opener")
    with pytest.raises(brelan.BrelanError, match="nobody could open"):
        among(game, "KS 9H 7D 4C 2D", "2S 2H 7S 9C QD")
