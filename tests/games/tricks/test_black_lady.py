import random

import pyspiel
import pytest

import brelan
from brelan.games.tricks.black_lady import PASSED
from brelan.kernel import HAND, SCORE
from tests.games.tricks.hands import deal, finish_deal, last_trick, lay, playable, sampled
from tests.support import at, play, position, sees, start, start_deals

VERBS = {"pass", "play"}
RANKS = "23456789TJQKA"
HEARTS = " ".join(rank + "H" for rank in RANKS)


def suits(order="CDSH"):
    return [" ".join(rank + suit for rank in RANKS) for suit in order]


def test_first_trick_must_be_clean():
    clubs, diamonds, spades, _ = suits()
    mixed = "QS 4D 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH"
    others = spades.replace("QS", "KH"), diamonds.replace("4D", "AH")
    state = deal("black-lady", clubs, mixed, *others, passing="none")
    assert playable(state) == {"2C"}
    assert playable(lay(state, "2C")) == {"4D"}
    with pytest.raises(brelan.IllegalMove, match="No penalty card"):
        state.apply("play QS")


def test_a_hand_of_penalties_may_play_one_to_the_first_trick():
    state = lay(deal("black-lady", *suits("CHDS"), passing="none"), "2C")
    assert len(playable(state)) == 13


def test_a_trick_with_the_queen_and_a_heart_costs_14():
    assert last_trick("black-lady", "5S KS QS 9H") == [0, 14, 0, 0]


def test_the_moon():
    assert last_trick("black-lady", "AS QS 2C 3C", [HEARTS]) == [0, 26, 26, 26]
    assert last_trick("black-lady", "AS QS 2C 3C", [HEARTS[3:], "2H"]) == [25, 1, 0, 0]
    assert last_trick("black-lady", "AS QS 2C 3C", [HEARTS], moon=False) == [26, 0, 0, 0]


@pytest.mark.parametrize(
    ("players", "each", "left_out", "lowest"),
    [(3, 17, "2D", "2C"), (4, 13, "", "2C"), (5, 10, "2D 2C", "3C"), (6, 8, "2D 2C 2S 3C", "4C")],
)
def test_the_pack_and_the_first_lead_without_a_pass(players, each, left_out, lowest):
    state = brelan.load("black-lady", players, passing="none").new_state(seed=4)
    pack = state.game.pack
    assert (len(pack), len(state.view(0).hand)) == (each * players, each)
    assert set(pack.cards).isdisjoint(pack.parse(left_out))
    assert playable(state) == {lowest}


@pytest.mark.parametrize(
    ("players", "passing", "places"),
    [(4, "cycle", [1, 3, 2, 0, 1]), (5, "cycle", [1, 4, 0, 1]), (4, "left", [1, 1, 1])],
)
def test_where_the_cards_are_passed(players, passing, places):
    state = start("black-lady", players, passing=passing, target=1000)
    for expected in places:
        giver, card = state.turn, state.legal_moves()[0].split()[1]
        while state.legal_moves()[0].verb == "pass":
            state.apply(state.legal_moves()[0])
        assert card in state.view((giver + expected) % players).hand
        finish_deal(state)


@pytest.mark.parametrize(
    ("options", "free"),
    [({}, False), ({"queen_breaks": True}, True), ({"restrictions": False}, True)],
)
def test_when_hearts_may_be_led(options, free):
    state = deal("black-lady", *suits(), passing="none", **options)
    state = position(state, {HAND[0]: "2C QC KC", HAND[3]: "3C AC 5C 2H"})
    lay(state, "2C 2D 2S 3C, AC QC 3D QS")
    assert ("2H" in playable(state)) == free


def test_the_match_ends_at_the_target_and_the_lowest_wins():
    state = deal("black-lady", *suits(), passing="none", target=30, moon=False)
    state = finish_deal(position(state, {SCORE[0]: 4, SCORE[1]: 9}))
    assert (state.is_over, state.results()) == (True, [-30, -9, 0, 0])
    assert state.game.winners(state.table) == [2, 3]


def test_who_sees_what():
    state = play(deal("black-lady", *suits()), "pass 2C 3C 4C")
    assert sees(state, 0, PASSED[0]) == "2C 3C 4C"
    assert sees(state, 1, PASSED[0]) == sees(state, None, PASSED[0]) == "?? ?? ??"
    assert "2C" not in at(state, HAND[1])
    play(state, "pass 2D 3D 4D; pass 2S 3S 4S; pass 2H 3H 4H")
    assert all({"2C", "3C", "4C"} <= hand for hand in sampled(state, 0, 1))
    assert not all("3C" in hand for hand in sampled(state, 2, 1))
    lay(state, "2C 2D")
    assert not any(card[1] == "C" for hand in sampled(state, 3, 2) for card in hand)


@pytest.mark.parametrize("queen_breaks", [True, False])
def test_against_openspiel(queen_breaks):
    """500 deals for each rule, in matches of four: left, right, across and no pass."""
    referee = pyspiel.load_game("hearts", {"qs_breaks_hearts": queen_breaks})
    codes = [rank + suit for rank in RANKS for suit in "CDHS"]
    rng = random.Random(queen_breaks)
    for _ in range(125):
        decks = [rng.sample(range(52), 52) for _ in range(4)]
        stacks = [" ".join(codes[card] for card in deck) for deck in decks]
        ours = start_deals("black-lady", 4, stacks, queen_breaks=queen_breaks, target=999, deals=4)
        for eldest, (direction, deck) in enumerate(zip((1, 3, 2, 0), decks, strict=True)):
            theirs, before = referee.new_initial_state(), ours.results()
            for action in (direction, *deck):
                theirs.apply_action(action)
            while not theirs.is_terminal():
                assert ours.turn == (eldest + theirs.current_player()) % 4
                assert playable(ours) == {codes[action] for action in theirs.legal_actions()}
                action = rng.choice(theirs.legal_actions())
                theirs.apply_action(action)
                ours.apply(f"{ours.legal_moves()[0].verb} {codes[action]}")
            change = [now - then for now, then in zip(ours.results(), before, strict=True)]
            assert change[eldest:] + change[:eldest] == [paid - 26 for paid in theirs.returns()]
