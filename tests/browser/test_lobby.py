"""The lobby: finding a game, reading it, and sitting down."""

import re

import pytest
from playwright.sync_api import expect

import brelan
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.player import INSTANT, Player


def shown(page):
    return page.eval_on_selector_all(".game-tile", "tiles => tiles.map(tile => tile.dataset.game)")


def test_search_and_filters(visit):
    page, games = visit(), brelan.games()
    expect(page.locator(".game-tile")).to_have_count(len(games))
    marked = page.locator(".game-tile:has(.game-caution)")
    expect(marked).to_have_count(sum(game.confidence != "sourced" for game in games))
    search = page.get_by_label("Find a game")
    for query, first in [("BOURRE", "bourre"), ("bourré", "bourre"), ("black-maría", "black-lady")]:
        search.fill(query)
        assert shown(page)[0] == first
    expect(page.locator(".game-alias").first).to_have_text("Also called Black Maria")
    search.fill("<img src=x>")
    page.get_by_role("button", name="Show every game").click()
    page.get_by_label("Number of players").select_option("7 players")
    assert set(shown(page)) == {game.id for game in games if 7 in game.players}
    page.get_by_role("button", name="Poker", exact=True).click()
    assert set(shown(page)) == {g.id for g in games if 7 in g.players and g.family == "poker"}


@pytest.mark.parametrize("through", ["Play", "Set up"])
def test_a_name_that_sets_house_rules_brings_them_to_the_table(visit, through):
    page = visit(storage=INSTANT)
    search = page.get_by_label("Find a game")
    search.fill("Oh, Hell!")
    assert shown(page) == ["blackout"]
    search.fill("Sixty-four-card Pinochle")
    with page.expect_request(lambda sent: sent.method == "POST" and "tables" in sent.url) as asked:
        page.get_by_role("button", name=f"{through} Binochle").click()
        if through == "Set up":
            page.get_by_role("button", name="Play against bots").click()
    assert asked.value.post_data_json["options"] == {"pack": "64"}


def test_one_click_plays_and_the_lobby_offers_to_carry_on(visit):
    page = visit(storage=INSTANT)
    page.get_by_role("button", name="Play Black Lady", exact=True).click()
    assert Player(page).wait() == "yours"
    address = page.url
    page.get_by_role("button", name="Lobby").click()
    page.get_by_role("link", name=re.compile("Black Lady.*Alder, Birch and Cedar")).click()
    assert (Player(page).wait(), page.url) == ("yours", address)


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_house_rules_are_checked_in_place_and_shown_at_the_table(visit, tolerated, viewport):
    tolerated.append("400 (Bad Request)")
    page = visit(viewport=viewport, storage=INSTANT)
    page.get_by_role("button", name="Set up Black Lady", exact=True).click()
    assert page.evaluate("document.documentElement.scrollWidth") == viewport[0]
    expect(page.locator(".rules-page")).to_contain_text("House rules")
    page.get_by_label("Players", exact=True).select_option("5")
    page.get_by_label("Passing").select_option("None")
    page.get_by_label("Deals", exact=True).fill("-1")
    page.get_by_role("button", name="Play against bots").click()
    deals = page.get_by_label("Deals", exact=True)
    expect(deals).to_have_accessible_description(re.compile("Deals takes .* not '-1'"))
    expect(deals).to_be_focused()
    expect(deals).to_be_in_viewport()
    deals.fill("2")
    deals.press("Enter")
    Player(page).wait()
    expect(page.locator(".plate")).to_have_count(5)
    page.get_by_role("button", name="Rules").click()
    expect(page.locator(".house-changed b")).to_have_text(["Passing: none", "Deals: 2"])


def test_a_dead_link_and_a_bad_file_are_explained(visit, tolerated):
    tolerated.append("400 (Bad Request)")
    page = visit("/t/0123")
    expect(page.get_by_role("alert")).to_contain_text("no table at this link")
    page.get_by_role("link", name="Go to the lobby").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a record").click()
    chooser.value.set_files({"name": "a.json", "mimeType": "text/plain", "buffer": b"hello"})
    expect(page.locator(".room-notice")).to_contain_text("That file is not a Brelan record")
