"""Real Chromium against a real server on loopback.

`sit("bourre", players=5, seed=3, viewport=PHONE)` gives a page seated at a new table against bots.
`visit(path)` gives a page in a browser context of its own. Any error in a page's console fails the
test, unless its text holds something that the test has added to `tolerated`.
"""

import pytest

from tests.browser.chromium import chromium, open_page
from tests.room.harness import new_table, new_token, running

DESKTOP, PHONE = (1280, 800), (390, 844)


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
    with chromium() as browser:
        yield browser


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

    def watch(page):
        contexts.append(page.context)
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack or str(error)))

    def visit(path="/", viewport=DESKTOP, token=None, storage=None, **more):
        url = server.url + path if path.startswith("/") else path
        return open_page(browser, url, viewport, token, storage, watch=watch, **more)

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
