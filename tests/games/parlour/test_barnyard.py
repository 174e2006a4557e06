import re

import msgspec
import pytest

import brelan
from brelan.games.parlour.barnyard import ANSWER, DOWN, FLIPS, NAMES, STILL_IN, UP, Turn
from brelan.kernel.places import Sealed
from brelan.scene.drawing import draw_scene
from tests.support import at, edge_over_random, legal, play, play_out, position, sees, start

ANIMALS = ("cow", "pig", "sheep", "goat", "horse", "duck", "goose", "hen")
VERBS = {"turn", "pass", "ready", "call", *(f"call {animal}" for animal in ANIMALS)}


def yard(ups=("4C 7S", "KD 2H", "9D"), downs=("AS", "3S", "5S 7H"), seed=1, **options):
    """The cow, the duck and the pig; the pig has just turned. Piles are given bottom first."""
    places = {NAMES: ("cow", "duck", "pig")}
    for seat in range(3):
        places |= {UP[seat]: ups[seat], DOWN[seat]: downs[seat]}
    return play(position(start("barnyard", 3, seed=seed, **options), places, Turn(2)), "turn")


def answer(state, cow="pass", duck="pass", pig="pass"):
    return play(state, f"{pig}; {cow}; {duck}")


def to_come(state, seat):
    """A face-down pile from its top."""
    return " ".join(at(state, DOWN[seat]).split()[::-1])


def test_the_quicker_call_takes_both_piles():
    state = answer(yard(), cow="call pig 820", pig="call cow 640")
    assert to_come(state, 2) == "5S 4C 7S 9D 7H"
    assert [at(state, UP[seat]) for seat in range(3)] == ["", "KD 2H", ""]
    assert (state.turn, legal(state), state.results()) == (0, {"turn"}, [1, 3, 5])


def test_a_wrong_name_only_forfeits_the_race():
    state = answer(yard(), cow="call pig 1400", pig="call duck 500")
    assert [to_come(state, seat) for seat in range(3)] == ["AS 9D 7H 4C 7S", "3S", "5S"]


def test_a_false_call_is_settled_after_the_race():
    state = answer(yard(), cow="call pig 1400", duck="call cow 100", pig="call duck 500")
    assert (to_come(state, 0), at(state, UP[1])) == ("AS 9D 7H 4C 7S KD 2H", "")


def test_false_calls_go_clockwise_from_the_turner():
    state = answer(yard(downs=("AS", "3S", "5S 8H")), cow="call duck 200", pig="call duck 900")
    assert to_come(state, 1) == "3S 9D 8H 4C 7S"


def test_when_both_miss_each_takes_his_own_pile_back():
    state = answer(yard(), pig="call duck 500")
    assert [to_come(state, seat) for seat in range(3)] == ["AS 4C 7S", "3S", "5S 9D 7H"]


def test_only_top_cards_match():
    state = answer(yard(downs=("AS", "3S", "5S 4H")))
    assert [at(state, UP[seat]) for seat in range(3)] == ["4C 7S", "KD 2H", "9D 4H"]


@pytest.mark.parametrize(
    ("cow", "pig", "options", "winners"),
    [
        ("call pig 0", "call cow 150", {}, {0, 2}),
        ("call pig 0", "call cow 151", {}, {0}),
        ("call pig 0", "call cow 1", {"floor_ms": 0}, {0}),
        ("call pig 700", "call cow 700", {}, {0, 2}),
        ("call pig", "call cow", {"race": "lot"}, {0, 2}),
        ("call duck", "call cow", {"race": "lot"}, {2}),
    ],
)
def test_lots_are_drawn_between_equal_calls(cow, pig, options, winners):
    results = [answer(yard(seed=n, **options), cow=cow, pig=pig).results() for n in range(16)]
    assert {result.index(5) for result in results} == winners


def test_taking_only_the_losers_pile():
    state = answer(yard(take="loser"), pig="call cow 640")
    assert (to_come(state, 2), at(state, UP[2])) == ("5S 4C 7S", "9D 7H")


def test_a_spent_pile_is_turned_over_unshuffled():
    state = play(answer(yard(downs=("", "3S", "5S 8H"))), "turn")
    assert (at(state, UP[0]), to_come(state, 0)) == ("4C", "7S")


def test_a_player_with_no_cards_is_out_and_cannot_be_named():
    state = answer(yard(downs=("", "3S", "5S 7H")), pig="call cow 640")
    assert (at(state, STILL_IN), state.turn) == ((1, 2), 1)
    with pytest.raises(brelan.IllegalMove, match="another player who is still in"):
        play(state, "turn; call cow 500")
    assert legal(play(state, "pass; pass")) == {"turn"}


def test_a_false_call_saves_a_player_who_lost_his_last_card():
    state = answer(yard(downs=("", "3S", "5S 7H")), duck="call cow 900", pig="call cow 640")
    assert (at(state, STILL_IN), to_come(state, 0)) == ((0, 1, 2), "KD 2H")


