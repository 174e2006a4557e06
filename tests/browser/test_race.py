"""Races in real browsers."""

import json
import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.player import INSTANT, Player
from tests.room.harness import Client, new_table, new_token
from tests.room.test_race import LONG, stack

# The last cards dealt are the first turned: 7S, 8S, 5S.
NO_MATCH = " ".join(rank + suit for suit in "CDHS" for rank in "AKQJT94325678")
FORCING = json.dumps({"speed": "instant", "forced": True})
SMALL = (640, 520)  # It is quicker to draw.


def reach(page, phase):
    expect(page.locator(".race")).to_have_attribute("data-phase", phase)
    expect(page.locator(".race")).to_be_visible()


def reach_window(page, number):
    expect(page.locator(".card-table")).to_have_attribute("data-move", str(number))
    reach(page, "open")


def test_a_race_against_a_bot_by_keys_with_a_pause_and_a_refresh(sit):
    options = LONG | {"max_flips": 3}
    page = sit("barnyard", 2, options, deck=NO_MATCH, storage=INSTANT, viewport=SMALL)
    reach(page, "paused")
    expect(page.locator(".cloth .card:not([data-face=down])")).to_have_count(0)
    page.keyboard.press("Space")
    reach_window(page, 1)
    expect(page.locator(".cloth .card[data-face='7S']")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("Space")
    expect(page.locator(".card-table")).to_have_attribute("data-move", "3")
    reach(page, "paused")

    page.keyboard.press("Space")
    reach_window(page, 4)
    page.reload()
    expect(page.locator(".card-table")).to_have_attribute("data-move", "6")
    reach(page, "paused")

    page.keyboard.press("Space")
    reach_window(page, 7)
    page.keyboard.press(page.get_attribute(".race-call", "aria-keyshortcuts"))
    expect(page.locator(".card-table")).to_have_attribute("data-state", "over")
    expect(page.get_by_role("log")).to_contain_text("with no match, and gave 2 cards")
    expect(page.locator(".race")).to_be_hidden()


def test_hidden_names_wait_to_be_learnt_and_an_ignored_table_pauses(sit):
    options = {"window_ms": 100, "floor_ms": 0, "names_hidden": True}
    page = sit(
        "barnyard", 2, options, deck=NO_MATCH, storage={"brelan.table": FORCING}, viewport=SMALL
    )
    animal = re.compile(r"Cow|Pig|Sheep|Goat|Horse|Duck|Goose|Hen")
    assert Player(page).wait() == "yours"
    page.wait_for_timeout(900)  # Long enough for the table to make a forced move by itself.
    expect(page.locator(".cloth")).to_contain_text(animal)
    page.get_by_role("button", name="I know them").click()
    reach(page, "paused")
    page.keyboard.press("Space")
    reach(page, "paused")
    expect(page.locator(".facts")).to_contain_text("20 of 300")
    expect(page.locator(".cloth")).not_to_contain_text(animal)


def test_two_browsers_race_for_a_match(server, visit):
    tokens = [new_token(), new_token()]
    table = new_table(server, tokens[0], "barnyard", players=2, shared=True, options=LONG)
    clients = [Client(server, table, token) for token in tokens]
    for seat, client in enumerate(clients):
        client.do("sit", seat=seat, name=("Ann", "Bob")[seat])
        client.do("contribute", randomness=new_token())
    stack(server, table)
    clients[0].do("start")
    for client in clients:
        client.close()
    ann = visit(f"/t/{table}", SMALL, tokens[0], INSTANT)
    bob = visit(f"/t/{table}", PHONE, tokens[1], INSTANT, has_touch=True)
    reach(bob, "paused")

    ann.get_by_role("button", name="Ready").click()
    expect(ann.locator(".race-status")).to_have_text("Waiting for Bob…")
    bob.get_by_role("button", name="Ready").tap()
    for page in (ann, bob):
        reach_window(page, 1)
        page.get_by_role("button", name="Pass").click()
    for page in (ann, bob):
        reach_window(page, 4)
    bob.locator(".race-call").tap()
    assert Player(bob).layout_faults() == []
    ann.wait_for_timeout(1000)  # She is to be the slower.
    ann.locator(".race-call").click()

    expect(ann.get_by_role("log")).to_contain_text(
        "Bob won the race against you, and took 2 cards."
    )
    hers = re.search(r"You called \w+ in ([\d,]+) ms", ann.get_by_role("log").text_content())
    assert int(hers[1].replace(",", "")) >= 1000
    reach_window(bob, 7)
