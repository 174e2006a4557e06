"""Other ways to be at the table: by keys, by ear, by touch, on a clock, watching, or idle."""

import json
import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.player import INSTANT, Player
from tests.room.harness import Client, first_move, new_table, new_token

HAND = ".card[data-zone='hand.0']"
DEFAULTS = {"brelan.table": json.dumps({"speed": "instant"})}


def test_a_whole_deal_is_played_by_keys_and_told_aloud(sit):
    page = sit("blackout", 3, {}, seed=2, storage=INSTANT)
    player = Player(page)
    player.wait()
    page.keyboard.press("ArrowRight")
    for deal in (1, 2):
        while player.wait() == "yours":
            before = player.move_number
            expect(page.locator(":is(.card.legal, .bid):focus")).to_have_count(1)
            expect(page.locator(".prompt[role=status]")).not_to_be_empty()
            page.keyboard.press("Enter")
            page.wait_for_selector(
                f".card-table[data-state=account], .card-table:not([data-move='{before}'])"
            )
        expect(page.get_by_role("button", name="Continue")).to_be_focused()
        account = page.locator("[aria-live]").get_by_role("region", name=f"Account of Deal {deal}")
        expect(account).to_be_visible()
        expect(page.get_by_role("log")).to_contain_text("took the trick.")
        page.keyboard.press("Enter")
    player.wait()
    table = page.get_by_role("group", name="The table").aria_snapshot()
    assert len(re.findall(r'button "\w+ of (spades|hearts|clubs|diamonds)"', table)) == 3
    assert len(re.findall(r"'s hand: 3 face down", table)) == 2
    assert not re.search(r"- (img|button)(:|$)", table, re.MULTILINE)


def test_a_stake_is_laid_on_a_spot_by_keys(sit):
    page = sit("punto-banco", storage=INSTANT)
    Player(page).wait()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("button", name="Player: 1 to 1")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".spot:focus")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".spoken[role=status]")).to_have_text("Not yet sent: Player 20")
    page.keyboard.press("b")
    expect(page.get_by_role("log")).to_contain_text("on Player.")


def test_a_card_is_dragged_by_a_finger(sit):
    page = sit("bezique", storage=INSTANT, viewport=PHONE, has_touch=True)
    player = Player(page)
    player.wait()
    card = page.locator(".card.legal").last
    face, (x, y) = card.get_attribute("data-face"), player.point(card)
    player.swipe(card, x - 80, y - 240)
    name = face[0].replace("T", "10") + "♠♥♦♣"["SHDC".index(face[1])]
    expect(page.get_by_role("log")).to_contain_text(f"You played {name}.")


def test_the_clock_counts_down_for_a_spectator_who_sees_no_hand(server, visit):
    token = new_token()
    table = new_table(server, token, "bourre", shared=True, players=3, seat=0)
    host = Client(server, table, token)
    host.do("clock", seconds=300)
    host.do("contribute", randomness=new_token())
    host.do("start")
    page = visit(f"/t/{table}", PHONE, storage=INSTANT)
    clock = page.get_by_role("img", name="seconds left").locator(".clock")
    first = int(clock.inner_text())
    assert 0 < first <= 300
    expect(clock).not_to_have_text(str(first))
    assert int(clock.inner_text()) < first
    expect(page.locator(".prompt")).to_have_text("Waiting for Ann…")
    expect(page.locator(".card[data-zone^=hand]:not([data-face=down])")).to_have_count(0)
    expect(page.locator(".action:visible")).to_have_count(0)
    expect(page.locator(".tool span:visible")).to_have_count(0)
    assert Player(page).layout_faults() == []
    host.close()


def test_a_game_without_choices_plays_itself_only_when_asked(sit):
    page = sit("bango", 12, deck="AS", seat=11, storage=DEFAULTS, viewport=PHONE)
    player = Player(page)
    assert player.wait() == "yours"
    assert player.layout_faults() == []
    assert not moves_unasked(page)
    page.get_by_label("Play for me").check()
    expect(page.locator(".bar h1")).not_to_contain_text("Deal 1 of")


def moves_unasked(page):
    """Whether the table moves in twice its pause. Timers fire in order, however late they are."""
    return page.evaluate(
        """async () => {
          const { dataset } = document.querySelector(".card-table");
          const before = dataset.move;
          await new Promise((done) => setTimeout(done, 1400));
          return dataset.state !== "yours" || dataset.move !== before;
        }"""
    )


def test_a_forced_move_is_made_for_you_only_at_a_private_table(server, visit):
    def first_turn(storage, shared=False):
        """Bolivia, at a turn when the pile cannot be taken, which leaves only the draw."""
        token = new_token()
        table = new_table(server, token, "bolivia", shared=shared, seat=0)
        host = Client(server, table, token)
        host.do("contribute", randomness=new_token())
        host.do("start")
        while True:
            host.until(lambda: host.scene and host.scene["offers"])
            if [offer.get("move") for offer in host.scene["offers"]] == ["draw"]:
                break
            host.do("play", moves=[first_move(host.scene)], number=host.scene["move_number"])
        host.close()
        return visit(f"/t/{table}", token=token, storage=storage)

    expect(first_turn(DEFAULTS).get_by_role("log")).to_contain_text("You drew")
    for page in (first_turn(INSTANT), first_turn(DEFAULTS, shared=True)):
        assert Player(page).wait() == "yours"
        expect(page.locator(".controls button")).to_have_count(1)
        assert not moves_unasked(page)


# Bubbles stay up, so that the test does not race them.
_LINGERING = (
    "const later = setTimeout; window.setTimeout = (run, ms) => ms > 500 ? 0 : later(run, ms)"
)
_UNDER_BUBBLES = """bubbles => bubbles.flatMap((bubble) => {
  const a = bubble.getBoundingClientRect();
  return [...document.querySelectorAll(".card:not([data-face=down])")].filter((card) => {
    const b = card.getBoundingClientRect();
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    return across > 3 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
  }).map((card) => `${bubble.textContent} covers ${card.dataset.face}`);
})"""


def test_speech_covers_no_card_at_a_crowded_table_on_a_phone(sit):
    page = sit("twenty-one", 5, seed=4, viewport=PHONE, storage=INSTANT, reduced_motion="reduce")
    player = Player(page)
    player.wait()
    page.evaluate(f"() => {{ {_LINGERING} }}")
    player.press(page.locator("[data-move=bet]"))
    player.press(page.locator("[data-move=stand]"))
    page.wait_for_selector(".card-table[data-state=account]")
    player.settle()
    assert page.locator(".bubble").count() >= 3
    assert page.eval_on_selector_all(".bubble", _UNDER_BUBBLES) == []
