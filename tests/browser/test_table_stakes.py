"""No sum is staked but the one that the player sees."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.player import INSTANT, Player

SPY = """() => {
  const send = WebSocket.prototype.send;
  window.moves = [];
  WebSocket.prototype.send = function (text) {
    window.moves.push(...(JSON.parse(text).moves ?? []));
    send.call(this, text);
  };
}"""


def seated(sit, game, **more):
    page = sit(game, storage=INSTANT, viewport=PHONE, **more)
    Player(page).wait()
    page.evaluate(SPY)
    return page, page.get_by_role("spinbutton", name="Amount")


@pytest.mark.parametrize("way", ["click", "key"])
def test_a_spot_takes_only_the_sum_that_was_typed(sit, way):
    page, field = seated(sit, "punto-banco")
    spot = page.get_by_role("button", name="Player 1 to 1")

    def stake():
        spot.click() if way == "click" else spot.press("Enter")

    for typed, why in [
        ("5000", "the most is 2,000, not 5,000"),
        ("25", "steps of 20, so choose 20 or 40, not 25"),
        ("0", "the least is 20, not 0"),
        ("20.5", "Type a whole number"),
        ("", "Type a whole number"),
    ]:
        field.fill(typed)
        field.press("Enter")
        stake()
        expect(page.get_by_role("alert")).to_contain_text(why)
        expect(field).to_have_value(typed)
    field.fill("25")
    spot.press("Escape")  # This draws the picker afresh.
    expect(field).to_have_value("25")
    stake()
    assert page.evaluate("moves") == []
    page.get_by_role("button", name="More").click()
    expect(field).to_have_value("40")
    stake()
    assert page.evaluate("moves") == ["bet 40 player"]


def test_a_button_and_its_keys_take_only_the_sum_that_was_typed(sit):
    page, field = seated(sit, "twenty-one", players=1)
    bet = page.locator(".action[data-move=bet]")
    field.fill("5000")
    expect(bet).to_have_text("Bet")
    field.press("b")
    bet.click()
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not 5,000")
    assert page.evaluate("moves") == []
    field.fill("40")
    expect(bet).to_have_text("Bet 40")
    bet.click()
    assert page.evaluate("moves") == ["bet 40"]
