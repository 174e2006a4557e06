"""A showdown says who won and why. Every expected value was worked out from the stacked cards."""

import random
from itertools import combinations

import pytest

import brelan
from brelan.kernel import CHIPS
from brelan.kernel.cards import parse, standard
from brelan.mechanics.betting import Vying
from brelan.mechanics.poker_hands import high, stand_ins
from brelan.mechanics.showdown import best_cards
from brelan.scene.drawing import draw_scene
from tests.scene.reading import marked, notes, winners
from tests.support import dealt, legal, play, position, start

VYING = [entry.id for entry in brelan.games() if isinstance(brelan.load(entry.id), Vying)]


def shown_down(state, moves=""):
    """The closing scene, once everyone has checked or called to the end of the deal."""
    if moves:
        play(state, moves)
    while state.closing_view(None) is None and not state.is_over:
        quiet = ("check", "call", "pay", "stand", "decline")
        state.apply(next((m for m in quiet if m in legal(state)), state.legal_moves()[-1]))
    return draw_scene(state.closing_view(None) or state.view(None))


def straight(*hands):
    return shown_down(start("straight-poker", len(hands), dealt(*hands)), "bet 4")


@pytest.mark.parametrize(
    ("winner", "loser", "note"),
    [
        ("KS KH AD 7C 2S", "KD KC QD 7H 2H", "Pair of kings, ace kicker"),
        ("KS KH AD 9C 2S", "KD KC AH 7H 6H", "Pair of kings, nine kicker"),
        ("KS KH AD 7C 2S", "QS QC JD 7H 2H", "Pair of kings"),
        ("KS KH 7D 7C 5S", "KD KC 7S 7H 2H", "Kings and sevens, five kicker"),
        ("KS KH 8D 8C 2S", "KD KC 7S 7H AH", "Kings and eights"),
        ("AS QS 7S 4S 2S", "AH JH 9H 8H 6H", "Ace-high flush, queen kicker"),
    ],
)
def test_the_kicker_is_named_only_when_it_decided(winner, loser, note):
    scene = straight(loser, winner)
    assert (winners(scene), notes(scene)) == ([1], {"hand.1": note})
    assert marked(scene) == {"hand.1": set(winner.split())}


def test_equal_hands_both_win():
    scene = straight("KS KH AD 7C 2S", "KD KC AH 7H 2H")
    assert winners(scene) == [0, 1]
    assert notes(scene) == {"hand.0": "Pair of kings", "hand.1": "Pair of kings"}


def test_nothing_is_marked_in_play_or_shown_of_an_unopposed_hand():
    state = play(start("straight-poker", 2, dealt("KS KH AD 7C 2S", "KD KC QD 7H 2H")), "bet 4")
    during = draw_scene(state.view(0))
    assert (winners(during), marked(during), notes(during)) == ([], {}, {})
    play(state, "fold")
    for seat in (0, 1, None):
        after = draw_scene(state.closing_view(seat))
        assert (winners(after), marked(after), notes(after)) == ([0], {}, {})
    assert winners(draw_scene(state.view(0))) == []


def with_chips(state, *stacks):
    return position(state, {CHIPS[seat]: chips for seat, chips in enumerate(stacks)})


def test_a_side_pot_has_its_own_winner_and_its_own_kicker():
    hands = "AS AH AD 3C 2S", "KS KH QD 7C 2D", "KD KC JD 7H 2H"
    state = with_chips(start("straight-poker", 3, dealt(*hands)), 1, 50, 50)
    scene = shown_down(state, "check; bet 4; call; call")
    assert winners(scene) == [0, 1]
    assert notes(scene) == {"hand.0": "Three aces", "hand.1": "Pair of kings, queen kicker"}
    assert set(marked(scene)) == {"hand.0", "hand.1"}


