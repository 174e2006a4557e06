"""Every game at both sizes, and hands that are too rare to wait for."""

import msgspec
import pytest
from playwright.sync_api import expect

import brelan
from brelan.games import catalogue
from brelan.kernel.scene import draw_scene
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.player import INSTANT, Player
from tests.room.harness import new_table, new_token

PACK = [rank + suit for suit in "SHCD" for rank in "AKQJT98765432"]
HAND = ".card[data-zone='hand.0']"


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def test_every_game_is_played_at_both_sizes(server, visit):
    # One page for all, since a new browser context costs more than a game's first moves.
    page, faults, moved = None, [], 0
    for n, entry in enumerate(catalogue.entries()):
        token = new_token()
        options = dict(brelan.load(entry.id).untimed)  # Races have tests of their own.
        path = "/t/" + new_table(server, token, entry.id, seed=4, seat=0, options=options)
        if page is None:
            page = visit(path, token=token, storage=INSTANT)
        else:
            page.evaluate("token => localStorage.setItem('brelan.token', token)", token)
            page.goto(server.url + path)
        player = Player(page, 1)
        # Each game starts at the size at which the last one ended.
        for size in (None, DESKTOP if n % 2 else PHONE):
            if size:
                resize(page, size)
            if player.wait() == "account":
                player.go_on()
            elif player.wait() == "yours":
                player.move()
                moved += 1
            player.wait()
            where = entry.id, page.viewport_size["width"]
            faults += [(*where, fault) for fault in player.layout_faults()]
    assert faults == []
    assert moved > len(catalogue.entries())


@pytest.fixture
def shown(visit):
    """A page that shows a real scene, altered by hand. `window.sent` keeps the moves made."""

    def shown(game, alter, **more):
        scene = msgspec.to_builtins(draw_scene(brelan.load(game).new_state(seed=1).view(0)))
        scene |= {"events": [{"type": "act", "seat": 0}], "turn": 0}
        scene["zones"] = list(scene["zones"])
        alter(scene, {zone["id"]: zone for zone in scene["zones"]})
        page = visit("/", storage=INSTANT, **more)
        page.wait_for_selector(".game-tile")
        page.evaluate(
            """async (scene) => {
              const { Table } = await import("/static/table/table.js");
              document.querySelector(".lobby").remove();
              const root = document.body.appendChild(document.createElement("main"));
              window.sent = [];
              new Table(root, { play: (moves) => sent.push(moves) }).reset(scene);
            }""",
            msgspec.json.decode(msgspec.json.encode(scene)),
        )
        return page, Player(page)

    return shown


def pick(verb, faces, **more):
    moves = {face: f"{verb} {face}" for face in faces}
    return {"type": "pick", "verb": verb, "label": verb, "source": "hand.0", "moves": moves, **more}


def meld(n, cards, note=""):
    zone = {"id": f"meld.0.{n}", "group": f"meld.0.{n}", "role": "melds", "style": "row"}
    return zone | {"owner": 0, "cards": cards, "note": note}


@pytest.mark.parametrize("held", [25, 40])
def test_every_card_of_a_large_hand_can_be_touched(shown, held):
    def alter(scene, zones):
        zones["hand.0"]["cards"] = PACK[:held]
        scene["offers"] = [pick("discard", PACK[:held])]

    page, player = shown("bolivia", alter)
    for size in (DESKTOP, PHONE):
        resize(page, size)
        assert player.layout_faults() == []
        assert player.count_within_reach(HAND) == held


def test_several_cards_go_on_a_meld_at_once_and_its_note_lies_clear(shown):
    def alter(scene, zones):
        zones["hand.0"]["cards"] = ["KS", "KH", "KD", "5C"]
        scene["zones"] += [meld(0, ["KC"] * 3), meld(1, ["4C"] * 7, "Mixed canasta")]
        kings = pick("add", ["KS", "KH", "KD"], target="meld.0.0", batch={"least": 1, "most": 3})
        scene["offers"] = [kings, pick("discard", zones["hand.0"]["cards"])]

    page, player = shown("bolivia", alter, viewport=PHONE)
    player.settle()
    note = page.get_by_text("Mixed canasta", exact=True).bounding_box()
    cards = page.locator(".zone[data-places='meld.0.1']").bounding_box()
    assert note["height"] < 24  # One line.
    assert note["y"] > cards["y"] + cards["height"] - 10
    for face in ("KS", "KD"):
        player.press(page.locator(f"{HAND}[data-face={face}]"))
    expect(page.locator(".card.combines")).to_have_attribute("data-face", "KH")
    player.press(page.locator(".zone.target"))
    assert page.evaluate("sent") == [["add KS", "add KD"]]


def test_cards_spread_to_the_left_show_an_upright_index(shown):
    def alter(scene, zones):
        spread = {"id": "run", "group": "run", "role": "board", "style": "spread-left"}
        scene["zones"].append(spread | {"cards": ["6S", "9S", "2H"]})

    page, _ = shown("bluff", alter)
    lefts = [card.bounding_box()["x"] for card in page.locator(".card[data-zone=run]").all()]
    assert lefts[0] > lefts[1] > lefts[2]
    expect(page.locator(".corner:visible")).to_have_count(2)
