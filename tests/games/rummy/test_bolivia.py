import pytest

import brelan
from brelan.games.rummy.parts.canasta_game import OPENED, THREES
from brelan.games.rummy.parts.shelves import MELD, PILE
from brelan.kernel import HAND, SCORE, STOCK
from tests.games.rummy import canasta_tables
from tests.games.rummy.canasta_tables import BOLIVIA, CANASTA, ESCALERA, last_discard, table
from tests.support import at, dealt, legal, play, sees, start

VERBS = canasta_tables.VERBS
JUNK = "3S 3C"
HANDS = [f"4{s} 5{s} 6{s} 7{s} 8{s} 9{s} T{s} J{s} Q{s} K{s} A{s} 4{s} 6{s} 8{s} " for s in "CD"]


def refused(state, move, reason):
    with pytest.raises(brelan.IllegalMove, match=reason):
        state.apply(move)


@pytest.mark.parametrize(("players", "sides"), [(2, 2), (3, 3), (4, 2), (5, 5), (6, 3)])
def test_sides_and_the_deal(players, sides):
    state = start("Bolivian Canasta", players)
    assert (state.game.sides, len(state.game.pack)) == (sides, 162)
    assert {len(state.view(seat).hand) for seat in range(players)} == {15}


def test_wilds_and_threes_are_covered_and_red_threes_replaced():
    deck = dealt(HANDS[0] + "3H", HANDS[1] + "3S", then="2S 3C 9S 3D KH")
    state = start("bolivia", 2, deck)
    assert (at(state, PILE), at(state, THREES[0])) == ("2S 3C 9S", "3D 3H")
    assert "KH" in state.view(0).hand
    assert "3S" in state.view(1).hand


@pytest.mark.parametrize(
    ("cards", "good"),
    [
        *[(cards, True) for cards in ("KS KD 2C", "QH KH AH", "2C 2D JK")],
        *[(cards, False) for cards in ("KS 2C JK", "5H 2C 7H", "3S 4S 5S", "KH AH 2H", "3S 3S 3C")],
    ],
)
def test_what_makes_a_meld(cards, good):
    assert bool(legal(table(f"{cards} 9C 6D", "8S 8S 8D"), "meld")) == good


def test_a_group_takes_two_wilds_and_a_canasta_none():
    state = play(table("JK 2D KH 9C 6D", "KS KD 2C", "8S 8S 8D 8D 8H 8H 8C"), "add JK to kings")
    assert legal(state, "add") == {"add KH to kings"}
    refused(state, "add 2D to kings", "at most two wilds")
    assert legal(table(f"QH {JUNK}", CANASTA), "add") == {"add QH to queens canasta"}


def test_escaleras_and_bolivias_are_closed():
    state = table(f"QH 2S {JUNK}", ESCALERA, BOLIVIA)
    assert not legal(state, "add")
    refused(state, "add QH to 5H-JH", "closed at seven")


def test_a_second_wild_meld_can_grow_beside_a_bolivia():
    state = table(f"2S {JUNK}", BOLIVIA, "JK JK JK")
    assert at(play(state, "add 2S to wilds"), MELD[0][1]) == "JK JK JK 2S"


def test_one_unfinished_group_of_a_rank_but_any_number_of_sequences():
    state = table(f"KH KH KC QS QH QD 5H 6H 7H {JUNK}", "KS KS KD", CANASTA, "5H 6H 7H")
    assert legal(state, "meld") == {"meld QD QH QS", "meld 5H 6H 7H"}


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("add KC to kings", "do not hold K♣"),
        ("add 9H to 5H-7H", "next card at either end"),
        ("add 9H to kings", "its own rank"),
        ("add KH 2C to kings", "one card at a time"),
        ("add KH to queens", "one of your side's melds"),
        ("meld KH KH 2C", "only one unfinished group"),
        ("draw", "already drawn"),
        ("go out", "two complete melds"),
    ],
)
def test_a_refusal_names_the_rule(move, reason):
    refused(table(f"KH KH 9H 2C {JUNK}", "KS KS KD", "5H 6H 7H"), move, reason)


def test_either_two_will_do():
    assert legal(table(f"KS KD 2C 2H {JUNK}"), "meld") == {"meld KD KS 2C", "meld KD KS 2H"}


