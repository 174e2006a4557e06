from playwright.sync_api import expect

from brelan.bots import Bot
from tests.browser.conftest import PHONE
from tests.browser.player import INSTANT, Player
from tests.room.long_match import TWENTY_ONE, play_deals

ROWS = "rows => rows.map(row => row.innerText.replaceAll(',', '').replaceAll('−', '-'))"


def test_a_long_match_is_rejoined_with_its_whole_sheet_and_log(sit, server):
    page = sit("twenty-one", **TWENTY_ONE, storage=INSTANT, viewport=PHONE)
    lines = play_deals(server, page.url.rpartition("/")[2], 1700)
    page.reload()
    player = Player(page)
    assert player.wait() == "yours"
    expect(page.get_by_role("heading", level=1)).to_contain_text("1701")

    page.get_by_role("button", name="Scores").click()
    rows = page.locator(".sheet-over tbody tr")
    expect(rows).to_have_count(1700)
    before = [100_000, *(total for _, total in lines)]
    assert [[*map(int, row.split())] for row in rows.evaluate_all(ROWS)] == [
        [deal, total - was, total] if total != was else [deal, total]
        for (deal, total), was in zip(lines, before, strict=False)
    ]
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Log", exact=True).click()
    deals = page.locator(".sheet-over .told-begin")
    while (shown := deals.count()) < 400:  # Well past those that came on joining.
        page.get_by_role("button", name="Show earlier").click()
        expect(deals).not_to_have_count(shown)
    numbers = [int(text.split()[-1]) for text in deals.all_inner_texts()]
    assert numbers == list(range(1701, 1701 - shown, -1))
    page.keyboard.press("Escape")

    player.finish_deal()
    account = page.locator(".slips .account li").first
    change, total = account.locator(".change, .now").evaluate_all(ROWS)
    assert int(total) - int(change) == lines[-1][1]


def test_the_players_see_that_another_bot_stood_in(sit, monkeypatch):
    def choose(bot, view):
        return view.legal_moves()[0] if bot.level == "steady" else None

    monkeypatch.setattr(Bot, "choose", choose)
    page = sit("black-lady", level="random", seat=3, deck="2C", storage=INSTANT, viewport=PHONE)
    Player(page).wait()
    expect(page.get_by_text("so a steady bot made that move")).to_be_visible()
