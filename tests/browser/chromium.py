"""Starting Chromium, and opening a page in a context of its own."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.room.harness import PATIENCE, new_token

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


@contextmanager
def chromium():
    names = [os.environ["BRELAN_CHROMIUM"]] if "BRELAN_CHROMIUM" in os.environ else _BROWSERS
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        raise RuntimeError("This needs Chromium: put it on PATH, or name it in BRELAN_CHROMIUM.")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield browser
        browser.close()


def open_page(
    browser, url, viewport, token, storage, *, script=None, drawn=False, watch=None, **more
):
    """`script` runs before the page's own code, and `watch(page)` before it loads."""
    if not isinstance(viewport, dict):
        viewport = {"width": viewport[0], "height": viewport[1]}
    stored = {"brelan.token": token or new_token(), **(storage or {})}
    origin = {
        "origin": "/".join(url.split("/")[:3]),
        "localStorage": [{"name": name, "value": value} for name, value in stored.items()],
    }
    context = browser.new_context(
        viewport=viewport, storage_state={"cookies": [], "origins": [origin]}, **more
    )
    context.set_default_timeout(PATIENCE * 1000)
    if not drawn:
        context.add_init_script(_UNDRAWN)
    if script:
        context.add_init_script(path=script)
    page = context.new_page()
    if watch:
        watch(page)
    page.goto(url)
    return page