def test_several_cards_go_down_in_one_move():
    state = table(f"KS KS KH KD 9D 9C 4S 8S 9S 8C TC JC QC {JUNK}", "5S 6S 7S", "9H 9H 9S")
    play(state, "meld KS KS KH KD; add 4S 8S 9S to 5S-7S; meld 8C 9C TC JC QC; add 9D to nines")
    assert at(state, MELD[0][0]) == "4S 5S 6S 7S 8S 9S"
    assert state.view(0).hand == ("3C", "3S")
    assert legal(table("9D 9C 4S", "9H 9H 9S"), "add") == {"add 9C to nines", "add 9D to nines"}
    assert "add 9C 9D to nines" in legal(table(f"9D 9C {JUNK}", "9H 9H 9S"))
    assert "add 4H QH to 5H-JH" not in legal(table(f"4H QH {JUNK}", ESCALERA))


@pytest.mark.parametrize(
    ("total", "minimum"),
    [(-5, 15), (0, 50), (1495, 50), (1500, 90), (2995, 90), (3000, 120), (6995, 120), (7000, 150)],
)
def test_the_minimum_goes_by_the_total(total, minimum):
    assert f"needs {minimum} in one turn" in table(JUNK, total=total).view(0).to_json()


def test_an_opening_is_offered_only_if_it_can_be_met():
    assert at(play(table(f"AS AH JK {JUNK}", total=1600), "meld AS AH JK"), OPENED[0])
    assert not legal(table(f"AS AH 2C {JUNK}", total=1600), "meld")
    state = play(table(f"AS AH 2C 8D 9D TD {JUNK}", total=1600), "meld AS AH 2C")
    assert legal(state) == {"meld 8D 9D TD"}
    refused(state, "discard 3S", "needs 90")


def test_a_sample_leaves_a_half_made_opening_able_to_be_met():
    state = play(table(f"AS AH 2C 8D 9D TD {JUNK}", total=1600), "meld AS AH 2C")
    for seed in range(30):
        assert legal(state.view(1).sample(seed))


def test_opening_from_the_pile_counts_only_its_top_card():
    hand, pile = "KS KD 5C 6C 7C 9D", "AS AH AD 3H KH"
    assert legal(table(hand, pile=pile)) == {"draw"}
    state = play(table(f"{hand} 2C", pile=pile), "take with KS KD")
    assert "AS" not in state.view(0).hand
    play(state, "add 2C to kings")
    assert sorted(state.view(0).hand) == ["5C", "6C", "7C", "9D", "AD", "AH", "AS"]
    assert (at(state, THREES[0]), at(state, PILE)) == ("3H", "")
    assert legal(table(f"{hand} 2C", pile=pile, open_from_pile=False)) == {"draw"}


@pytest.mark.parametrize(
    ("hand", "pile", "takes"),
    [
        (JUNK, "4D 8H", {"take onto 5H-7H"}),
        (JUNK, "3S 4H", {"take onto 5H-7H"}),
        (JUNK, "4D KH", {"take onto kings"}),
        (f"8H {JUNK}", "4D 9H", set()),
        (f"TC JC {JUNK}", "4D 9C", set()),
        (f"9S 2C {JUNK}", "4D 9H", set()),
        (JUNK, "2S 8H", set()),
        (JUNK, "3D 8H", set()),
        (f"8S 8D {JUNK}", "2S 8H", {"take with 8D 8S"}),
        (JUNK, "4D QH", set()),
        ("3S 3C 3C", "4D 3S", set()),
        (f"2S 2D {JUNK}", "4D 2C", set()),
    ],
)
def test_who_may_take_the_pile(hand, pile, takes):
    assert legal(table(hand, "5H 6H 7H", "KS KS KD", CANASTA, pile=pile), "take") == takes


def test_a_pair_joins_the_unfinished_group():
    state = play(table(f"KH KC {JUNK}", "KS KS KD", pile="2S KH"), "take with KH KC")
    assert len(at(state, MELD[0][0]).split()) == 6


def test_the_pile_is_not_taken_into_a_dead_end():
    assert legal(table("9S 9D", "KS KS KD", pile="4D 9H")) == {"draw"}
    assert legal(table("9S 9D", "KS KS KD", pile="3H 4D 9H")) == {"draw"}
    assert legal(table("9S 9D", "KS KS KD", pile="4D 4D 9H"), "take")
    assert legal(table("9S 9D", CANASTA, ESCALERA, pile="9H"), "take")
    refused(table("4S", CANASTA, ESCALERA, "9S 9S 9D", pile="9H"), "take onto nines", "one card")


def test_going_out_needs_an_escalera():
    melds = BOLIVIA, "KS KS KH KH KD KD KC"
    state = table("KS 9D", *melds)
    assert legal(state) == {"discard KS", "discard 9D"}
    refused(state, "add KS to kings canasta", "one of them an escalera")
    assert legal(table("KS 9D", *melds, need_escalera=False), "add")


