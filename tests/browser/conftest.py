"""Real Chromium against a real server on loopback.

`sit("bourre", players=5, seed=3, viewport=PHONE)` gives a page seated at a new table against bots.
`visit(path)` gives a page in a browser context of its own. Any error in a page's console fails the
test, unless its text holds something that the test has added to `tolerated`.
"""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.room.harness import PATIENCE, new_table, new_token, running

DESKTOP, PHONE = (1280, 800), (390, 844)
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# Chromium would load its address bar's pop-ups for each context, at a CPU second a time. This list
# replaces Playwright's, so it also names what would reach for the network or hold back a paint.
_UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess,"
    "AimEnabled,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,PaintHolding,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose"
)
_QUIET = [
    f"--disable-features={_UNWANTED}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Painting without a GPU is slow, and no test needs it. Layout and hit tests are unaffected.
_UNDRAWN = 'addEventListener("DOMContentLoaded", () => { document.body.style.opacity = 0; })'


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Its address is `server.url`. Its bots do not pause, and play alike on every run."""
    with running(tmp_path_factory.mktemp("room")) as server:
        yield server


# Playwright keeps an event loop running in this thread, which other folders' tests must not meet.
@pytest.fixture(scope="module")
def browser():
    names = [os.environ["BRELAN_CHROMIUM"]] if "BRELAN_CHROMIUM" in os.environ else _BROWSERS
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.fail("These tests need Chromium: put it on PATH, or name it in BRELAN_CHROMIUM.")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield browser
        browser.close()


@pytest.fixture
def tolerated():
    return []


@pytest.fixture
def visit(browser, server, tolerated):
    """Open a path, or a whole URL. Other keywords go to Playwright's `new_context`."""
    contexts, errors = [], []

    def note(message):
        if message.type == "error":
            errors.append(f"{message.text} ({message.location.get('url')})")

    def visit(path="/", viewport=DESKTOP, token=None, storage=None, **more):
        if not isinstance(viewport, dict):
            viewport = {"width": viewport[0], "height": viewport[1]}
        url = server.url + path if path.startswith("/") else path
        stored = {"brelan.token": token or new_token(), **(storage or {})}
        origin = {
            "origin": "/".join(url.split("/")[:3]),
            "localStorage": [{"name": name, "value": value} for name, value in stored.items()],
        }
        context = browser.new_context(
            viewport=viewport, storage_state={"cookies": [], "origins": [origin]}, **more
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(_UNDRAWN)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack or str(error)))
        page.goto(url)
        return page

    yield visit
    seen = [error for error in errors if not any(text in error for text in tolerated)]
    for context in contexts:
        context.close()
    assert seen == []


@pytest.fixture
def sit(server, visit):
    """Open a page at a new private table, once the table is there. Keywords are as for `visit`."""

    def sit(game, players=None, options=None, seed=1, deck=None, level="steady", seat=0, **more):
        token = new_token()
        terms = {"players": players, "options": options or {}, "level": level, "seat": seat}
        table = new_table(server, token, game, seed=seed, deck=deck, **terms)
        page = visit(f"/t/{table}", token=token, **more)
        page.wait_for_selector("main[data-move]", state="attached")
        return page

    return sit
