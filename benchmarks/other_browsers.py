"""A whole deal of each template in Firefox and WebKitGTK, by WebDriver, at a phone's size.

    python -m benchmarks.other_browsers [GAME ...] [--only firefox|webkit] [--pictures FOLDER]

It needs `pip install selenium`, Debian's firefox-esr and webkit2gtk-driver, and geckodriver on
PATH. Without a screen, run it under xvfb-run. The exit status is 1 if a deal cannot be finished,
or a script throws, or a file does not load.
"""

import argparse
import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import audit
from tests.room.harness import PATIENCE, new_table, new_token, running

GAMES = ("bourre", "block-rummy", "twenty-one", "betrothal")  # Ring, melds, bank and patience.
PHONE = (390, 844)
SETTINGS = json.dumps({"speed": "fast", "forced": False})
DOUBLE_TAP = 0.4  # Seconds within which the table ignores a second tap.
SCRIPT = Path(__file__).with_name("tapping.js").read_text("utf-8")
# A fault before this is installed leaves no table, which fails too.
_WATCH = """
window.faults = [];
const note = (text) => faults.push(String(text));
addEventListener("error", (e) => note(e.error?.stack ? `${e.message} ${e.error.stack}` : e.message
  ?? `not loaded: ${e.target.href ?? e.target.src}`), true);
addEventListener("unhandledrejection", (e) => note(`${e.reason} ${e.reason?.stack}`));
addEventListener("securitypolicyviolation", (e) => note(`blocked: ${e.violatedDirective}`));
"""


def program(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    sys.exit(f"This needs {names[0]} on PATH.")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    driver = webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))
    # Its window cannot be made as narrow as a phone.
    size = {"width": PHONE[0], "height": PHONE[1]}
    driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
    return driver


def webkit():
    driver = webdriver.WebKitGTK(service=webdriver.WebKitGTKService(program("WebKitWebDriver")))
    driver.set_window_size(*PHONE)
    return driver


BROWSERS = {"firefox": firefox, "webkit": webkit}


class Page:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_script(_WATCH + SCRIPT)

    def ask(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def until(self, expression, *arguments):
        waiting = WebDriverWait(self.driver, PATIENCE, 0.05)
        return waiting.until(lambda _: self.ask(expression, *arguments), f"Never: {expression}")

    def press(self, point):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*map(round, point)).click()
        actions.perform()
        time.sleep(DOUBLE_TAP)


def play_deal(page, picture):
    """Every third move is made on the cloth and the buttons, and the others by the hint's."""
    cards = 0
    for turn in range(audit.MOST_DECISIONS):
        if page.until("tapping.resting()") != "yours":
            return turn, cards
        before = page.ask("tapping.move()")
        if turn == 2:
            picture("play")
        if turn % 3 and (hint := page.ask("tapping.hintButton()")):
            page.press(hint)
            page.press(page.until("tapping.pointOf('.coach-answer .follow')"))
            page.until("tapping.move() > arguments[0] || tapping.resting() === 'account'", before)
            continue
        for _ in range(40):
            if page.until("tapping.resting()") != "yours" or page.ask("tapping.move()") > before:
                break
            tap = page.until("tapping.next(arguments[0])", turn * 0.618 % 1)
            cards += tap["card"]
            page.press(tap["point"])
        else:
            raise AssertionError("40 clicks made no move.")
    raise AssertionError(f"The deal did not end in {audit.MOST_DECISIONS} decisions.")


def try_game(page, server, token, game, picture):
    """Print how the deal went, and return whether it went well."""
    page.open(f"{server.url}/t/{new_table(server, token, game, seed=1)}")
    try:
        decisions, cards = play_deal(page, picture)
        template = page.ask("document.querySelector('.card-table').dataset.template")
        faults, told = [], f"{template}, {decisions} decisions, {cards} taps on cards"
    except (AssertionError, WebDriverException) as error:
        faults, told = [str(error)[:300]], "unfinished"
    faults += page.ask("faults")
    picture("end")
    print(f"  {game}: {told}; {'; '.join(dict.fromkeys(faults)) or 'no faults'}", flush=True)
    return not faults


def try_browser(name, server, games, folder):
    with BROWSERS[name]() as driver:
        page, token = Page(driver), new_token()

        def camera(subject):
            def picture(moment):
                if folder:
                    time.sleep(1)  # For whatever fades in.
                    driver.save_screenshot(folder / f"{name}-{subject}-{moment}.png")

            return picture

        page.open(server.url)
        page.until("document.querySelector('.lobby')")
        camera("lobby")("first")
        for key, value in (("token", token), ("table", SETTINGS)):
            page.ask("localStorage.setItem(...arguments)", f"brelan.{key}", value)
        size = page.ask("innerWidth + 'x' + innerHeight")
        print(f"{name} {driver.capabilities['browserVersion']} at {size}", flush=True)
        return [try_game(page, server, token, game, camera(game)) for game in games]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--only", choices=BROWSERS)
    parser.add_argument("--pictures", type=Path, help="Where to write screenshots.")
    args = parser.parse_args()
    if args.pictures:
        args.pictures.mkdir(parents=True, exist_ok=True)
    passed = []
    with (
        tempfile.TemporaryDirectory() as folder,
        running(Path(folder), effort=audit.EFFORT, limits=audit.LIMITS) as server,
    ):
        for name in [args.only] if args.only else BROWSERS:
            passed += try_browser(name, server, args.games, args.pictures)
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