@pytest.mark.parametrize(
    ("hand", "moves"),
    [
        ("JH 9D", "add JH to 5H-TH; discard 9D"),
        ("JH QD", "add QD to queens canasta; add JH to 5H-TH"),
        ("JH 3S 3S 3C", "add JH to 5H-TH; go out"),
        ("JH 3S 3S 3C 9D", "add JH to 5H-TH; go out 9D"),
    ],
)
def test_ways_to_go_out(hand, moves):
    state = play(table(hand, CANASTA, "5H 6H 7H 8H 9H TH", deals=1), moves)
    assert state.is_over
    assert '"Going out",200' in state.view(0).to_json()


def test_black_threes_are_melded_only_in_going_out():
    assert not legal(table("3S 3S 3C 9D 9C", CANASTA, ESCALERA), "go")
    assert not legal(table("3S 3S 9D", CANASTA, ESCALERA), "go")
    assert not legal(table("3S 3S 3C", CANASTA), "go")


def test_the_end_of_the_stock():
    def short(stock, pile="4D"):
        return table("9S 9D 4C", "KS KS KD", pile=pile, more={STOCK: stock}, deals=1)

    assert len(play(short("8C"), "draw").view(0).hand) == 4
    unreplaced = play(short("KH 3H"), "draw")
    assert legal(unreplaced) == {"add KH to kings", "stop"}
    assert play(unreplaced, "stop").is_over
    assert legal(short("")) == {"stop"}
    assert legal(short("", "4D 9H")) == {"stop", "take with 9D 9S"}
    assert legal(short("", "4D KH")) == {"take onto kings"}


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        ({}, [4685, 80]),
        ({"black_threes": "hundred"}, [4590, 80]),
        ({"bolivia_bonus": 1000}, [3185, 80]),
    ],
)
def test_a_full_score(options, scores):
    assert play(last_discard(**options), "discard 6S").results() == scores * 2


@pytest.mark.parametrize(("threes", "value"), [("3H 3H 3H 3D 3D", 500), ("3H 3D " * 3, 1000)])
def test_many_red_threes(threes, value):
    state = table("6S", CANASTA, ESCALERA, more={THREES[0]: threes}, deals=1)
    assert f'"Red threes",{value}' in play(state, "discard 6S").view(0).to_json()


def test_black_threes_as_red():
    deck = dealt(HANDS[0] + "3S", HANDS[1] + "9H", then="9S KH")
    assert at(start("bolivia", 2, deck, black_threes="as_red"), THREES[0]) == "3S"
    more, options = {THREES[0]: "3H 3S 3C"}, {"black_threes": "as_red", "deals": 1}
    told = play(table("6S", CANASTA, ESCALERA, more=more, **options), "discard 6S").view(0)
    assert '"Red threes",100' in told.to_json()
    assert '"Black threes",200' in told.to_json()
    assert legal(table("9C 4C", "5H 6H 7H", pile="3S 8H", **options)) == {"draw"}


@pytest.mark.parametrize(("theirs", "over"), [(0, True), (15000, False), (15005, True)])
def test_the_match_ends_at_the_target_unless_the_lead_is_shared(theirs, over):
    # 1500 + 300 + 200 out + 175 melded brings 12,825 to 15,000.
    more = {SCORE[1]: theirs} | {HAND[seat]: "" for seat in (1, 2, 3)}
    state = play(table("6S", CANASTA, ESCALERA, total=12825, more=more), "discard 6S")
    assert (state.results()[:2], state.is_over) == ([15000, theirs], over)


def test_who_sees_what():
    state = start("bolivia", 2, dealt(HANDS[0] + "AS", HANDS[1] + "AD", then="KH 5S 5S"))
    play(state, "draw; discard AS; take with AD AD; discard 4D")
    assert set(sees(state, 0, HAND[1]).split()) == set(sees(state, None, STOCK).split()) == {"??"}
    assert sees(state, None, MELD[1][0]) == "AS AD AD"
    assert "5S" not in state.view(1).to_json().partition('"events"')[2]
    assert "5S" in state.view(0).to_json().partition('"events"')[2]
    for seed in range(10):
        hand = state.view(0).sample(seed).view(1).hand
        assert "KH" in hand, "it was seen going in with the pile"
        assert not {"3H", "3D"} & set(hand)
    assert set(sees(start("bolivia", 4), 0, HAND[2]).split()) == {"??"}
