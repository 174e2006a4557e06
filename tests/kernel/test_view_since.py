import json

import pytest

import brelan
from brelan.kernel import BadOption


def test_a_scene_since_an_event_holds_only_what_is_new():
    state = brelan.load("black-lady").new_state(seed=1)
    first = json.loads(state.view(0).to_json())
    for _ in range(14):
        state.apply(state.legal_moves()[0])
    view = state.view(0)
    whole, rest = json.loads(view.to_json()), json.loads(view.to_json(since=first["next_event"]))
    assert sum(event["type"] == "act" for event in rest["events"]) == 14
    assert first["events"] + rest["events"] == whole["events"]
    assert json.loads(view.to_json(since=rest["next_event"]))["events"] == []


@pytest.mark.parametrize("since", [-1, 10**6, 1.0, "1", True, None])
def test_a_number_that_is_no_events_is_refused(since):
    with pytest.raises(BadOption, match="`since` is an event's number, from 0 to"):
        brelan.load("black-lady").new_state(seed=1).view(0).to_json(since=since)