def test_five_of_seven_count_and_wild_cards_say_what_they_were():
    # Fives and nines are wild. The first two cards and the last are dealt down.
    deck = dealt("AS 9S AH AD 2C 7D AC", "KS KH KD 5C 3H 8D JC")
    scene = shown_down(start("betty-hutton", 2, deck))
    assert marked(scene) == {"hole.0": {"AS", "9S", "AC"}, "up.0": {"AH", "AD"}}
    assert notes(scene) == {"hole.0": "Five aces (9♠ as A)", "hole.1": "Four kings (5♣ as K)"}


def test_many_wild_cards_are_told_in_short():
    deck = dealt("AS 9S 5H 9D KS 2D 3C", "2S 2H 7D 8C 3H JD QC")
    assert notes(shown_down(start("betty-hutton", 2, deck))) == {
        "hole.0": "Royal flush (wilds as Q J 10)"
    }


@pytest.mark.parametrize(
    ("hand", "standing"),
    [
        ("AD 9C 8D 6D 3D", {"9C": 13}),  # The rule sheet's flush, A-K-8-6-3.
        ("9S 9H KD KC KS", {"9S": 13, "9H": 13}),
        ("KS QH JD TC 9S", {"9S": 14}),
        ("8S 7H 6D 5C 9S", {}),
        ("8S 7S 6S 5S 9H", {"9H": 9}),
        ("AS 2H 3D 5C 9S", {"9S": 4}),
        ("QS QH 4D 4C 9S", {"9S": 12}),
    ],
)
def test_what_wild_nines_stand_for(hand, standing):
    found = stand_ins(parse(hand), frozenset(standard([9])))
    assert dict(found) == {parse(card)[0]: rank for card, rank in standing.items()}


def test_the_cards_that_count_are_as_good_as_the_best_of_every_five():
    rng, wild = random.Random(14), frozenset(standard([3, 9]))
    for _ in range(200):
        cards = bytes(rng.sample(standard(), 8))
        five = best_cards(cards, 5, lambda some: high(some, wild))
        assert len(set(five) & set(cards)) == len(five) == 5
        assert high(five, wild) == max(high(bytes(c), wild) for c in combinations(cards, 5))


def test_a_column_of_the_board_is_marked_with_the_hand():
    board = "2C 8H 3D JD 4D 7D KH 3S QC TC"  # The second column is 8H and KH.
    scene = shown_down(
        start("bedsprings", 2, dealt("AH 9H 5H 2S 6C", "AS AD 9C 6S 7S", then=board))
    )
    assert marked(scene) == {"hand.0": {"AH", "9H", "5H"}, "turned.1": {"8H", "KH"}}
    assert notes(scene) == {"hand.0": "Ace-high flush"}


def test_both_halves_of_a_high_low_pot_are_explained():
    deck = dealt("KS KH AD 7C 2S", "7D 5C 4H 3S 2D", "KD KC QD 8H 2H")
    scene = shown_down(start("bank-night", 3, deck))
    assert winners(scene) == [0, 1]
    assert notes(scene) == {"hole.0": "High: pair of kings, ace kicker", "hole.1": "Low: 7-5-4-3-2"}
    assert set(marked(scene)) == {"hole.0", "up.0", "hole.1", "up.1"}


def test_each_of_bimbos_hands_wins_its_own_half():
    # By street, each seat gets a card in hand A and then one in hand B.
    deck = "7D AS KD QS  5C AH KC QH  4H AD 9D JS  3S 8C 9C TD  2D 6C 2H 4C"
    scene = shown_down(start("bimbo", 2, deck))
    assert winners(scene) == [0]
    assert notes(scene) == {"hole.0": "Low: 7-5-4-3-2", "hole-b.0": "High: three aces"}
    assert [zone.label for zone in scene.zones if zone.note] == ["A", "B"]


