"""Winners, the hand in play, melds and deadwood, outside poker. Worked out from stacked cards."""

import pytest

import brelan
from brelan.games.rummy.parts.shelves import MELD
from brelan.kernel import HAND, View
from brelan.kernel.events import DealEnded, Scored
from brelan.kernel.history import History
from brelan.scene import wire_events as wire
from brelan.scene.deal_account import gainers
from brelan.scene.drawing import draw_scene
from tests.scene.reading import marked, notes, winners
from tests.support import dealt, play, position, start


def closing(state, seat=None):
    return draw_scene(state.closing_view(seat))


def test_the_winning_baccarat_hand_is_named_and_marked():
    # Player has 5 and draws a 3; Banker has 5, and stands against a 3.
    deck = dealt("2S 3H", "KD 5C", then="3D")
    scene = closing(play(start("punto-banco", 2, deck), "bet 20 banker; done; bet 20 player; done"))
    assert notes(scene) == {"down.0": "Player wins, 8 to 5", "down.1": "5"}
    assert marked(scene) == {"down.0": {"2S", "3H"}, "third.0": {"3D"}}
    assert winners(scene) == [1]


def test_a_tie_marks_neither_hand():
    scene = closing(play(start("punto-banco", 1, dealt("2S 4H", "KD 6C")), "bet 20 player; done"))
    assert notes(scene) == {"down.0": "Tie at 6", "down.1": "Tie at 6"}
    assert (marked(scene), winners(scene)) == ({}, [])


def test_the_banker_wins_at_chemin_de_fer():
    state = play(start("chemin-de-fer", 2, dealt("7D JD", "8D JC")), "bank 20; banco")
    scene = closing(state)
    assert notes(scene) == {"down.0": "7", "down.1": "Bank wins, 8 to 7"}
    assert (marked(scene), winners(scene)) == ({"down.1": {"8D", "JC"}}, [1])


def test_a_natural_beats_the_banks_drawn_nine_while_the_other_hand_loses():
    deck = dealt("8D JC", "7D JD", "2S 3H", then="4C")
    scene = closing(play(start("baccara", 3, deck), "bank 20; pass; pass; pass; pass; stand; draw"))
    assert notes(scene) == {"down.0": "Natural 8 wins", "down.1": "Loses, 7 to 9", "down.2": "9"}
    assert set(marked(scene)) == {"down.0", "down.2", "third.2"}


def test_the_split_hand_in_play_is_marked_at_twenty_one():
    state = play(start("twenty-one", 1, "8S 6D 8H TC 2C 3C"), "bet 10")
    assert marked(draw_scene(state.view(0))) == {}
    assert marked(draw_scene(play(state, "split").view(0))) == {"cards.0.0": {"8S", "2C"}}
    assert marked(draw_scene(play(state, "stand").view(None))) == {"cards.0.1": {"8H", "3C"}}


def test_the_split_hand_in_play_is_marked_at_blackjack_without_showing_it():
    state = play(start("blackjack", 2, "KD 8S 6D 8H TC 2C 3C"), "bet 2; deal; split")
    assert marked(draw_scene(state.view(0))) == {"down.0.0": {"2C"}, "up.0.0": {"8S"}}
    play(state, "stand")
    assert marked(draw_scene(state.view(1))) == {"down.0.1": {None}, "up.0.1": {"8H"}}


@pytest.mark.parametrize(
    ("name", "scores", "seats"),
    [
        ("black-lady", {0: 13, 1: 4, 3: 9}, [2]),
        ("bierspiel", {0: -2, 1: -1, 2: 5}, [0]),
        ("contract-bridge", {1: 100}, [1, 3]),
        ("bid-whist", {0: -4}, [1, 3]),
        ("contract-bridge", {}, []),
    ],
)
def test_the_best_score_of_a_deal_wins_it(name, scores, seats):
    events = [*(Scored(side, points, "") for side, points in scores.items()), DealEnded(1, (), ())]
    assert gainers(brelan.load(name, 4), events) == seats


GIN = (
    "4H 5H 6H 9S 9D 9C 2S 3D KC AC",
    "KS KH QD JC 8S 7D 5C 4S 3C 2H",
    "QS QH JD TC 8H 7S 5D 4C 3S 2D",
)


def hand_of(scene, seat):
    (zone,) = (zone for zone in scene.zones if zone.id == f"hand.{seat}")
    return " ".join("| " * (n in zone.apart) + (c or "?") for n, c in enumerate(zone.cards))


def test_melds_stand_apart_for_their_holder_alone():
    state = start("battle-royal", 3, dealt(*GIN, then="7H"))
    assert hand_of(draw_scene(state.view(0)), 0) == "4H 5H 6H | 9C 9D 9S | 2S AC KC 3D"
    assert hand_of(draw_scene(state.view(1)), 0) == "? ? ? ? ? ? ? ? ? ?"
    assert "|" not in hand_of(draw_scene(state.view(1)), 1)


def test_each_discard_says_what_deadwood_it_leaves_and_the_knocker_wins():
    state = play(start("battle-royal", 3, dealt(*GIN, then="7H")), "take 7H")
    # The deadwood is A, 2, 3 and K: 16. The 7H, just taken, cannot go.
    left = {"KC": 6, "3D": 13, "2S": 14, "AC": 15, "4H": 16, "5H": 33, "6H": 32}
    left |= dict.fromkeys(("9S", "9D", "9C"), 34)
    discard = draw_scene(state.view(0)).offers[0]
    assert discard.notes == {card: f"Deadwood {count}" for card, count in left.items()}
    assert winners(closing(play(state, "knock KC"))) == [0]


def test_a_canasta_hand_has_its_wilds_together_and_the_rest_by_rank():
    state = position(start("bolivia", 2), {HAND[0]: "5S 2H KD JK 5H 2H AS"})
    assert hand_of(draw_scene(state.view(0)), 0) == "JK 2H 2H | AS KD 5H 5S"


def test_equal_lines_are_counted_in_a_scene_and_not_in_a_record():
    runs = {MELD[0][0]: "4S 5S 6S 7S 8S 9S TS", MELD[0][1]: "4H 5H 6H 7H 8H 9H TH"}
    state = position(start("bolivia", 2), runs | {MELD[1][0]: "4D 5D 6D 7D 8D 9D TD"})
    table = state.table.copy()
    table.events = []
    state.game.score(table)
    events = [*table.events, DealEnded(1, (0, 0), ())]
    scene = draw_scene(View(None, table.seen_by(None), History(events).witnessed(None), 0))
    *_, recorded = wire.to_wire(state.game, events)
    shown, stored = (
        [line for line in end.account if "scalera" in line[1]]
        for end in (scene.events[-1], recorded)
    )
    assert shown == [(0, "2 × escalera", 3000), (1, "Escalera", 1500)]
    assert stored == [(0, "Escalera", 3000), (1, "Escalera", 1500)]
