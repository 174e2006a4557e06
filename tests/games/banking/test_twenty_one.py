from collections import Counter
from functools import cache

import pytest

import brelan
from brelan.games.banking.parts.boxes import CARDS, DRAWN, HOLE, UP
from brelan.games.banking.parts.pips import is_soft, pips, total
from brelan.kernel import STOCK
from brelan.kernel.cards import parse, standard
from brelan.mechanics.banks import SPENT
from tests.support import at, legal, play, position, sees, start

VERBS = {"bet", "insure", "decline", "hit", "stand", "double", "split", "surrender"}


def round_of(mine, dealers, then="", moves="", **options):
    """One round with 10 bet; the dealer's up card is named first."""
    (a, b), (up, hole) = mine.split(), dealers.split()
    state = start("twenty-one", deck=f"{a} {up} {b} {hole} {then}", deals=1, **options)
    return play(state, f"bet 10; {moves}" if moves else "bet 10")


@pytest.mark.parametrize(
    ("cards", "made", "soft"),
    [
        ("AS AH AD 6C", 19, True),
        ("5S AH AD 5C", 12, False),
        ("AS AH", 12, True),
        ("KS QS 2S", 22, False),
    ],
)
def test_several_aces_in_a_total(cards, made, soft):
    assert (total(parse(cards)), is_soft(parse(cards))) == (made, soft)


@pytest.mark.parametrize(
    ("mine", "dealers", "then", "moves", "options", "won"),
    [
        ("TS 9H", "TD 8C", "", "stand", {}, 10),
        ("TS 8H", "TD 8C", "", "stand", {}, 0),
        ("TS 7H", "TD 8C", "", "stand", {}, -10),
        ("TS 6H", "TD 6C", "KS KH", "hit", {}, -10),
        ("TS 2H", "TD 6C", "KS", "stand", {}, 10),
        ("TS 6H", "TD TC", "5S", "hit", {}, 10),  # 21 stands by itself.
        ("AS KH", "9D 8C", "", "", {}, 15),
        ("AS KH", "9D 8C", "", "", {"natural_pays": "6:5"}, 12),
        ("AS KH", "9D 8C", "", "", {"natural_pays": "1:1"}, 10),
        ("AS KH", "TD AC", "", "", {}, 0),
        ("TS KH", "TD AC", "", "", {}, -10),
        ("TS 8H", "6D AC", "3S", "stand", {}, 10),
        ("TS 8H", "6D AC", "3S", "stand", {"hit_soft_17": True}, -10),
        ("TS 8H", "7D TC", "3S", "stand", {"hit_soft_17": True}, 10),
        ("6S 5H", "TD 7C", "9S", "double", {}, 20),
        ("6S 5H", "TD 7C", "2S", "double", {}, -20),
        ("TS 5H", "TD 7C", "9S", "double", {}, -20),
        ("TS 9H", "AD KC", "", "insure", {}, 0),
        ("TS 9H", "AD KC", "", "decline", {}, -10),
        ("TS 9H", "AD 7C", "", "insure; stand", {}, 5),
        ("AS KH", "AD KC", "", "insure", {}, 10),
        ("AS KH", "AD 7C", "", "insure", {}, 10),
        ("TS 6H", "TD 9C", "", "surrender", {"surrender": "late"}, -5),
        ("8S 8H", "6D TC", "3S 9S KS 2S", "split; double; stand", {}, 20),
        ("AS AH", "TD 9C", "KS 5S", "split", {}, 0),  # The 21 is no natural.
        ("KS QH", "TD 9C", "AS TH", "split; stand", {}, 20),
        ("AS AH", "TD 9C", "AD 9S 9H 9D", "split; split", {"resplit_aces": True}, 30),
        ("AS AH", "TD 9C", "2S 7S 9H", "split; hit; stand; stand", {"hit_split_aces": True}, 20),
        ("6S 5H", "TD AC", "KS", "double", {"peek": False}, -20),
        ("8S 8H", "TD AC", "KS KH", "split; stand; stand", {"peek": False}, -20),
        ("AS KH", "TD AC", "", "", {"peek": False}, 0),
        ("AS KH", "TD 6C", "5S", "", {"peek": False}, 15),
        ("TS 6H", "AD KC", "KS", "insure; hit", {"peek": False}, 0),
        ("TS 6H", "TD AC", "", "surrender", {"peek": False, "surrender": "late"}, -10),
    ],
)
def test_a_round_pays(mine, dealers, then, moves, options, won):
    state = round_of(mine, dealers, then, moves, **options)
    assert (state.is_over, state.results()) == (True, [won])


