"""The animation at its normal speed, sampled frame by frame on a fake clock."""

import time
from itertools import pairwise

from tests.browser.player import Player
from tests.room.harness import PATIENCE, new_table, new_token

FRAME = 80  # Milliseconds.

# Timers and animations move only when `wind` says so, so a slow machine films the same frames.
_STOPPED_CLOCK = """
let [now, count, running] = [0, 0, []];
const [timers, keys, later] = [new Map(), new WeakMap(), setTimeout.bind(window)];
performance.now = () => now;
window.setTimeout = (run, time = 0) => (timers.set(++count, [now + time, run]), count);
window.clearTimeout = (id) => timers.delete(id);
window.wind = async (time) => {
  for (const animation of running) {
    if (["idle", "finished"].includes(animation.playState)) continue;
    const end = animation.effect.getComputedTiming().endTime;
    if (animation.currentTime + time >= end) animation.finish();
    else animation.currentTime += time;
  }
  now += time;
  for (const [id, [at, run]] of [...timers]) if (at <= now && timers.delete(id)) run();
  await new Promise((done) => later(done));
  running = document.getAnimations();
  const flying = new Set(running.map((animation) => animation.effect.target));
  const cards = {};
  for (const node of document.querySelectorAll(".card")) {
    if (!keys.has(node)) keys.set(node, ++count);
    const style = getComputedStyle(node);
    const { e: x, f: y } = new DOMMatrix(style.transform);
    if (style.visibility === "visible") {
      cards[keys.get(node)] = { ...node.dataset, x, y, flying: flying.has(node) };
    }
  }
  const pack = Boolean(document.querySelector(".stand-in, .card[data-zone=stock]"));
  return { time: now, cards, pack, state: document.querySelector(".card-table").dataset.state };
};
"""


class Film:
    def __init__(self, page, url):
        self.page = page
        page.add_init_script(f"{{{_STOPPED_CLOCK}}}")
        self._browser = page.context.new_cdp_session(page)
        page.goto(url)
        self._browser.send("Animation.enable")
        self._browser.send("Animation.setPlaybackRate", {"playbackRate": 0})
        page.wait_for_selector(".felt")

    def frame(self):
        return self.page.evaluate("time => wind(time)", FRAME)

    def until_rest(self):
        """The frames from now until the table wants something and its cards lie still."""
        frames, deadline = [], time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            frames.append(self.frame())
            flying = any(card["flying"] for card in frames[-1]["cards"].values())
            if frames[-1]["state"] in ("yours", "account", "over") and not flying:
                return frames
        raise AssertionError("The table never came to rest.")


def test_a_deal_and_a_trick_fly_from_the_right_places_at_a_readable_pace(visit, server):
    token = new_token()
    table = new_table(server, token, "black-lady", seed=1, options={"passing": "none"}, seat=0)
    film = Film(visit("/", token=token), f"{server.url}/t/{table}")
    deal = film.until_rest()
    flown = {}
    for frame in deal:
        for key, card in frame["cards"].items():
            if card["zone"].startswith("hand"):
                flown.setdefault(key, card)
    assert len(flown) == 52
    for axis in "xy":  # Each is first seen at most a frame's flight from the pack.
        places = [card[axis] for card in flown.values()]
        assert max(places) - min(places) < 400
    dealing = [f for f in deal if 0 < sum(c["zone"] != "stock" for c in f["cards"].values()) < 52]
    assert len(dealing) > 5
    assert all(frame["pack"] for frame in dealing)
    assert 1000 <= dealing[-1]["time"] - dealing[0]["time"] <= 2000

    Player(film.page).press_now(film.page.locator(".card.legal").first)
    play = film.until_rest()
    for before, after in pairwise(deal + play):
        for key, card in after["cards"].items():
            if card["zone"] in ("hand.1", "hand.2", "hand.3"):
                assert card["face"] == "down"
            if was := before["cards"].get(key):
                # A change of place shows first as a flight that has yet to begin.
                jumped = abs(card["x"] - was["x"]) + abs(card["y"] - was["y"]) > 2
                assert was["flying"] or not jumped, (was, card)
            elif card["zone"] == "trick":
                raise AssertionError(f"{card} came from nowhere")
    whole = [
        frame["time"]
        for frame in play
        if sum(c["zone"] == "trick" and not c["flying"] for c in frame["cards"].values()) == 4
    ]
    assert 600 <= whole[-1] - whole[0] <= 1200
