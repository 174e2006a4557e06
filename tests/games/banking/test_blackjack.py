import re

import pytest

import brelan
from brelan.games.banking.parts.sociable import BET, BURNT, DOWN, UP
from brelan.kernel import CHIPS, STOCK
from brelan.kernel.cards import RANK_LETTERS
from brelan.kernel.events import Said
from brelan.mechanics.banks import USED
from tests.support import at, dealt, legal, play, position, sees, start

VERBS = {
    "bet", "deal", "double", "accept", "redouble", "give up", "hit", "stand", "split", "claim",
    "auction", "bid", "pass", "sell", "refuse", "reshuffle",
}  # fmt: skip


def hand(*hands, then="", **options):
    """The last hand is the dealer's, and the down card comes first. JC is burnt."""
    return start("blackjack", len(hands), "JC " + dealt(*hands, then=then), **options)


def dealer(state):
    return state.view(0).table.dealer


def test_a_typical_hand():
    hands = ("KS 9H", "3C 8D", "TD 5C", "5H AS", "2D 7S", "5S 8C")
    state = hand(*hands, then="2S 7H QH 6C 6D 5D 3H 3D 2H", deals=1)
    play(state, "bet 1; " * 5 + "deal; stand; hit; hit; stand; hit")
    play(state, "hit; hit; stand; hit; hit; stand; hit; hit; stand")
    assert state.results() == [1, 1, -1, -1, -1, 1]
    assert [sees(state, None, DOWN[seat][0]) for seat in range(6)] == [
        "KS",
        "3C",
        "??",
        "5H",
        "2D",
        "5S",
    ]


@pytest.mark.parametrize(
    ("cards", "won"),
    [
        ("3S 3H 4S AS 9S", 2),
        ("6S 2S 3S 4S 5S", 2),
        ("3S 5S 2S 2H 3H 4S", 4),
        ("5S 3S 3H AS AH 2S 6S", 8),
        ("2S 3S 2H 4S 4H 2D AS 3H", 16),
        ("8S 6H 7D", 2),
        ("7S 7H 7D", 3),
    ],
)
def test_payoff_hands(cards, won):
    first, rest = cards[:5], cards[6:]
    moves = "bet 1; deal" + "; hit" * len(rest.split())
    state = play(hand(first, "KD QD", then=rest, deals=1), moves + "; claim" * (len(cards) > 8))
    assert (state.is_over, state.results()) == (True, [won, -won])
    plain = play(hand(first, "KD QD", then=rest, payoffs=False), moves)
    assert legal(plain) == {"hit", "stand"}


@pytest.mark.parametrize(
    ("mine", "dealers", "then", "moves", "options", "won"),
    [
        ("9S 9H", "AD KD", "", "double; redouble", {}, -24),
        ("AS KH", "AD KD", "", "deal", {}, -3),
        ("AS KH", "9D KD", "", "double; accept", {}, 12),
        ("9S 9H", "AD KD", "", "double; give up", {}, -3),
        ("9S KH", "9D 8D", "", "double; accept; stand; stand", {"chips": 4}, 4),
        ("9S KH", "9D KD", "", "deal; stand; stand", {}, -3),
        ("9S KH", "9D KD", "2S", "deal; stand; hit; stand", {}, -3),
        ("9S 4H", "2D KD", "", "deal; stand; stand", {}, 3),
        ("8S 8H", "9D KD", "KS 3S 9S", "deal; split; stand; double; stand", {}, 3),
        ("AS AH", "9D KD", "KS 5S", "deal; split; stand; stand", {}, 3),
        (
            "8S 8H",
            "7D KD",
            "8D KS KH QH",
            "deal; split; split; stand; stand; stand; stand",
            {"resplit": True},
            9,
        ),
        ("6S 5H", "9D KD", "KS", "deal; double; stand", {}, 6),
        ("AS 9H", "9D KD", "KS", "deal; double; stand", {"double_on": [10, 11]}, 6),
        ("5S 4H", "9D KD", "2S KS", "deal; double; hit; stand", {"double_on": "9,10,11"}, 6),
    ],
)
def test_a_bet_of_three_pays(mine, dealers, then, moves, options, won):
    state = play(hand(mine, dealers, then=then, deals=1, **options), f"bet 3; {moves}")
    assert (state.is_over, state.results()) == (True, [won, -won])


@pytest.mark.parametrize(
    ("mine", "then", "moves"),
    [
        ("KS QH", "", "split"),
        ("4S 4H", "2S", "hit; split"),
        ("8S 8H", "8D 8C", "split; split"),
        ("6S 4H", "", "double"),
        ("6S 2H", "3S", "hit; double"),
    ],
)
def test_what_may_not_split_or_double(mine, then, moves):
    with pytest.raises(brelan.IllegalMove, match=r"You may (split|double) only"):
        play(hand(mine, "9D KD", then=then), f"bet 1; deal; {moves}")


def test_bets_stop_at_the_limit():
    assert legal(hand("KS QH", "9D KD", limit=3)) == {"bet 1", "bet 2", "bet 3"}


