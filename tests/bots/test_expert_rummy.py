import random
from itertools import combinations

import pytest

import brelan
from brelan.bots import advise, second_opinion
from brelan.bots.expertise.rummy._bits import BIT, bits_of, loose, pips, wanted
from brelan.bots.expertise.rummy._canasta_count import Count
from brelan.bots.expertise.rummy._reading import Reading
from brelan.games.rummy._canasta_turn import OPENED
from brelan.games.rummy._matching import matcher
from brelan.games.rummy._shelves import MELD, PILE
from brelan.games.rummy.block_rummy import Play
from brelan.games.rummy.boathouse_rummy import RECYCLES, Finish
from brelan.kernel import HAND, STOCK
from brelan.kernel.cards import HIDDEN, card, parse, standard
from tests.games.rummy.canasta_tables import BOLIVIA, CANASTA, ESCALERA, table
from tests.support import dealt, play, position, start

OTHERS = "2S 3S 4S KS KH KD 7H 9H AD 5C", "TS TH TD 5D 6D 7D 8H AS 2C 4C"


def advice(state):
    return advise(state.view(state.turn), 0, effort=2000)


def turn(state):
    """The moves with which expert ends the turn."""
    seat, moves = state.turn, []
    while state.turn == seat and not state._table.deals_played:
        moves.append(advice(state).move)
        state.apply(moves[-1])
    return moves


def block(hand, *melds, players=4, stock=None, rival="", taken=None, **options):
    places = {HAND[0]: hand} | {MELD[1][n]: meld for n, meld in enumerate(melds)}
    places |= {HAND[1]: rival} if rival else {}
    ask = Play(0, card(taken) if taken else HIDDEN, True)
    state = position(start("block-rummy", players, **options), places, ask)
    if stock is not None:
        state._table.draw(STOCK, PILE, len(state._table[STOCK]) - stock)
    return state


@pytest.mark.parametrize("corner", [False, True])
def test_the_quick_matching_is_legal_and_nearly_always_best(corner):
    rng, match, best = random.Random(0), matcher((1,) * 13, corner), 0
    for _ in range(1000):
        hand = bytes(rng.sample(standard(), 13))
        spare = loose(bits_of(hand), corner=corner)
        assert not match.deadwood(bytes(c for c in hand if not BIT[c] & spare))
        best += spare.bit_count() == match.deadwood(hand)
    assert best > 950


def test_the_cards_wanted_are_those_that_make_a_meld_of_three():
    rng, match = random.Random(0), matcher()
    for _ in range(20):
        hand = rng.sample(standard(), 7)
        melding = [
            other
            for other in set(standard()) - set(hand)
            if any(not match.deadwood(bytes([*two, other])) for two in combinations(hand, 2))
        ]
        assert wanted(bits_of(hand)) == bits_of(melding)
        assert pips(bits_of(hand)) == match.count(hand)


def test_block_keeps_its_melds_back_to_go_rummy():
    found = advice(block("5H 6H 7H 9C 9D 2S 3S KD"))
    assert found.move == "discard KD"
    assert "double" in found.reason


@pytest.mark.parametrize(
    "why", [{"stock": 3}, {"rummy_double": False}, {"players": 2, "rival": "AC 4D"}]
)
def test_block_melds_when_waiting_is_not_worth_it(why):
    assert advice(block("5H 6H 7H 9C 9D 2S 3S KD", **why)).move == "meld 5H 6H 7H"


def test_block_finds_the_one_way_out():
    # The seven must go to the set, and the card just taken cannot be the discard.
    state = block("4H 5H 6H 7H 7C 7D TS KD", "7S 8S 9S", taken="TS")
    assert set(turn(state)) == {
        "meld 4H 5H 6H",
        "meld 7C 7D 7H",
        "lay off TS on 7S-9S",
        "discard KD",
    }


def test_block_takes_a_low_card_for_the_last_turn():
    state = position(start("block-rummy"), {HAND[0]: "KD 8S 4C", PILE: "AH"})
    state._table.draw(STOCK, HAND[1], len(state._table[STOCK]) - 1)
    assert turn(state) == ["take AH", "discard KD"]


def test_boathouse_takes_a_card_to_reach_the_one_beneath():
    places = {HAND[0]: "5H 6H 7H 9C 9D 2D KS", PILE: "9S 2C"}
    state = position(start("boathouse-rummy"), places)
    assert advice(state).reason == "Taking 2♣ lets you have 9♠ too."
    assert advice(play(state, "take 2C")).move == "take 9S"


def test_boathouse_keeps_a_run_round_the_corner():
    places = {HAND[0]: "KH AH 2H 9C 9D 9S 5D 7C"}
    state = position(start("boathouse-rummy"), places, Finish(0, HIDDEN))
    assert advice(state).move in ("discard 5D", "discard 7C")


def test_after_a_reshuffle_only_the_old_pile_can_be_drawn():
    state = start("boathouse-rummy")
    while not state._table[RECYCLES]:
        state.apply(next(m for m in state.legal_moves() if m.verb in ("draw", "discard")))
    assert Reading(state.view(0), 0).to_come == bits_of(state._table[STOCK])


