"""After a deal: looking back at it, the score sheet, and a reload during its account."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import SCRIPT
from tests.browser.player import INSTANT, Player
from tests.room.long_match import play_deals, play_on

UPRIGHT, SIDEWAYS = (360, 640), (844, 340)
TOUCH = {"storage": INSTANT, "has_touch": True, "script": SCRIPT}
FACES = "cards => cards.map(card => card.dataset.face).sort()"


def table_id(page):
    return page.url.rpartition("/")[2]


def tap(within, name):
    within.get_by_role("button", name=name, exact=True).tap()


def held(within, seat=0):
    return within.locator(f".card[data-zone='hand.{seat}']").evaluate_all(FACES)


def faults(page):
    """The audit expects the live table's cards, so only what it says of buttons and text counts."""
    return [fault for fault in page.evaluate("audit()") if '"' in fault or "scrolls" in fault]


def at_account(sit, server, game, screen, **more):
    page = sit(game, viewport=screen, **TOUCH, **more)
    Player(page).wait()
    dealt = held(page)
    play_deals(server, table_id(page), 1)
    page.wait_for_selector(".card-table[data-state=account]")
    return page, dealt


@pytest.mark.parametrize("screen", [UPRIGHT, SIDEWAYS])
def test_a_bridge_deal_is_laid_open_with_its_auction_and_stepped_through(sit, server, screen):
    page = sit("contract-bridge", viewport=screen, **TOUCH)
    Player(page).wait()
    dealt, table = held(page), server.room.tables[table_id(page)]
    state = table.state.copy()
    # The last legal call is a bid, so the deal is not passed out.
    page.locator(".bid").last.press("Enter")  # A tap here would make the next one a double tap.
    page.wait_for_function(
        f"() => document.querySelector('main').dataset.move > {state.move_number}"
    )
    Player(page).wait()
    play_deals(server, table_id(page), 1)
    go_on = page.get_by_role("button", name="Continue")
    expect(go_on).to_be_visible()
    Player(page).settle()
    place = go_on.bounding_box()
    tap(page, "Look back")

    back = page.get_by_role("dialog", name="Looking back")
    shown = back.locator(".card[data-zone^=hand]:not([data-face=down])")
    expect(shown).to_have_count(52)
    assert held(back) == dealt
    expect(back.locator(".facts")).to_contain_text("Contract")
    expect(back.locator(".cloth").get_by_text("Auction")).to_be_visible()
    assert faults(page) == []
    tap(back, "Next move")
    expect(shown).to_have_count(51)
    page.keyboard.press("b")
    expect(shown).to_have_count(52)
    tap(back, "To the end")
    expect(back.locator(".account")).to_be_visible()
    assert faults(page) == []
    page.keyboard.press("c")  # The live table's key for Continue.
    tap(back, "Last trick")
    expect(back.locator(".sheet-over .last-trick li")).to_have_count(4)
    page.keyboard.press("Escape")
    tap(back, "Close")
    expect(back).to_have_count(0)
    assert go_on.bounding_box() == place


def test_a_reload_keeps_the_account_until_it_is_dismissed(sit, server):
    page, _ = at_account(sit, server, "black-lady", UPRIGHT)
    account = page.locator(".slips").inner_text()
    page.reload()
    assert Player(page).wait() == "account"
    assert (page.locator(".slips").inner_text(), held(page)) == (account, [])
    tap(page, "Continue")
    page.wait_for_selector(".card-table[data-state=yours]")
    second = held(page)
    tap(page, "Scores")
    expect(page.locator(".sheet tbody tr")).to_have_count(1)
    page.reload()
    assert (Player(page).wait(), held(page), len(second)) == ("yours", second, 13)


def test_an_earlier_deal_opens_from_the_scores_of_the_largest_table(sit, server):
    page, dealt = at_account(sit, server, "straight-poker", UPRIGHT, players=10)
    play_on(server, table_id(page), lambda state, lines: len(lines) >= 2)
    page.reload()
    tap(page, "Scores")
    sheet = page.get_by_role("region", name="Scores")
    sheet.evaluate("node => node.scrollTo(node.scrollWidth, 0)")
    expect(sheet.locator("thead th").last).to_be_in_viewport(ratio=0.98)
    first = sheet.get_by_role("button").first
    expect(first).to_be_in_viewport(ratio=1)
    first.tap()
    back = page.get_by_role("dialog", name="Looking back")
    expect(back.locator(".counter")).to_contain_text("0 /")
    expect(back.locator(".plate")).to_have_count(10)
    assert held(back) == dealt
    assert back.locator(".card:not([data-face=down])").count() == len(dealt) == 5
