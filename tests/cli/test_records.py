"""Verifying a record, and resuming one without loss."""

import json
from pathlib import Path

from msgspec.structs import replace

import brelan
from brelan import Record
from brelan.records.proof import Proof
from brelan.scene import wire_events as wire
from tests.support import play_out

PROOF = Proof.of("a" * 64, ["b" * 64])


def saved(record, name="game"):
    """Saved as an editor would, so that any rewriting shows."""
    Path(name).write_text(json.dumps(json.loads(record.to_json()), indent=1), encoding="utf-8")
    return Path(name).read_bytes()


def finished():
    state = play_out(brelan.load("bourre", 3, deals=1).new_state(seed=PROOF.seed), "steady")
    return replace(state.record(), proof=PROOF)


def test_a_forged_winner_is_named(brelan_cli):
    record = finished()
    loser = min(range(3), key=record.outcome.results.__getitem__)
    saved(replace(record, outcome=replace(record.outcome, winners=(loser,))))
    status, _, err = brelan_cli("replay --verify game")
    assert (status, f"the winners [{loser}]" in " ".join(err.split())) == (2, True)
    assert "--verify checks it" in brelan_cli("replay game").out


def test_a_forged_sentence_is_not_shown_as_verified(brelan_cli):
    record = finished()
    events = [wire.Say("@1 cheated.") if isinstance(e, wire.Say) else e for e in record.events]
    saved(replace(record, events=tuple(events)))
    assert "cheated" in brelan_cli("replay game").out
    for line in ("replay --verify game", "replay --verify --json game"):
        status, out, _ = brelan_cli(line)
        assert (status, "cheated" in out) == (0, False)
        assert "otherwise than the rules" in " ".join(out.split())


def test_resuming_leaves_the_file_alone_until_the_game_changes(brelan_cli):
    for record in (finished(), brelan.load("bisley").new_state(seed=3).record()):
        before = saved(record)
        assert brelan_cli("play --resume game", "quit").status == 0
        assert Path("game").read_bytes() == before


def test_a_copy_keeps_the_proof(brelan_cli):
    saved(finished())
    brelan_cli("play --resume game --save copy")
    assert Record.load("copy") == finished()


def test_a_proved_match_that_is_taken_back_goes_to_another_file(brelan_cli):
    game = brelan.load("bisley")
    for seed in range(50):  # Only a dead end can be taken back.
        state = play_out(game.new_state(seed=PROOF.seed), seed=seed)
        if state.record().moves[-1] != "resign":
            break
    before = saved(replace(state.record(), proof=PROOF))
    assert "left as it was" in brelan_cli("play --resume game", "undo", "quit").out
    (other,) = Path("data/saves").iterdir()
    assert Path("game").read_bytes() == before
    assert Record.load(other).restore().move_number == state.move_number - 1


def test_notes_and_tags_outlast_further_play(brelan_cli):
    record = brelan.load("bisley").new_state(seed=3).record()
    note = wire.Say("Note: start with the clubs.")
    saved(replace(record, events=(*record.events, note), tags={"Event": "Club night"}))
    brelan_cli("play --resume game", "1", "quit")
    after = Record.load("game")
    assert (len(after.moves), after.tags) == (1, {"Event": "Club night"})
    assert after.events[len(record.events)] == note
    assert after.restore().move_number == 1


def test_a_resumed_game_keeps_its_bots(brelan_cli):
    brelan_cli("play black-lady --seed 5 --bots random --save whole", *"111111")
    brelan_cli("play black-lady --seed 5 --bots random --save parts", *"11", "quit")
    brelan_cli("play --resume parts", *"1111")
    assert Record.load("parts") == Record.load("whole")
    brelan_cli("play --resume parts --bots steady", "quit")
    assert (Record.load("whole").bots, Record.load("parts").bots) == ("random", "steady")
