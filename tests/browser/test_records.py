"""Opening a record, and the record of a table that will not open."""

import json
from itertools import takewhile

import pytest
from playwright.sync_api import expect

import brelan
from brelan.games.tricks.bourre import Bourre
from tests.browser.conftest import PHONE
from tests.room.harness import Client, new_table, new_token, wait_until
from tests.support import play_out


def opened(visit, tmp_path, change):
    state = play_out(brelan.load("bourre", 3, deals=2).new_state(seed=7), "steady")
    record = json.loads(state.record().to_json())
    change(record)
    (path := tmp_path / "game.json").write_text(json.dumps(record), encoding="utf-8")
    page = visit(viewport=PHONE)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a record").click()
    chooser.value.set_files(path)
    return page


def test_a_true_record_says_what_was_proved(visit, tmp_path):
    page = opened(visit, tmp_path, lambda record: None)
    dialog = page.get_by_role("dialog", name="Verified", exact=True)
    expect(dialog).to_contain_text("every move was legal")
    expect(dialog).to_contain_text("no proof of fair dealing")


@pytest.mark.parametrize("restores", [True, False])
def test_playback_has_the_last_trick_and_with_the_rules_the_trumps(visit, tmp_path, restores):
    page = opened(visit, tmp_path, lambda record: restores or record.update(seed=None))
    page.get_by_role("button", name="Step through").click()
    page.get_by_role("button", name="Next deal").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("2 of 2")
    page.get_by_role("button", name="Previous move").click()
    expect(page.locator(".slips .account")).to_be_visible()
    assert ("Trumps" in page.locator(".facts").inner_text()) == restores
    page.get_by_role("button", name="Last trick").click()
    record = json.loads((tmp_path / "game.json").read_text(encoding="utf-8"))
    deal = takewhile(lambda event: event["type"] != "end", record["events"])
    taken = [event for event in deal if event.get("source") == "trick"][-1]
    trick = page.locator(".sheet-over .last-trick")
    expect(trick.locator("li")).to_have_count(len(taken["cards"]))
    expect(trick.locator(".winner small")).to_have_text(f"Seat {int(taken['target'][-1]) + 1}")


def test_a_forged_result_is_shown_only_under_a_warning(visit, tmp_path):
    page = opened(visit, tmp_path, lambda record: record["outcome"].update(winners=[0, 1, 2]))
    expect(page.get_by_role("dialog", name="Not verified")).to_contain_text("winners [0, 1, 2]")
    page.get_by_role("button", name="Step through").click()
    for _ in range(2):
        page.get_by_role("button", name="Next deal").click()
    expect(page.get_by_role("button", name="Not verified")).to_be_in_viewport()


def test_a_table_whose_rules_changed_can_be_stepped_through(server, visit, monkeypatch):
    token = new_token()
    table = new_table(server, token, "bourre", seed=1)
    player = Client(server, table, token).start()
    player.wait_for_turn()
    player.close()
    wait_until(lambda: not server.room.tables[table].connections)
    server.room.tables.pop(table)
    monkeypatch.setattr(Bourre, "begin", lambda self, t: None)
    page = visit(f"/t/{table}", PHONE, token)
    expect(page.get_by_role("alert")).to_contain_text("nothing has been rescored")
    page.get_by_role("button", name="Step through").click()
    expect(page.locator(".card[data-zone='hand.0'][data-face=AS]").first).to_be_attached()
