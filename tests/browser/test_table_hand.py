"""Arranging the hand, and the guards against slips of a finger."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.player import Player

SMALL, SIDEWAYS = (360, 640), (844, 340)
# Three runs and a two. With a king drawn, the deadwood is 2 or 10, by which is discarded.
RUNS = "AS 2S 3S 4H 5H 6H 7C 8C 9C 2D"
ODDMENTS = "KS QH JC TD 9S 8H 6C 5D 4S 3H KH QC JD TS 9H 8D 6S 5C 4D 3C"

_HAND = """cards => cards
  .sort((a, b) => a.style.zIndex - b.style.zIndex).map((card) => card.dataset.face)"""
_BOXES = """() => Object.fromEntries([...document.querySelectorAll(".action-bar button")]
  .filter((node) => node.offsetParent)
  .map((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    const lift = node.matches(".chip[aria-pressed=true]") ? 2 : 0;
    const name = node.dataset.confirm ?? node.dataset.move?.replace(/^discard .*/, "discard")
      ?? node.textContent;
    return [name, [x, y + lift, width, height].map(Math.round)];
  }))"""
# Real taps cannot be timed on a busy machine, so the page's events are given the times meant.
_STOPWATCH = """() => {
  window.now = 1e9;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => window.now });
}"""


def card(page, face):
    return page.locator(f".card[data-face='{face}']")


def hand(page):
    return page.eval_on_selector_all(".card[data-zone='hand.0']", _HAND)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture
def play(sit):
    def play(game, *terms, size=PHONE, guard=False, **more):
        settings = json.dumps({"speed": "instant", "forced": False, "guard": guard})
        storage = {"brelan.table": settings}
        page = sit(game, *terms, viewport=size, has_touch=True, storage=storage, **more)
        player = Player(page, touch=True)
        assert player.wait() == "yours"
        player.spy()
        return page, player

    return play


@pytest.fixture
def gin(play):
    """Battle Royal, holding RUNS and the king of diamonds, with a discard to make."""

    def gin(size=PHONE):
        ours = RUNS.split()
        theirs = ODDMENTS.split()
        dealt = [face for n in range(10) for face in (ours[n], theirs[n], theirs[n + 10])]
        page, player = play("battle-royal", deck=" ".join([*dealt, "7D", "KD"]), size=size)
        while len(hand(page)) == 10:
            player.press(page.locator("[data-move=pass], [data-move=draw]"))
            player.wait()
        assert set(hand(page)) == {*ours, "KD"}
        return page, player

    return gin


def test_the_hand_is_sorted_and_arranged_and_keeps_my_order(gin):
    page, player = gin()
    given, sorter = hand(page), page.get_by_role("button", name="Sort my hand")
    player.press(sorter)
    expect(page.locator(".passing-word[role=status]")).to_have_text("Sorted by rank")
    assert "".join(face[0] for face in hand(page)) == "A223456789K"
    sorter.press("Enter")
    if hand(page) != given:
        expect(page.locator(".passing-word[role=status]")).to_have_text("Sorted by suit")
        player.press(sorter)
    assert hand(page) == given

    player.swipe(card(page, given[0]), *player.point(card(page, given[4])))
    mine = [*given[1:5], given[0], *given[5:]]
    assert hand(page) == mine
    card(page, mine[1]).press("Shift+ArrowLeft")
    mine[:2] = mine[1::-1]
    assert hand(page) == mine
    expect(card(page, mine[0])).to_be_focused()
    expect(page.locator(".card.selected")).to_have_count(0)
    page.reload()
    player.wait()
    assert hand(page) == mine

    player.swipe(card(page, "2S"), *middle(page.locator(".zone[data-places='latest.0']")))
    player.press(page.locator(".controls [data-move=draw]"))
    expect(page.locator(".card[data-zone='hand.0']")).to_have_count(11)
    assert hand(page)[:10] == [face for face in mine if face != "2S"]


def test_a_drag_along_the_hand_plays_nothing_on_turn_or_off(play):
    page, player = play("bezique", 2, {"deals": 1}, size=SIDEWAYS)
    for _ in range(2):
        first, *rest = hand(page)
        cards = page.locator(".card[data-zone='hand.0']")
        moved = cards.and_(card(page, first)).first
        player.swipe(moved, *middle(cards.and_(card(page, rest[-1])).last))
        assert hand(page) == [*rest, first]
        assert player.sent == []
        # The server never hears the move, so the turn never comes back.
        page.evaluate("() => { WebSocket.prototype.send = () => {}; }")
        if page.locator(".card.legal").count():
            player.press(page.locator(".card.legal").first)
        expect(page.locator(".card.legal")).to_have_count(0)


def test_a_drag_never_knocks_and_a_picked_card_tells_its_deadwood(gin):
    page, player = gin()
    before = player.sent
    x, y = player.point(card(page, "KD"))
    player.swipe(card(page, "KD"), x, y - 130)
    expect(page.locator("[data-move='knock KD']")).to_be_visible()
    assert player.sent == before
    assert player.ask_for_hint()
    player.press(card(page, "2D"))
    expect(page.locator("[data-move='discard 2D']")).to_contain_text("Deadwood 10")
    player.swipe(card(page, "KD"), *middle(page.locator(".zone[data-places='latest.0']")))
    assert player.sent == [*before, ["discard KD"]]


def assert_steady(player, *deeds):
    """No button that is there both before and after a deed has moved."""
    compared = set()
    for deed in deeds:
        player.settle()
        before = player.page.evaluate(_BOXES)
        player.press(deed)
        player.settle()
        after = player.page.evaluate(_BOXES)
        both = before.keys() & after.keys()
        compared |= both
        assert {name: after[name] for name in both} == {name: before[name] for name in both}
    assert compared


def each_size(page):
    for width, height in (SMALL, SIDEWAYS, DESKTOP):
        page.set_viewport_size({"width": width, "height": height})
        yield
        page.keyboard.press("Escape")


def test_picking_cards_moves_no_button(gin, play):
    page, player = gin()
    for _ in each_size(page):
        assert_steady(player, *(card(page, face) for face in ("KD", "2D", "5H", "5H")))
    page, player = play("black-lady", 4)
    for _ in each_size(page):
        assert_steady(player, *[page.locator(".card.legal:not(.selected)").first] * 3)


@pytest.mark.parametrize("game", ["straight-poker", "punto-banco"])
def test_changing_a_sum_moves_no_button(play, game):
    page, player = play(game, options={"betting": "spread"} if "poker" in game else {})
    chips = page.locator(".chip")
    for _ in each_size(page):
        assert_steady(player, chips.last, chips.first, *page.locator(".spot").all()[:1])


def tap_twice(page, point, ms):
    page.evaluate(_STOPWATCH)
    page.touchscreen.tap(*point)
    page.wait_for_selector(".card-table:is([data-state=yours], [data-state=account])")
    Player(page).settle()
    page.evaluate(f"now += {ms}")
    page.touchscreen.tap(*point)


@pytest.mark.parametrize(("ms", "hits"), [(200, 1), (500, 2)])
def test_a_double_tap_makes_one_move(play, ms, hits):
    page, player = play("twenty-one", 1, deck="2S 2H 2D 2C 3S 3H 3D 3C")
    player.press(page.locator("[data-move=bet]"))
    player.press(page.locator("[data-move=hit]"))  # Double is no longer offered.
    player.wait()
    tap_twice(page, middle(page.locator("[data-move=hit]")), ms)
    assert player.sent[2:] == [["hit"]] * hits


def test_a_double_tap_on_continue_does_not_bet(play):
    page, player = play("twenty-one", 1, deck="TS 9H TD 9C")
    bet = page.locator("[data-move=bet]")
    player.press(bet)
    player.press(page.locator("[data-move=stand]"))
    page.wait_for_selector(".card-table[data-state=account]")
    # Wherever the layout puts them, these two are made to lie in one place.
    page.evaluate(
        """() => {
          const style = new CSSStyleSheet();
          style.replaceSync(".action.main { position: fixed !important; inset: auto 0 0 auto }");
          document.adoptedStyleSheets = [style];
        }"""
    )
    point = middle(page.get_by_role("button", name="Continue"))
    tap_twice(page, point, 200)
    assert len(player.sent) == 2
    page.evaluate("now += 400")
    page.touchscreen.tap(*point)
    assert player.sent[2:] == [["bet 10"]]


def test_a_quick_second_tap_still_confirms_a_bid(play):
    page, player = play("blackout", 3, guard=True)
    first, second = page.locator(".bid").first, page.locator(".bid").last
    player.press(first)
    expect(page.locator(".armed")).to_have_text(first.inner_text())
    move = second.get_attribute("data-move")
    assert player.sent == []
    tap_twice(page, middle(second), 100)
    assert player.sent == [[move]]


def test_a_double_click_still_plays_a_patience_card(play):
    page, player = play("bisley", size=DESKTOP)
    for _ in range(30):
        face = player.rng.choice(page.eval_on_selector_all(".card.legal", _HAND))
        player.press(card(page, face))
        player.wait()
        if page.locator(".card.selected").count():
            break
    assert page.locator(".zone.target").count() > 1
    before = len(player.sent)
    page.keyboard.press("Escape")
    page.mouse.dblclick(*player.point(card(page, face)))
    assert [moves[0].split()[1] for moves in player.sent[before:]] == [face]