@pytest.mark.parametrize(
    ("mine", "then", "moves", "options", "tried", "reason"),
    [
        ("4S 4H", "2S", "hit", {}, "split", "only on two cards"),
        ("4S 4H", "2S", "hit", {}, "double", "only on two cards"),
        ("4S 5H", "", "", {}, "split", "count the same"),
        ("4S 4H", "", "", {"double": "9-11"}, "double", "only on 9-11"),
        ("AS 8H", "", "", {"double": "9-11"}, "double", "only on 9-11"),
        ("4S 5H", "", "", {"double": "10-11"}, "double", "only on 10-11"),
        ("4S 4H", "7S", "split", {"double_after_split": False}, "double", "after a split"),
        ("4S 4H", "4D", "split", {"split_hands": 2}, "split", "2 hands at most"),
        ("4S 4H", "4D 4C 4S", "split; split; split", {}, "split", "4 hands at most"),
        ("AS AH", "AD", "split", {"hit_split_aces": True}, "split", "aces to be split again"),
        ("AS AH", "AD", "split", {"resplit_aces": True}, "hit", "one card only"),
        ("TS 6H", "", "", {}, "surrender", "does not allow surrender"),
        ("8S 8H", "8D", "split", {"surrender": "late"}, "surrender", "before any split"),
        ("4S 4H", "", "", {"chips": 19}, "split", "chips for a second bet"),
    ],
)
def test_a_refusal_names_the_rule(mine, then, moves, options, tried, reason):
    with pytest.raises(brelan.IllegalMove, match=reason):
        round_of(mine, "7D TC", then, moves, **options).apply(tried)


def test_bets_are_tens_within_the_stack():
    state = start("twenty-one")
    assert {"bet 10", "bet 1000"} <= legal(state)
    for bet in (15, 1010):
        with pytest.raises(brelan.IllegalMove, match="from 10 to 1000, in steps of 10"):
            state.apply(f"bet {bet}")
    with pytest.raises(brelan.BrelanError, match="at least 10"):
        brelan.load("twenty-one", chips=9)


def test_a_split_hand_waits_for_its_second_card():
    state = round_of("8S 8H", "6D TC", "3S", "split")
    assert [at(state, CARDS[0][n]) for n in (0, 1)] == ["8S 3S", "8H"]


def test_only_the_hole_card_is_hidden_and_a_peek_rules_out_a_natural():
    state = play(start("twenty-one", 2, "2S 3S KD 4S 5S 9C"), "bet 10; bet 20")
    for seat in (0, 1, None):
        zones = (CARDS[0][0], CARDS[1][0], UP, HOLE)
        assert [sees(state, seat, zone) for zone in zones] == ["2S 4S", "3S 5S", "KD", "??"]
    assert "A" not in {at(state.view(0).sample(n), HOLE)[0] for n in range(60)}
    unseen = round_of("2S 4S", "AD 9C", moves="decline", peek=False).view(0)
    assert {at(unseen.sample(n), HOLE)[0] for n in range(20)} & set("TJQK")


def test_the_dealer_does_not_draw_against_nothing():
    state = round_of("TS 6H", "2D 3C", "KS", "hit")
    assert (sees(state, 0, HOLE), at(state, DRAWN)) == ("3C", "")


@pytest.mark.parametrize(("penetration", "left"), [(0.1, 48), (4 / 52, 52), (0, 52), (1, 48)])
def test_the_shoe_is_shuffled_at_its_penetration(penetration, left):
    state = start("twenty-one", deck="TS TD TH TC", packs=1, penetration=penetration)
    assert len(at(play(state, "bet 10; stand"), STOCK).split()) == left


def test_a_shoe_that_runs_out_takes_the_used_cards():
    state = round_of("2S 3S", "TD 9C", packs=1)
    state = play(position(state, {SPENT: at(state, STOCK)}), "hit")
    assert [len(at(state, zone).split()) for zone in (CARDS[0][0], STOCK, SPENT)] == [3, 47, 0]


def test_with_no_card_left_the_hands_stand():
    state = round_of("TS 3S", "TD 5C", "4S", packs=1)
    rest = " ".join(at(state, STOCK).split()[:-1])
    assert play(position(state, {CARDS[1][0]: rest}), "hit").results() == [10]


def test_a_player_without_chips_sits_out():
    state = play(
        start("twenty-one", 2, "TS TH TD 7S KH 9C", chips=10), "bet 10; bet 10; stand; stand"
    )
    assert (state.results(), state.turn) == ([-10, 10], 1)


@pytest.mark.parametrize(
    ("up", "published"),
    [
        ("AS", (0.183786, 0.190890, 0.188680, 0.191692, 0.075137, 0.169815)),
        ("6S", (0.166948, 0.106454, 0.107192, 0.100705, 0.097878, 0.420823)),
        ("TS", (0.124156, 0.122486, 0.124421, 0.356869, 0.039570, 0.232499)),
    ],
)
def test_the_dealers_totals_from_one_pack_are_the_published_ones(up, published):
    game, spade = brelan.load("twenty-one", packs=1), {pips(card): card for card in standard()}
    pack = Counter(spade[pips(card)] for card in standard())

    @cache
    def ends(cards):
        if not game.dealer_hits(cards):
            return {} if len(cards) == 2 and total(cards) == 21 else {min(total(cards), 22): 1}
        found = Counter()
        for card, left in (pack - Counter(cards)).items():
            for made, chance in ends(bytes(sorted((*cards, card)))).items():
                found[made] += chance * left / (52 - len(cards))
        return found

    chances = ends(bytes([spade[pips(parse(up)[0])]]))
    found = [chances[made] / sum(chances.values()) for made in range(17, 23)]
    assert found == pytest.approx(published, abs=1e-6)
