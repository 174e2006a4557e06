from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.player import INSTANT, Player
from tests.room.harness import new_table, new_token


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_a_hint_by_key_marks_a_whole_pass_and_makes_it(sit):
    page = sit("black-lady", deck="QS 2C 3C 4C KS 5C 6C 7C AS", storage=INSTANT, viewport=PHONE)
    player = Player(page)
    player.wait()
    page.keyboard.press("?")
    expect(page.locator(".coach-answer")).to_contain_text("Estimated")
    marked = page.locator('.card.advised[aria-description="The coach\'s choice"]')
    faces = marked.evaluate_all("cards => cards.map(card => card.dataset.face)")
    assert len(faces) == 3
    assert player.layout_faults() == []
    press(page, "Do it")
    expect(page.locator(".card.advised, .coach-card")).to_have_count(0)
    for face in faces:
        expect(page.locator(f".card.held[data-face={face!r}]")).to_have_count(0)


def test_a_review_shows_the_position_with_the_better_move_marked(sit):
    page = sit("twenty-one", options={"deals": 1}, deck="KS 6H QD TC AS", storage=INSTANT)
    page.click("[data-move=bet]")
    page.click("[data-move=hit]")
    press(page, "Review")
    press(page, "See the position")
    position = page.locator("dialog.position")
    expect(position.locator(".action.advised")).to_have_text("Stand")
    expect(position.locator(".card:not([data-face=down])")).to_have_count(3)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="See the position")).to_be_focused()


def test_a_game_is_learnt_from_the_lobby_and_a_refresh_repeats_no_lesson(visit):
    page = visit("/", viewport=PHONE, storage=INSTANT)
    press(page, "Learn this game: Twenty-One")
    lesson = page.get_by_role("dialog")
    expect(lesson).to_contain_text("nearer to 21")
    for _ in range(2):
        page.keyboard.press("Enter")
    expect(lesson).to_contain_text("Your turn: bet")
    press(page, "To the table")
    expect(page.locator(".action.advised")).to_contain_text("Bet")
    page.reload()
    Player(page).wait()
    expect(lesson).to_have_count(0)
    press(page, "Lessons")
    expect(lesson).to_contain_text("Lesson 3 of 3")


def test_the_calls_are_explained_in_the_box_and_in_the_auction(sit):
    page = sit("contract-bridge", seat=3, deck="2C", storage=INSTANT)
    page.hover("[data-move='bid 1NT']")
    expect(page.locator(".gloss")).to_contain_text("15–17")
    page.click("[data-move='bid 1NT']")
    expect(page.get_by_label("Auction")).to_contain_text("You: 1NT Shows 15–17")
    press(page, "What the calls mean")
    expect(page.get_by_role("dialog")).to_contain_text("You: 1NT Shows 15–17")


def test_a_guest_sees_the_host_choose_experts_and_switch_the_coach_off(visit, server):
    token = new_token()
    table = new_table(server, token, "brag", shared=True)
    host, guest = visit(f"/t/{table}", token=token), visit(f"/t/{table}")
    press(host, "Change the house rules")
    host.get_by_label("Bots").select_option("expert")
    press(host, "Save")
    expect(guest.get_by_text("Bots play at the expert level.")).to_be_visible()
    host.get_by_label("Coach").uncheck()
    expect(guest.get_by_text("The coach is off")).to_be_visible()
    expect(guest.get_by_label("Coach")).to_be_disabled()
    press(host, "Start the match")
    Player(host).wait()
    expect(host.locator(".ask:visible", has_text="Hint")).to_have_count(0)


def test_suggested_cards_have_their_meld_button_and_lead_on_to_the_next(sit):
    page = sit("bolivia", seed=4, storage=INSTANT, viewport=PHONE)
    player, picked = Player(page), []
    page.click(".controls [data-move=draw]")
    for _ in range(2):
        press(page, "Suggest cards")
        picked.append(page.locator(".controls .main").get_attribute("data-move"))
        buttons = ".controls button"
        assert player.count_within_reach(buttons) == page.locator(buttons).count()
    assert picked[0] != picked[1]


def test_lessons_that_come_while_bots_move_do_not_turn_the_page_under_a_reader(visit, server):
    token = new_token()
    table = new_table(server, token, "contract-bridge", seed=3, learn=True)
    page = visit(f"/t/{table}", token=token, storage=INSTANT)
    expect(page.locator(".lesson")).to_contain_text("Lesson 1 of 3")
    expect(page.locator(".coach-answer")).to_contain_text("Hint: ")
    page.click("[data-move=pass]")
    expect(page.locator(".lesson")).to_contain_text("Lesson 4 of")