def test_the_ends():
    downs = ("", "3S", "5S 7H")
    first = answer(yard(downs=downs, end="first_out"), pig="call cow 640")
    assert (first.is_over, first.results()) == (True, [0, 3, 5])
    last = answer(yard(downs=("", "", "5S 7H")), duck="call pig 900", pig="call cow 640")
    assert (last.is_over, last.results()) == (True, [0, 0, 7])
    capped = answer(yard(max_flips=1), pig="call cow 640")
    assert (capped.is_over, capped.results()) == (True, [1, 3, 5])
    assert answer(yard(max_flips=1)).record().outcome.winners == (0, 1, 2)


def test_a_game_with_no_cap_still_ends():
    state = position(yard(max_flips=0), {FLIPS: 4999})
    assert not answer(state).is_over
    assert play(state, "turn; pass; pass; pass").is_over


def test_the_deal():
    state = start("barnyard", 5)
    assert state.results() == [11, 11, 10, 10, 10]
    assert sorted(at(start("barnyard", 8), NAMES)) == sorted(ANIMALS)
    assert len({at(start("barnyard", seed=seed), NAMES) for seed in range(8)}) > 4


@pytest.mark.parametrize(
    ("move", "options", "cause"),
    [
        ("call pig 500", {}, "another player"),
        ("call zebra", {}, "another player"),
        ("call cow", {}, "reaction time"),
        ("call cow 3001", {}, "0 to 3000"),
        ("call cow 801", {"window_ms": 800}, "0 to 800"),
        ("call cow 500", {"race": "lot"}, "takes no time"),
    ],
)
def test_refusals(move, options, cause):
    with pytest.raises(brelan.IllegalMove, match=cause):
        yard(**options).apply(move)


def test_a_floor_above_the_window_is_refused():
    with pytest.raises(brelan.BrelanError, match="floor_ms"):
        brelan.load("barnyard", window_ms=200, floor_ms=201)


def test_who_sees_what():
    called, passed = play(yard(), "call cow 640"), play(yard(), "pass")
    assert (sees(called, 2, DOWN[2]), sees(called, None, UP[2])) == ("??", "9D 7H")
    assert called.view(0).table[ANSWER[2]] is Sealed
    for seat in (0, 1, None):
        assert called.view(seat).to_json() == passed.view(seat).to_json()


def test_a_samples_sealed_calls_name_only_players_still_in():
    state = answer(yard(downs=("", "3S", "5S 7H"), window_ms=200), pig="call cow 160")
    view = play(state, "turn; pass").view(2)
    settled = {tuple(play(view.sample(seed), "pass").results()) for seed in range(60)}
    assert settled == {(0, 3, 5), (0, 0, 8)}  # The duck passed, or falsely called the pig.


def test_hidden_names_are_shown_at_first_and_then_nowhere():
    state = start("barnyard", 4, names_hidden=True)
    names, scene = at(state, NAMES), draw_scene(state.view(0))
    assert [seat.notes for seat in scene.seats] == [(name.title(),) for name in names]
    assert f"@3 the {names[3]}" in scene.prompt
    bot = brelan.bot("steady", state.game, 1)
    while at(state, FLIPS) < 40 or state.turn != 0:
        state.apply(bot.choose(state.view(state.turn)))
    scene = draw_scene(state.view(0))
    texts = [getattr(event, "text", "") for event in scene.events]
    assert any("called" in text for text in texts)
    lasting = [texts, scene.seats, scene.zones, scene.facts, scene.prompt]
    assert not re.search(rf"(?i)\b({'|'.join(ANIMALS)})\b", msgspec.json.encode(lasting).decode())
    calls = state.race.calls[0]
    assert [(c.label.lower(), c.hint) for c in calls] == [(name, "") for name in sorted(names[1:])]


@pytest.mark.parametrize(
    ("reflexes", "quickest", "slowest", "slips"),
    [("easy", 1500, 2800, 0.15), ("normal", 900, 2000, 0.07), ("hard", 550, 1200, 0.02)],
)
def test_steadys_reflexes(reflexes, quickest, slowest, slips):
    state = yard(reflexes=reflexes)
    bot, view = brelan.bot("steady", state.game, 1), state.view(2)
    calls = [bot.choose(view) for _ in range(2000)]
    times = [call.amount for call in calls]
    assert quickest <= min(times) < quickest + 20
    assert slowest - 20 < max(times) <= slowest
    wrong = sum(call.verb == "call duck" for call in calls) / len(calls)
    assert wrong == pytest.approx(slips, abs=3 * (slips / len(calls)) ** 0.5)


def test_steady_passes_with_no_match_or_no_time():
    for state in (yard(downs=("AS", "3S", "5S 8H")), yard(window_ms=800)):
        bot = brelan.bot("steady", state.game, 1)
        assert {bot.choose(state.view(2)) for _ in range(50)} == {"pass"}


def test_steady_beats_random():
    assert edge_over_random("barnyard", matches=4, max_flips=60, race="lot") > 5
    assert sum(play_out(start("barnyard", max_flips=60), "steady").results()) == 52
