"""Undo, redo, restart and skipping ahead, by touch."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import INSTANT, Player
from tests.room import patience_decks as decks
from tests.room.harness import Client, first_move, new_table, new_token, running
from tests.support import dealt

SMALL, SIDEWAYS = (360, 640), (844, 340)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its bots pause for an hour, so a bot that moves at all was hurried."""
    with running(tmp_path_factory.mktemp("room"), bot_pause=3600) as server:
        yield server


@pytest.fixture
def join_after(server, visit):
    """Open a page at a private table that `prepare` has played on through a socket."""

    def join_after(prepare, game, viewport=SMALL, storage=None, **terms):
        token = new_token()
        client = Client(server, new_table(server, token, game, **terms), token).start()
        prepare(client)
        client.close()
        return visit(f"/t/{client.table}", viewport, token, storage, has_touch=True)

    return join_after


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_table(page, **data):
    for name, value in data.items():
        expect(page.locator(".card-table")).to_have_attribute(f"data-{name}", str(value))


def play_until(done, choose=first_move):
    """Hurry the bots for one move of the player's at a time, until that move leaves `done` true."""

    def prepare(client):
        while not done(client.scene):
            client.do("pace", skip="match")
            assert client.wait_for_turn()
            client.do("pace")
            client.play(choose(client.scene))

    return prepare


def open_castle(client):
    for move in decks.CASTLE_OPENING:
        client.play(move)


def test_a_patience_is_restarted_redone_and_finished(join_after):
    page = join_after(open_castle, "beleaguered-castle", SIDEWAYS, INSTANT, deck=decks.CASTLE)
    player = Player(page, touch=True)
    player.wait()
    boxes = [named(page, name).bounding_box() for name in ("Undo", "Redo", "Restart")]
    assert len({box["y"] for box in boxes}) == 1
    assert all(box["height"] >= 40 and box["x"] + box["width"] <= SIDEWAYS[0] for box in boxes)
    expect(named(page, "Redo")).to_be_disabled()
    named(page, "Restart").tap()
    expect_table(page, move=0)
    expect(named(page, "Undo")).to_be_disabled()
    named(page, "Redo").tap()
    expect_table(page, move=2, state="yours")
    player.press(page.locator(".card[data-face='3C']"))
    expect_table(page, move=49, state="over")
    named(page, "Undo").focus()
    page.keyboard.press("u")
    expect_table(page, move=2, state="yours")
    expect(named(page, "Undo")).to_be_focused()
    page.keyboard.press("y")
    expect_table(page, move=49, state="over")


def test_choosing_instant_hurries_the_bots(join_after):
    bots_to_play = play_until(lambda scene: not scene["offers"])
    page = join_after(bots_to_play, "black-lady", (1280, 800), seed=1, options={"passing": "none"})
    expect_table(page, state="waiting")
    expect(named(page, "Skip ahead")).to_have_count(0)
    named(page, "Settings").tap()
    page.get_by_label("Instant").tap()
    expect_table(page, state="yours")


def test_a_new_table_is_told_of_instant_as_it_starts(sit):
    page = sit("bridge-whist", seed=1, seat=3, storage=INSTANT)  # A bot deals, and names trumps.
    expect_table(page, state="yours")


def fold(scene):
    return "fold" if any(o.get("move") == "fold" for o in scene["offers"]) else first_move(scene)


def test_a_folded_player_skips_to_the_account(join_after):
    folded = play_until(lambda scene: scene["seats"][0]["out"], fold)
    page = join_after(folded, "straight-poker", players=6, seed=1, level="random")
    named(page, "Skip ahead").tap()
    expect_table(page, state="account")
    expect(page.get_by_role("button", name="Skip")).to_have_count(0)


def stake_all(scene):
    return first_move({"offers": scene["offers"][-1:]})


def test_all_in_skips_to_the_account_and_broke_to_the_end(join_after):
    junk, aces = "2C 3D 5H 7S 9C", "AC AD AH AS 4C"
    all_in = play_until(lambda scene: scene["seats"][0]["total"] == 0, stake_all)
    terms = {"players": 3, "seed": 1, "options": {"chips": 4, "deals": 4}}
    page = join_after(all_in, "straight-poker", deck=dealt(junk, aces, "2D 3H 5S 8D TC"), **terms)
    named(page, "Skip ahead").tap()
    expect_table(page, state="account")
    # By keys, since taps so close together would count as a double tap.
    named(page, "Continue").press("Enter")
    named(page, "Skip ahead").press("Enter")
    expect_table(page, state="over")
    expect(page.get_by_role("button", name="Skip")).to_have_count(0)


def test_dummy_skips_an_animation_that_is_far_behind_the_server(server, visit):
    token = new_token()
    table = new_table(server, token, "bridge-whist", seed=1)
    client = Client(server, table, token).start()
    assert client.scene["dealer"] == 2  # The dealer plays for his partner.
    page = visit(f"/t/{table}", SIDEWAYS, token, has_touch=True)
    page.wait_for_selector("main[data-move]", state="attached")
    client.do("pace", instant=True)
    while client.wait_for_turn() and client.scene["deal"] == 1:
        client.play(first_move(client.scene))
    client.close()
    named(page, "Skip ahead").tap()
    expect_table(page, state="account")