def test_who_sees_what():
    state = play(hand("5S KH", "6S 5H", "AD 9D", then="4S 2D"), "bet 1; bet 1; deal; hit")
    assert [sees(state, 0, DOWN[seat][0]) for seat in range(3)] == ["5S", "??", "??"]
    assert [sees(state, None, UP[seat][0]) for seat in range(3)] == ["KH 4S", "5H", "9D"]
    # With 14 showing he is not bust, and with a king showing he had no natural.
    assert {at(state.view(2).sample(n), DOWN[0][0])[0] for n in range(60)} == set("234567")
    play(state, "stand; double")
    assert [sees(state, seat, DOWN[1][0]) for seat in (1, 2)] == ["2D", "??"]
    assert (sees(state, 2, UP[1][0]), at(state, BET[1][0])) == ("5H 6S", 2)


def test_a_bust_dealer_shows_his_card_and_sees_no_other():
    state = play(hand("5S KH", "6D KD", then="QS", deals=1), "bet 1; deal; stand; hit")
    assert (sees(state, 1, DOWN[0][0]), sees(state, 0, DOWN[1][0])) == ("??", "6D")
    assert state.results() == [1, -1]


def test_the_nearest_unmatched_natural_takes_the_deal():
    state = play(
        hand("9S 9H", "AS KH", "AH QH", "9D KD"), "bet 1; bet 1; bet 1; deal; stand; stand"
    )
    assert (dealer(state), len(at(state, STOCK).split())) == (1, 51)
    assert dealer(play(hand("AS KH", "AD KD"), "bet 1; deal")) == 1
    split = play(hand("AS AH", "9D KD", then="KS KH"), "bet 1; deal; split")
    assert (split.results(), dealer(split)) == ([4, -4], 0)


def test_a_house_rule_keeps_the_deal_from_a_split_natural():
    state = hand("AS AH", "9D KD", then="KS KH", split_wins_deal=False)
    assert dealer(play(state, "bet 1; deal; split")) == 1


@pytest.mark.parametrize("hands", [("AS AH", "AD QH"), ("AD QH", "AS AH")])
def test_the_nearest_natural_wins_the_deal_whether_split_or_dealt(hands):
    assert dealer(play(hand(*hands, "9D KD", then="KS KH"), "bet 1; bet 1; deal; split")) == 0


def test_a_rotating_deal_burns_nothing():
    state = start("blackjack", 3, dealt("9S 9H", "AS KH", "9D KD"), deal_passes="rotate")
    play(state, "bet 1; bet 1; deal; stand; stand")
    assert (state.results(), dealer(state), len(at(state, STOCK).split())) == ([-1, 2, -1], 0, 49)


@pytest.mark.parametrize(
    ("answer", "deals", "results"), [("sell", 0, [-6, 6]), ("refuse", 1, [-1, 1])]
)
def test_the_deal_may_be_sold(answer, deals, results):
    state = play(hand("9S 9H", "9D KD"), f"bet 1; deal; stand; stand; auction; bid 5; {answer}")
    assert (dealer(state), state.results(), "bet 1" in legal(state)) == (deals, results, True)


def running_low(state, left):
    used = at(state, USED).split() + at(state, STOCK).split()[left:]
    return position(state, {USED: " ".join(used)})


def test_the_burnt_card_brings_a_shuffle_in_mid_hand():
    state = play(running_low(play(hand("2S 3H", "9D KD"), "bet 1; deal"), 0), "hit")
    assert [len(at(state, z).split()) for z in (UP[0][0], BURNT, USED, STOCK)] == [2, 1, 0, 46]


def test_a_short_pack_may_be_reshuffled_even_after_a_failed_auction():
    between = play(hand("9S 9H", "9D KD"), "bet 1; deal; stand; stand")
    assert "reshuffle" not in legal(running_low(between, 8))
    state = play(running_low(between, 7), "auction; pass; reshuffle")
    assert len(at(state, STOCK).split()) == 49


def test_the_last_card_will_do_for_a_double_and_then_hands_stand():
    state = play(hand("6S 5H", "2D 3D"), "bet 1; deal")
    state = position(state, {UP[5][0]: " ".join(at(state, STOCK).split()[:-1]), CHIPS[0]: 9})
    assert legal(play(state, "double")) == {"stand"}


def test_the_lowest_cut_deals_with_the_ace_low():
    order, aces = "A" + "".join(RANK_LETTERS.values()).replace("T", "1"), 0
    for seed in range(30):
        state = brelan.load("blackjack").new_state(seed=seed)
        said = [e.text for e in state.view(0).events if isinstance(e, Said)]
        cuts = [cut for text in said if (cut := re.findall(r"@(\d) cut ([^l])", text))][-1]
        seat, lowest = min(cuts, key=lambda cut: order.index(cut[1]))
        assert dealer(state) == int(seat)
        aces += lowest == "A"
    assert aces


def test_the_log_names_the_up_cards_and_no_others():
    events = play(hand("KS 9H", "5S 8C"), "bet 1; deal").view(None).events
    said = [event.text for event in events if isinstance(event, Said)]
    assert said == ["@0 bet 1.", "@0 got 9♥.", "@1 got 8♣."]
