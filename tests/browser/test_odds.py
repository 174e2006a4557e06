"""The Odds page: its figures follow the house rules and the cards marked."""

from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE

SPILLS = """() => [...document.querySelectorAll("html, .odds-headline > div, .odds-sheet")]
  .filter((node) => node.scrollWidth > node.clientWidth).length"""


def figure(page, name):
    return page.locator(f'.odds-headline div:has(dt:text-is("{name}")) dd')


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def mark(page, *cards):
    for card in cards:
        page.locator(f'.odds-pack [data-key="{card}"]').click()


def test_twenty_one_follows_its_rules_and_its_cards(visit):
    page = visit("/odds")
    eleven = page.get_by_role("table", name="Hard totals").locator('tr:has(th:text-is("11")) td')
    expect(figure(page, "Player's expectation")).to_have_text("−0.4029%")
    expect(eleven.last).to_have_text("H")
    soft = page.get_by_role("table", name="Soft totals").locator('tr:has(th:text-is("18")) td')
    expect(soft.nth(2)).to_have_text("Ds")
    expect(page.locator(".odds-key")).to_contain_text("Double or else stand")
    page.get_by_label("Packs").fill("1")
    expect(figure(page, "Player's expectation")).to_have_text("+0.1819%")
    expect(eleven.last).to_have_text("Dh")
    expect(eleven.last).to_have_attribute("data-changed", "")
    press(page, "Your hand")
    mark(page, "6S", "5H")
    press(page, "Up card")
    mark(page, "AS")
    expect(figure(page, "Best move")).to_have_text("Double")
    expect(page.get_by_role("row", name="Double")).to_contain_text("+24.0259%")


def test_cards_are_marked_and_put_back_and_the_figures_fit(visit, tolerated):
    page = visit("/odds#punto-banco", viewport=PHONE)
    expect(figure(page, "Tie")).to_have_text("−14.3596%")
    for width, height in (DESKTOP, PHONE):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(SPILLS) == 0
    mark(page, "6S")
    expect(figure(page, "Tie")).to_have_text("−14.4756%")  # Less a six's effect of removal.
    mark(page, "6S")
    tolerated.append("400")
    page.get_by_text("House rules").click()
    page.get_by_label("Packs").fill("1")
    expect(page.locator(".odds-trouble")).to_contain_text("6S is named 2 times")
    expect(page.locator(".odds-headline")).to_have_count(0)
    press(page, "Put all back")
    page.get_by_label("Packs").fill("6")
    expect(figure(page, "Tie")).to_have_text("−14.4382%")
    expect(page.locator(".odds-trouble")).to_be_empty()

    press(page, "Baccardo")
    expect(page.get_by_role("row", name="Golden Star")).to_contain_text("7.84%")
    assert page.evaluate(SPILLS) == 0
    press(page, "Basset")
    expect(figure(page, "Player's expectation")).to_have_text("−1.3975%")
    press(page, "Banker and Broker")
    expect(figure(page, "Player's expectation")).to_have_text("−5.8824%")
