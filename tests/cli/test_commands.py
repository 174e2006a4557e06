import json
from pathlib import Path

import pytest

import brelan
from brelan.cli.screen.formatter import Formatter
from brelan.scene.layout import setting


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("gmes", "Did you mean 'games'?"),
        ("games --jsn", "--json"),
        ("games -f trick", "Did you mean 'tricks'?"),
        ("rules", "GAME"),
        ("rules boure", "Did you mean"),
        ("play", "Name a game"),
        ("play bourre -p 9", "2 to 7"),
        ("play bourre -p x", "--players"),
        ("play bourre -o dels=1", "Did you mean 'deals'?"),
        ("play bourre -o deals", "name=value"),
        ("play bourre -o deals=1 -o deals=2", "twice"),
        ("play bourre --bots stedy", "Did you mean 'steady'?"),
        ("play bourre --pace nan", "--pace"),
        ("play bourre --save no/such/file", "no such file"),
        ("play bourre --save .", "not an ordinary file"),
        ("play bourre --resume x", "leave out a game"),
        ("replay missing", "no such file"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(brelan_cli, line, cause):
    status, out, err = brelan_cli(line)
    assert (status, out) == (2, "")
    assert cause in err
    assert len(err.splitlines()) <= 2
    assert not list(Path().iterdir())


def test_games_are_searched_and_filtered(brelan_cli):
    def ids(line):
        return {game["id"] for game in json.loads(brelan_cli(f"games --json {line}").out)}

    assert "bourre" in ids("BOURRÉ") & ids("-f tricks") & ids("-p 7")
    assert "bourre" not in ids("bisley") | ids("-f patience") | ids("-p 8")


def test_rules_come_as_markdown_in_a_pipe(brelan_cli):
    assert brelan_cli("rules bourre").out.startswith("# Bourré\n")


@pytest.fixture
def record():
    state = brelan.load("bourre", 3, deals=1).new_state(seed=7)
    while not state.is_over:
        state.apply(state.legal_moves()[0])
    return json.loads(state.record().to_json())


def test_playback_needs_no_rules_but_verifying_does(brelan_cli, record):
    Path("old").write_text(json.dumps(record | {"game": "forgotten"}))
    assert brelan_cli("replay old").out.count("took the trick") == 5
    assert brelan_cli("replay old --verify").status == 2


def test_verifying_checks_the_shuffle(brelan_cli, record):
    Path("true").write_text(json.dumps(record))
    Path("false").write_text(json.dumps(record | {"seed": "8"}))
    assert json.loads(brelan_cli("replay true --verify --json").out)["verified"] is True
    assert "part at the first deal" in brelan_cli("replay false --verify").err


def test_a_records_text_stays_text(brelan_cli, record):
    record["names"] = ["[red]A[/]", "\x1b[2JB\x9b", ":smile:\u202e"]
    record["options"]["\x1b]0;"] = "\x07"
    record["events"].append({"type": "say", "text": "\x1b[H[/x]", "moment": "\r"})
    Path("odd").write_text(json.dumps(record))
    out = brelan_cli("replay odd").out
    assert "[red]A[/], ?[2JB? and :smile:?" in out
    assert "?[H[/x]" in out
    assert out.replace("\n", "").isprintable()


@pytest.mark.parametrize(("code", "shown"), [("TD", "10♦"), ("QS", "Q♠"), ("", ""), ("\x1b", "?")])
def test_cards_are_shown_in_signs(code, shown):
    assert Formatter(setting(brelan.load("bourre")), [], None).card(code).plain == shown
