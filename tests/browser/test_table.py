"""The card table, played as a person plays it."""

import json

import pytest
from playwright.sync_api import expect

import brelan
from tests.browser.player import INSTANT, Player

PHONE = {"viewport": (390, 844), "has_touch": True}
SUITS = {suit: [rank + suit for rank in "23456789TJQKA"] for suit in "CDHS"}
HAND = ".card[data-zone='hand.0']"


def card(page, face):
    return page.locator(f".card[data-face='{face}']")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture
def lady(sit):
    """Black Lady with no passing. We hold 2♣ to 8♣ and 2♦ to 7♦, so we must lead 2♣."""

    def lady(**settings):
        ours = SUITS["C"][:7] + SUITS["D"][:6]
        rest = [face for suit in SUITS.values() for face in suit if face not in ours]
        deck = " ".join(" ".join([face, *rest[3 * n : 3 * n + 3]]) for n, face in enumerate(ours))
        kept = {"brelan.table": json.dumps({"speed": "instant", **settings})}
        page = sit("black-lady", 4, {"passing": "none"}, deck=deck, storage=kept)
        player = Player(page)
        assert player.wait() == "yours"
        return page, player

    return lady


@pytest.mark.parametrize(
    ("game", "players", "screen"),
    [("bourre", 7, PHONE), ("baseball", 5, {}), ("blackjack", 4, {}), ("baccara", 3, PHONE)],
)
def test_a_deal_is_played_by_clicking_and_waits_with_its_account(sit, game, players, screen):
    page = sit(game, players, seed=4, storage=INSTANT, **screen)
    player, faults = Player(page, 2, touch=bool(screen)), []
    assert player.finish_deal(each_turn=lambda: faults.extend(player.layout_faults())) > 0
    assert faults + player.layout_faults() == []
    expect(page.locator(".account li")).to_have_count(players)
    player.go_on()
    expect(page.locator(".bar h1")).to_contain_text(" 2 of ")


def test_a_melding_game_is_played_to_its_verdict(sit):
    page = sit("bezique", 2, {"deals": 1}, storage=INSTANT)
    player = Player(page)
    assert player.finish_deal() >= 32  # A turn at least for each of the 32 tricks.
    expect(page.locator(".standings li")).to_have_count(2)
    expect(page.get_by_role("button", name="Play again")).to_be_visible()


@pytest.mark.parametrize(("game", "players"), [("blackjack", 7), ("blackjack", 12)])
def test_nothing_is_off_a_phone(sit, game, players):
    player = Player(sit(game, players, seed=4, storage=INSTANT, **PHONE), 2, touch=True)
    for _ in range(2):
        player.move()
        player.wait()
        assert player.layout_faults() == []
    player.page.locator(".card").first.evaluate("node => node.style.transform = 'translate(380px)'")
    assert any(fault.startswith("off screen") for fault in player.layout_faults())


def test_a_refused_card_says_why_and_a_legal_one_is_dragged(lady):
    page, player = lady()
    expect(page.locator(".card.legal")).to_have_attribute("aria-label", "two of clubs")
    player.press(card(page, "5D"))
    expect(page.locator(".refusal")).to_contain_text("lowest club leads")
    expect(page.locator(HAND)).to_have_count(13)
    player.drag(card(page, "2C"), *middle(page.locator(".felt")))
    expect(page.locator(".log")).to_contain_text("You played 2♣.")
    expect(page.locator(HAND)).to_have_count(12)


def test_the_keyboard_plays_and_the_guard_asks_twice(lady):
    page, _ = lady(guard=True)
    page.keyboard.press("ArrowRight")
    expect(card(page, "2C")).to_be_focused()
    page.keyboard.press("Enter")
    expect(card(page, "2C")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    expect(card(page, "2C")).to_have_attribute("aria-pressed", "false")
    page.keyboard.press("Space")
    page.keyboard.press("Space")
    expect(page.get_by_role("log")).to_contain_text("You played 2♣.")
    expect(page.locator(".card.legal:focus")).to_have_count(1)


def test_three_cards_are_passed_together_at_the_normal_speed(sit):
    page = sit("black-lady", 4)
    player = Player(page)
    player.wait()
    confirm = page.locator("[data-confirm]")
    for _ in range(3):
        expect(confirm).to_be_disabled()
        player.press(page.locator(".card.legal:not(.selected)").first)
    confirm.click()
    expect(page.locator(f"{HAND}.fresh")).to_have_count(3)
    expect(page.locator(HAND)).to_have_count(13)


def test_a_patience_is_dragged_undone_and_resigned(sit):
    page = sit("bisley", storage=INSTANT)
    player = Player(page)
    player.wait()
    face = page.locator(".card.legal").first.get_attribute("data-face")
    home = card(page, face).get_attribute("data-zone")
    x, y = player.point(card(page, face))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 20, y + 20)
    target = page.locator(".zone.target").first
    place = target.get_attribute("data-places")
    page.mouse.move(*middle(target))
    page.mouse.up()
    expect(card(page, face)).to_have_attribute("data-zone", place)
    page.get_by_role("button", name="Undo").click()
    expect(card(page, face)).to_have_attribute("data-zone", home)
    page.get_by_role("button", name="Resign").click()
    assert player.wait() == "over"


def test_a_record_is_stepped_through_and_names_stay_text(visit):
    game = brelan.load("black-lady", players=4, deals=1, passing="none")
    state = game.new_state(seed=1)
    while not state.is_over:
        state.apply(state.legal_moves()[0])
    record = json.loads(state.record().to_json()) | {"names": ["<b>Al</b>", "Bo", "Cy", "Di"]}
    page = visit("/")
    page.wait_for_selector(".game-tile")
    page.evaluate(
        """async (record) => {
          const { playBack } = await import("/static/table/playback.js");
          document.querySelector(".lobby").remove();
          playBack(document.body.appendChild(document.createElement("main")), record, {});
        }""",
        record,
    )
    held = page.locator(".card[data-zone^=hand]:not([data-face=down])")
    expect(held).to_have_count(52)
    expect(page.locator(".seat.near .who > b")).to_have_text("<b>Al</b>")
    page.get_by_role("button", name="Next move").click()
    expect(page.locator(".card[data-zone=trick]")).to_have_attribute("data-face", "2C")
    page.get_by_role("button", name="Previous move").click()
    expect(held).to_have_count(52)
    page.get_by_role("button", name="Next deal").click()
    expect(held).to_have_count(0)
    expect(page.locator(".standings li")).to_have_count(4)


@pytest.mark.parametrize(("game", "players"), [("straight-poker", 10), ("bedsprings", 5)])
def test_a_showdown_can_be_read_on_a_phone(sit, game, players):
    page = sit(game, players, seed=4, storage=INSTANT, **PHONE)
    player = Player(page)
    while player.wait() == "yours":
        player.press(page.locator("[data-move^=call], [data-move=check]").first)
    assert player.layout_faults() == []
    shown = page.locator(".card:not([data-face=down])")
    assert min(card.bounding_box()["width"] for card in shown.all()) >= 30