@pytest.mark.parametrize(
    ("name", "winner", "loser", "note"),
    [
        ("brag", "KS KH JC", "5S 5H 5C", "Three kings (J♣ as K)"),
        ("brag", "TS TH 2C", "TC AD 8S", "Pair of tens, fewer braggers"),
        ("brag", "TC AD 8S", "TD JC 9S", "Pair of tens (A♦ as 10), higher bragger"),
        ("brag", "TS TH 8C", "TC TD 2S", "Pair of tens, eight kicker"),
        ("brag", "TS TH 8C", "TC TD 8S", "Pair of tens, first in turn"),
        ("american-brag", "JS 9H 9C", "AS AH AC", "Three braggers"),
        ("american-brag", "KS JD 4C", "KH KD QC", "Pair of kings (J♦ as K), more braggers"),
    ],
)
def test_brag(name, winner, loser, note):
    scene = shown_down(start(name, 2, dealt(winner, loser)))
    assert (notes(scene)["hand.0"], marked(scene)) == (note, {"hand.0": set(winner.split())})


def test_bouillottes_point_marks_the_one_card_that_won():
    deck = dealt("AS KS 8D", "KH QC 8C", "QH 8H AD", "AH 9S 9C", then="9H")
    scene = shown_down(start("bouillotte", 4, deck), "bet 4; call; call; fold")
    assert (winners(scene), marked(scene)) == ([1], {"hand.1": {"KH"}})
    assert notes(scene) == {"hand.1": "K♥ heads hearts, 48 points"}


def test_a_brelan_favori_includes_the_retourne():
    scene = shown_down(start("bouillotte", 3, dealt("AS KS 8D", "KH AC 8C", "9S 9C AD", then="9H")))
    assert marked(scene) == {"hand.2": {"9S", "9C"}, "retourne": {"9H"}}


def test_best_flush_marks_the_suit_alone():
    deck = dealt("KH 9H 4H AS 2C", "QS JS 3D 3C 7H")
    scene = shown_down(start("best-flush", 2, deck, form="stud"))
    assert marked(scene) == {"hole.0": {"KH"}, "up.0": {"9H", "4H"}}


def test_butcher_boy_marks_the_four():
    scene = shown_down(start("butcher-boy", 2, "7S KD 2C 7H 7D 7C"))
    assert (marked(scene), winners(scene)) == ({"held.0": {"7S", "7H", "7D", "7C"}}, [0])


@pytest.mark.parametrize("name", VYING)
def test_every_game_marks_a_winners_cards_and_no_losers(name):
    for seed in range(4):
        state = brelan.load(name).new_state(seed=seed)
        if "bet 2" in legal(state) or "bet 4" in legal(state):
            state.apply(state.legal_moves()[-1])
        scene = shown_down(state)
        paid = {
            int(event.target.partition(".")[2])
            for event in scene.events
            if getattr(event, "source", "") == "pot"
        }
        assert set(winners(scene)) == paid
        assert {zone.owner for zone in scene.zones if zone.marked} - {None} == paid


def offers(state):
    return [offer.label for offer in draw_scene(state.view(state.turn)).offers]


def last_said(state):
    events = draw_scene(state.view(None)).events
    return [(e.call, e.text) for e in events if getattr(e, "call", "")][-1]


def test_all_ins_are_called_so():
    state = with_chips(start("straight-poker", 4), 3, 6, 5, 50)
    assert offers(state) == ["Check", "All in"]
    assert last_said(play(state, "bet 3")) == ("All in 3", "@0 bet 3, and went all in.")
    assert "All in" in draw_scene(state.view(None)).seats[0].notes
    assert offers(state) == ["Fold", "Call 3", "All in"]
    assert last_said(play(state, "raise to 6")) == ("All in 6", "@1 raised to 6, and went all in.")
    assert offers(state) == ["Fold", "All in 5"]
    assert last_said(play(state, "call")) == ("All in 5", "@2 called 5, and went all in.")
    assert offers(state) == ["Fold", "Call 6"]


def test_a_call_for_exactly_the_stack_is_all_in_and_a_range_says_where_it_ends():
    state = with_chips(start("straight-poker", 3, betting="spread"), 4, 3, 50)
    bet = draw_scene(state.view(0)).offers[-1]
    assert (bet.label, bet.hint) == ("Bet", "4 is all in.")
    assert last_said(play(state, "bet 3")) == ("Bet 3", "@0 bet 3.")
    assert offers(state) == ["Fold", "All in 3"]
