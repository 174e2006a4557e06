"""Every game at both sizes, and hands that are too rare to wait for."""

import msgspec
import pytest
from playwright.sync_api import expect

import brelan
from brelan.games import catalogue
from brelan.scene.drawing import draw_scene
from tests.browser import audit
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.player import INSTANT, Player
from tests.room.harness import new_table, new_token

PACK = [rank + suit for suit in "SHCD" for rank in "AKQJT98765432"]
HAND = ".card[data-zone='hand.0']"


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


# One page for all, since loading one costs more than a game's first moves.
_CHANGE_TABLE = """async ([token, table]) => {
  dispatchEvent(new Event("brelan-playback"));
  for (const node of document.querySelectorAll("body > :is(main, .room)")) node.remove();
  localStorage.setItem("brelan.token", token);
  (await import("/static/party/party.js")).joinTable(table);
}"""


def test_every_game_is_played_at_both_sizes(server, visit):
    page, faults = None, []
    for n, entry in enumerate(catalogue.entries()):
        token = new_token()
        options = dict(brelan.load(entry.id).untimed)  # Races have tests of their own.
        table = new_table(server, token, entry.id, seed=4, seat=0, options=options)
        if page is None:
            page = visit(f"/t/{table}", token=token, storage=INSTANT)
        else:
            page.evaluate(_CHANGE_TABLE, [token, table])
        expect(page.locator(".bar h1 span")).to_have_text(entry.name)
        player = Player(page, 1)
        # Each game starts at the size at which the last one ended.
        for size in (None, DESKTOP if n % 2 else PHONE):
            if size:
                resize(page, size)
            else:
                while player.wait() == "account":
                    player.go_on()
                assert player.wait() == "yours", entry.id
                before = player.move_number
                player.move()
                assert player.wait() != "yours" or player.move_number > before, entry.id
            where = entry.id, page.viewport_size["width"]
            faults += [(*where, fault) for fault in player.layout_faults()]
    assert faults == []


@pytest.fixture
def shown(visit):
    """A page that shows a real scene, altered by hand. `window.sent` keeps the moves made."""

    def shown(game, alter, **more):
        scene = msgspec.to_builtins(draw_scene(brelan.load(game).new_state(seed=1).view(0)))
        scene |= {"events": [{"type": "act", "seat": 0}], "turn": 0}
        scene["zones"] = list(scene["zones"])
        alter(scene, {zone["id"]: zone for zone in scene["zones"]})
        page = visit("/", storage=INSTANT, script=audit.SCRIPT, **more)
        page.wait_for_selector(".lobby")
        page.evaluate(
            """async (scene) => {
              const { Table } = await import("/static/table/table.js");
              document.querySelector(".lobby").remove();
              const root = document.body.appendChild(document.createElement("main"));
              window.sent = [];
              window.scene = scene;
              window.table = new Table(root, { play: (moves) => sent.push(moves) });
              table.reset(scene);
              window.showAgain = () => table.advance({ ...scene, events: [] });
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


def test_the_hand_stays_clear_of_tall_buttons_that_come_straight_back(shown):
    def alter(scene, zones):
        calls = [f"Call number {n}" for n in range(8)]
        scene["offers"] = [{"type": "choice", "move": call, "label": call} for call in calls]

    page, player = shown("black-lady", alter, viewport=PHONE)
    assert player.layout_faults() == []
    page.evaluate("showAgain()")
    assert player.layout_faults() == []


def test_no_card_of_a_trick_hides_an_index(shown):
    def alter(scene, zones):
        trick = {"id": "trick", "group": "trick", "role": "trick", "style": "row"}
        scene["zones"] = [zone for zone in scene["zones"] if zone["id"] != "trick"]
        scene["zones"].append(trick | {"cards": ["TS", "TH", "TD", "TC"], "players": [3, 0, 1, 2]})

    page, player = shown("black-lady", alter, viewport=PHONE)
    player.settle()
    bare = """nodes => nodes.filter((node) => {
      const { x, y, width } = node.getBoundingClientRect();
      return node.contains(document.elementFromPoint(x + width * 0.15, y + width * 0.2));
    }).length"""
    assert page.eval_on_selector_all(".card[data-zone=trick]", bare) == 4


def test_seven_shown_hands_can_be_read_at_every_size(shown):
    def alter(scene, zones):
        for seat in range(1, len(scene["seats"])):
            zones[f"hand.{seat}"]["cards"] = sorted(PACK[seat::7][:7])

    page, _ = shown("blind-stud", alter)
    for size in audit.SIZES:
        resize(page, size)
        assert page.evaluate("audit(scene)") == []


def test_every_bid_of_the_longest_bidding_box_is_two_taps_away(sit):
    page = sit("boston-de-fontainebleau", seed=4, storage=INSTANT)
    player = Player(page)
    player.wait()
    for size in audit.SIZES[::2]:
        resize(page, size)
        bids = 0
        for level in page.locator(".bidding-box .level").all():
            player.press(level)
            bids += player.count_within_reach(".bid")
        assert bids == 40  # Five to thirteen tricks, and thirteen spread, in each of four suits.
