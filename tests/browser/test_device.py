"""Sounds, the wake lock, loading, and browsers that are too old."""

import json
import subprocess
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.player import INSTANT, Player

DEVICE = Path(__file__).with_name("device.js")
CHECK = Path(__file__).parents[2] / "scripts" / "oldest_browser" / "check.js"
TURN_PITCH = 784


def test_a_key_starts_audio_and_at_instant_speed_only_my_card_and_turn_sound(sit):
    page = sit("blackout", 4, storage=INSTANT, script=DEVICE)
    player = Player(page)
    player.wait()
    page.evaluate("device.contexts[0].suspend()")  # As WebKit has it until a gesture.
    page.evaluate("device.sounds.length = 0")
    page.keyboard.press("Shift")
    page.wait_for_function("() => device.contexts[0]?.state === 'running'")
    page.evaluate("device.skipped = 10")  # Or the first turn's sound would hush the next.
    player.move()  # A bid.
    player.move()  # A card, which three others follow.
    player.wait()
    sounds = page.evaluate("device.sounds")
    assert sounds.count("rustle") == 1
    assert set(sounds) == {"rustle", TURN_PITCH}
    assert page.evaluate("device.contexts.length") == 1


def test_the_switch_silences_the_table_and_the_screen_stays_awake(sit):
    silent = {"brelan.table": json.dumps({"speed": "instant", "forced": False, "sound": False})}
    page = sit("blackout", 4, storage=silent, script=DEVICE)
    player = Player(page)
    player.move()
    player.move()
    assert page.evaluate("[device.contexts.length, device.sounds.length]") == [0, 0]

    released = "device.locks.map((lock) => lock.released)"
    assert page.evaluate(released) == [False]
    page.evaluate("device.locks[0].release()")  # As when the page is hidden.
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate(released) == [True, False]
    page.evaluate("dispatchEvent(new Event('brelan-playback'))")
    assert page.evaluate(released) == [True, True]


def test_a_table_names_every_file_that_it_loads_and_keeps_them(sit):
    page = sit("blackout", 4, storage=INSTANT)
    page.reload()
    Player(page).wait()
    loaded = page.evaluate(
        """performance.getEntriesByType("resource").filter(({ name }) => /\\.(js|css)$/.test(name))
             .map(({ name, transferSize }) => [name, transferSize])"""
    )
    named = page.evaluate(
        "[...document.querySelectorAll('link, script')].map((node) => node.href ?? node.src)"
    )
    assert len(loaded) > 50
    assert [name for name, size in loaded if size or name not in named] == []


def test_a_browser_without_nested_css_is_told_so_and_shown_nothing_else(visit, tmp_path):
    old = tmp_path / "old.js"
    old.write_text("Object.defineProperty(CSSStyleRule.prototype, 'cssRules', { get() {} });")
    page = visit("/", script=old)
    expect(page.get_by_role("alert")).to_contain_text("iOS 16.5 or later")
    page.wait_for_load_state("networkidle")
    assert page.locator("body > *").count() == 2  # With the <noscript>.


def test_the_check_for_ios_16_finds_what_came_later(tmp_path):
    (tmp_path / "new.css").write_text(
        "a { b { top: 0 } }\n"  # Safari 17.2.
        "a { .b { color: light-dark(red, blue) } }\n"  # 17.5.
        "a { user-select: none }\n"
        "a { & b { top: 1dvh; user-select: none; -webkit-user-select: none } }\n"
    )
    (tmp_path / "new.js").write_text(
        "document.body.showPopover();\n"  # 17.
        "URL.canParse('/');\n"  # 17.
        "navigator.vibrate?.(1);\n"
        "({ canParse: [1].at(0) }).canParse;\n"
    )
    done = subprocess.run(["node", CHECK, "."], cwd=tmp_path, capture_output=True, text=True)
    places = [line.partition(": ")[0] for line in done.stderr.splitlines()]
    assert places == ["new.css:1", "new.css:2", "new.css:3", "new.js:1", "new.js:2"]
    assert done.returncode == 1