def gin(hand, then):
    return start("battle-royal", 3, dealt(hand, *OTHERS, then=then))


def test_gin_remembers_what_was_taken_and_does_not_feed_it():
    mine, theirs = "4H 5H 6H 9S 9D 9C 2D 3D JC QD", "JH JS 4S KS KH KD 7H 9H AD 5C"
    state = start("battle-royal", 3, dealt(mine, theirs, OTHERS[1], then="QS 8C 3C 2H"))
    state = play(state, "pass; take QS; discard 5C; draw; discard 8C; draw")
    reading = Reading(state.view(0), 0)
    assert reading.known == {1: BIT[card("QS")], 2: 0}
    assert reading.danger(BIT[card("QD")], 1) > 2 * reading.danger(BIT[card("JC")], 1)
    assert advice(state).move == "discard JC"


def test_gin_knocks_with_a_hand_that_is_far_from_gin():
    state = gin("6S 6H 6C 9S 9D 9C JC QC 8D 3D", "KC")
    assert turn(state) == ["take KC", "knock 8D"]


def test_gin_waits_when_many_cards_would_make_gin():
    # Each of three runs is open at both ends.
    found = advice(play(gin("4H 5H 6H 8C 9C TC 7S 8S QD AC", "9S"), "take 9S"))
    assert found.move == "discard QD"
    assert found.reason == "Wait: any of 6 unseen cards would give you gin."


def test_canasta_keeps_a_card_from_a_group_for_an_escalera():
    assert advice(table("8H 6H 9H JH 5H KC 4D", "8S 8S 8D")).move.verb == "discard"


def test_canasta_gives_up_an_escalera_whose_cards_are_gone():
    gone = {MELD[1][0]: "TH TH TH", MELD[1][1]: "7H 7H 7H"}
    assert advice(table("8H 6H 9H JH 5H KC 4D", "8S 8S 8D", more=gone)).move == "add 8H to eights"


def test_canasta_saves_its_wilds_while_a_bolivia_is_possible():
    hand, kings = "2C 4C 9D", "KS KS KH KH KD KD"
    assert advice(table(hand, kings)).move.verb == "discard"
    found = advice(table("2S 4C 9D", kings, BOLIVIA, more={MELD[1][0]: "JK JK JK JK 2D 2D 2H"}))
    assert found.move == "add 2S to kings"
    assert found.reason == "It completes the mixed canasta, for a bonus of 300."


def test_canasta_does_not_give_away_a_big_pile():
    more = {PILE: "4D 5S TC 9H 6S 7S AD", MELD[1][0]: "JS JS JH", OPENED[1]: True}
    found = advice(table("JD 4C", "KS KS KH", more=more))
    assert [each.move for each in found.moves] == ["discard 4C", "discard JD"]


def test_canasta_remembers_a_pile_that_was_taken():
    state = play(table("9S 9D 4C 3S", "KS KS KH", pile="QD QC TC 9H"), "take with 9D 9S")
    count = Count(state.view(3), 3)
    assert sorted(count.known[0].elements()) == sorted(parse("QD QC TC"))
    assert count.taking(0, card("QH")) == pytest.approx(1)


def test_canasta_goes_out_unless_it_has_more_to_gain():
    ahead = {MELD[1][0]: "4S 5S 6S 7S 8S 9S", MELD[1][1]: "JK JK JK 2D 2D 2D"}
    assert advice(table("3S 3S 3C 9D", CANASTA, ESCALERA, more=ahead)).move == "go out 9D"
    found = advice(table("3S 3S 3C 9D", CANASTA, ESCALERA, *ahead.values()))
    assert found.move.verb == "discard"
    assert found.reason.startswith("Do not go out yet")


@pytest.mark.parametrize(
    ("name", "players", "options", "deals"),
    [
        ("block-rummy", 2, {}, 4),
        ("block-rummy", 6, {"stall_limit": 1}, 4),
        ("boathouse-rummy", 2, {"scoring": "cards"}, 3),
        ("boathouse-rummy", 6, {}, 2),
        ("battle-royal", 3, {}, 8),
        ("battle-royal", 3, {"knock_limit": 100}, 8),
        ("bolivia", 3, {"black_threes": "as_red", "need_escalera": False}, 2),
        ("brazilian-canasta", 6, {"black_threes": "hundred"}, 2),
    ],
)
def test_it_rates_whatever_move_was_made(name, players, options, deals):
    state = brelan.load(name, players, deals=deals, **options).new_state(seed=2)
    rng = random.Random(2)
    while not state.is_over:
        made = rng.choice(state.legal_moves())
        found = second_opinion(state.view(state.turn), made, 0, 100)
        values = {each.move: each.value for each in found.moves}
        assert found.reason.endswith(".")
        assert values[found.move] is None or values[made] <= values[found.move]
        state.apply(made if rng.random() < 0.2 else found.move)
