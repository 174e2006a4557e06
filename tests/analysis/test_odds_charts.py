"""The chart's fallbacks, against the Wizard of Odds' basic strategy for four to eight packs."""

from functools import cache

import pytest

import brelan
from brelan.analysis.odds.sheets import LETTERS, sheets
from tests.support import play, start, steady_move

UPS = "23456789TA"
STANDS_ON_SOFT_17 = {
    ("Hard totals", "9"): "H Dh Dh Dh Dh H H H H H",
    ("Hard totals", "10"): "Dh Dh Dh Dh Dh Dh Dh Dh H H",
    ("Hard totals", "11"): "Dh Dh Dh Dh Dh Dh Dh Dh Dh H",
    ("Hard totals", "15"): "S S S S S H H H Rh H",
    ("Hard totals", "16"): "S S S S S H H Rh Rh Rh",
    ("Hard totals", "17"): "S S S S S S S S S S",
    ("Soft totals", "13"): "H H H Dh Dh H H H H H",
    ("Soft totals", "14"): "H H H Dh Dh H H H H H",
    ("Soft totals", "15"): "H H Dh Dh Dh H H H H H",
    ("Soft totals", "16"): "H H Dh Dh Dh H H H H H",
    ("Soft totals", "17"): "H Dh Dh Dh Dh H H H H H",
    ("Soft totals", "18"): "S Ds Ds Ds Ds S S H H H",
    ("Soft totals", "19"): "S S S S S S S S S S",
    ("Pairs", "5,5"): "Dh Dh Dh Dh Dh Dh Dh Dh H H",
    ("Pairs", "8,8"): "P P P P P P P P P P",
}
HITS_SOFT_17 = STANDS_ON_SOFT_17 | {
    ("Hard totals", "11"): "Dh Dh Dh Dh Dh Dh Dh Dh Dh Dh",
    ("Hard totals", "15"): "S S S S S H H H Rh Rh",
    ("Hard totals", "17"): "S S S S S S S S S Rs",
    ("Soft totals", "18"): "Ds Ds Ds Ds Ds S S H H H",
    ("Soft totals", "19"): "S S S S Ds S S S S S",
    ("Pairs", "8,8"): "P P P P P P P P P Rp",
}


@cache
def report_for(hit_soft_17):
    return brelan.odds(brelan.load("21", packs=6, surrender="late", hit_soft_17=hit_soft_17))


def rows(report):
    charts = (sheet for sheet in sheets(report) if sheet.kind == "chart")
    return {
        (sheet.title, name): " ".join(LETTERS[cell] for cell in cells)
        for sheet in charts
        for name, *cells in sheet.rows
    }


@pytest.mark.parametrize(("hits", "published"), [(False, STANDS_ON_SOFT_17), (True, HITS_SOFT_17)])
def test_every_double_and_surrender_has_its_published_fallback(hits, published):
    report = report_for(hits)
    drawn = rows(report)
    assert {key: drawn[key] for key in published} == published
    assert not [key for key, row in drawn.items() if key not in published and {*row} & {*"DR"}]
    assert [report[key]["soft"]["18"]["4"] for key in ("chart", "fallback")] == ["double", "stand"]


@pytest.mark.parametrize(("hits", "published"), [(False, STANDS_ON_SOFT_17), (True, HITS_SOFT_17)])
def test_steady_falls_back_as_the_chart_says(hits, published):
    """With no chips for a second bet, or at a table with no surrender."""
    for (part, row), cells in published.items():
        if part == "Pairs":
            first, second = row.split(",")
        else:
            first = "A" if part == "Soft totals" else "T" if int(row) > 11 else "3"
            second = int(row) - {"A": 11, "T": 10, "3": 3}[first]
        for up, cell in zip(UPS, cells.split(), strict=True):
            if len(cell) == 2:
                chips = 10 if cell[0] == "D" else 1000
                deck = f"{first}S {up}H {second}D 5C"
                state = play(start("21", deck=deck, chips=chips, hit_soft_17=hits), "bet 10")
                if "decline" in state.legal_moves():
                    state.apply("decline")
                assert LETTERS[steady_move(state)] == cell[1].upper(), (row, up)


def test_steady_stands_on_a_soft_18_of_three_cards_against_a_four():
    assert steady_move(play(start("21", deck="AS 4H 2D 9C 5C"), "bet 10; hit")) == "stand"


def test_the_sociable_charts_have_fallbacks_too():
    game = brelan.load("blackjack", double_on="9,10,11")
    seen = [rank + suit for rank in "24JQ" for suit in "SHDC"]
    report = brelan.odds(game, seen=seen, dealer_doubles="A")
    for each in (report, report["when_doubled"]):
        # No card can bust eleven, and standing on it wins only if the dealer busts.
        doubles = [up for up, move in each["chart"]["hard"]["11"].items() if move == "double"]
        assert each["fallback"]["hard"]["11"] == dict.fromkeys(doubles, "hit") != {}
    assert "D" not in " ".join(rows(report).values()).split()
