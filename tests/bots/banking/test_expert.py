import random
from collections import Counter

import pytest

import brelan
from brelan.bots import advise, second_opinion
from brelan.bots.banking.expert import equilibrium, twenty_one
from brelan.bots.banking.expert.blackjack_beliefs import Beliefs
from brelan.bots.banking.expert.blackjack_values import HandValues, dealers_totals, normalised
from brelan.bots.banking.expert.race_model import RaceModel, live_cards
from brelan.games.banking.parts.pips import PIPS
from brelan.kernel import STOCK
from brelan.mechanics.banks import SPENT
from tests.support import dealt, play, position, start, steady_move

GAMES = [
    "baccara", "baccarat-banque", "baccardo", "banker-and-broker", "basset", "blackjack",
    "chemin-de-fer", "punto-banco", "twenty-one",
]  # fmt: skip


def advice(state, seed=0):
    return advise(state.view(state.turn), seed)


def values(state):
    return {str(each.move): each.value for each in advice(state).moves}


def chemin(punter, banker, then=""):
    return play(start("chemin-de-fer", 2, dealt(punter, banker, then=then)), "bank 10; banco")


@pytest.mark.parametrize(
    ("cards", "chance"), [("KS 5H", 1), ("2S 3H", 0), ("6S 9H", 1), ("AS 4H", 35003 / 74880)]
)
def test_the_punter_draws_on_five_as_ethier_and_gamez_found(cards, chance):
    state = chemin(cards, "3D KD")
    mixed = 0 < chance < 1
    draws = [advice(state, seed).move == "draw" for seed in range(60 if mixed else 5)]
    assert sum(draws) / len(draws) == pytest.approx(chance, abs=0.15 * mixed)


def test_where_a_side_mixes_its_moves_have_equal_value():
    punter = values(chemin("AS 4H", "3D KD"))
    assert punter["draw"] == pytest.approx(punter["stand"], abs=1e-9)
    state = play(chemin("7S KH", "6D KD"), "stand")
    assert values(state)["draw"] == pytest.approx(values(state)["stand"], abs=0.01)
    assert {advice(state, seed).move for seed in range(12)} == {"draw", "stand"}


def test_the_banks_edge_is_the_published_one():
    assert equilibrium.edge(1) == pytest.approx(-0.0127991, abs=1e-7)  # Kemeny and Snell.
    assert equilibrium.edge(0.5) == pytest.approx(-0.0086774, abs=2e-5)  # Ethier and Lee.


@pytest.mark.parametrize(("side", "move"), [("right", "draw"), ("left", "stand")])
def test_the_banker_plays_against_the_heavier_hand(side, move):
    state = start("baccara", 3, dealt("2S KH", "2D KC", "5D KD", then="6C KS"))
    assert (
        advice(play(state, f"bank 40; pass; pass; stake 30 {side}; pass; draw; draw")).move == move
    )


def test_a_free_punter_draws_on_four_and_stands_on_six():
    state = play(
        start("baccara", 3, dealt("4S KH", "4D KC", "5D KD")), "bank 10; pass; pass; pass; pass"
    )
    assert advice(state).move == "draw"
    state = play(
        start("baccara", 3, dealt("6S KH", "6D KC", "5D KD")), "bank 10; pass; pass; pass; pass"
    )
    assert advice(state).move == "stand"


@pytest.mark.parametrize("name", ["chemin-de-fer", "baccara"])
def test_a_punter_gives_the_bank_a_game_without_going_banco(name):
    state = play(start(name, 3, "KS"), "bank 20")
    for _ in range(2):
        assert advice(state).move == "pass"
        state.apply("pass")
    for _ in range(2):
        move = advice(state).move
        assert move.verb == "stake"
        assert 2 <= move.amount <= 10
        state.apply(move)


def test_the_bank_is_not_bid_up_two_chips_at_a_time():
    state, bids = brelan.load("baccarat-banque", 3).new_state(seed=1), []
    while any(move.verb == "bid" for move in state.legal_moves()):
        bids.append(move := advice(state).move)
        state.apply(move)
    assert 1 < sum(move.verb == "bid" for move in bids) <= 5
    assert max(move.amount for move in bids) <= 50


def test_a_much_lighter_hand_is_backed():
    state = play(start("baccara", 3, "KS"), "bank 100; pass; pass; stake 90 left")
    assert advice(state).move.endswith("right")


@pytest.mark.parametrize(("banker", "move"), [("7D KD", "banco"), ("3D KD", "pass")])
def test_only_a_banker_who_blundered_is_taken_on(banker, move):
    state = play(
        chemin("6S KH", banker, then="4C" if move == "pass" else "AC"), "stand; draw; keep"
    )
    assert advice(state).move == move
    assert ({steady_move(state, seed) for seed in range(9)} == {"banco"}) == (move == "banco")


def test_twenty_one_goes_by_the_cards_held_and_not_their_total():
    def move(deck):
        return advice(play(start("twenty-one", deck=deck, packs=1), "bet 10"))

    # Well-known exceptions for one pack.
    assert move("TS 4D 2H 9C").move == "hit"
    assert move("7S 4D 5H 9C").move == "stand"
    assert move("7S TD 7H 9C").move == "stand"
    assert move("7S 4D 5H 9C").exact


def spent(state, ranks, many):
    cards = [code for code in state.game.pack.text(state.table[STOCK]).split() if code[0] in ranks]
    return position(state, {SPENT: " ".join(cards[:many])})


def test_insurance_is_taken_only_when_tens_are_more_than_a_third():
    state = play(start("twenty-one", deck="4S AD 5H 9C", packs=1), "bet 20")
    assert values(state) == {"decline": 0, "insure": pytest.approx(10 * (48 / 49 - 1))}
    assert advice(spent(state, "23", 2)).move == "insure"  # 16 of 47.


@pytest.mark.parametrize(("ranks", "raises"), [("23456", True), ("TJQKA", False)])
def test_the_bet_follows_the_count(ranks, raises):
    state = spent(start("twenty-one", packs=1, split_hands=2), ranks, 6)
    exact = brelan.odds(state.game, seen=state.game.pack.text(state.table[SPENT]))["ev"]
    assert twenty_one.edge(state.game, state.view(0).out_of_sight()) == pytest.approx(
        exact, abs=0.01
    )
    assert (advice(state).move.amount > 10) == raises


def test_punto_banco_backs_the_cheapest_spot():
    found = advice(start("punto-banco"))
    assert found.move == "bet 20 banker"
    assert found.moves[0].value == pytest.approx(20 * -0.01057906)
    assert advice(start("punto-banco", commission=10)).move == "bet 10 player"
    assert advice(start("punto-banco", tie_pays=10)).move.endswith("tie")


def test_banker_and_broker_loses_one_stake_in_seventeen():
    found = advice(play(start("banker-and-broker", 2), "cut 4"))
    assert (found.move.amount, found.moves[0].value) == (1, pytest.approx(-1 / 17))


@pytest.mark.parametrize(("ladder", "verb"), [("doubling", "pay"), ("english", "paroli")])
def test_basset_rides_only_a_ladder_that_pays_for_it(ladder, verb):
    state = start("basset", 1, "2C QH", ladder=ladder)
    if ladder == "doubling":
        assert advice(state).moves[0].value == pytest.approx(6 * brelan.odds(state.game)["ev"])
    else:
        assert advice(state).move.amount > 6
    assert advice(play(state, "couch 60 on Q; watch")).move.verb == verb


@pytest.mark.parametrize(
    ("hand", "up"), [("TS 6H", "9D"), ("6S 5H", "5D"), ("7S 8H", "TD"), ("2S 3H 4D 5C", "7D")]
)
def test_blackjacks_approximate_values_are_near_the_exact_ones(hand, up):
    game = brelan.load("blackjack")
    held, shown = (game.pack.parse(cards).translate(PIPS) for cards in (hand, up))
    cards = normalised(Counter(bytes(game.pack.cards).translate(PIPS)) - Counter(held + shown))
    holes = normalised({n: p for n, p in cards.items() if {n, shown[0]} != {1, 10}})
    approximate = HandValues(game.options, cards, dealers_totals(cards, [17])(shown[0], holes))
    found = (
        approximate.two_cards(*held)
        if len(held) == 2
        else approximate.more_cards(sum(held), False, len(held))
    )
    exact = brelan.odds(game, hand=hand, up=up, dealer_hits_soft=True)
    assert found == pytest.approx(exact["moves"], abs=0.03)
    assert exact["moves"][max(found, key=found.get)] > max(exact["moves"].values()) - 0.015


@pytest.mark.parametrize(
    ("hands", "then", "moves", "move"),
    [
        (("AS 5H", "9D 7D"), "", "", "bet 10"),
        (("6S 5H", "9D 7D"), "", "", "bet 1"),
        (("6S 5H", "AD 7D"), "", "bet 1", "double"),
        (("AS 5H", "6D 7D"), "", "bet 10", "deal"),
        (("AS 5H", "9D 7D"), "", "bet 10; double", "redouble"),
        (("6S 5H", "9D 6D"), "", "bet 1; deal", "double"),
        (("2S 3H", "9D 7D"), "4S 5S 6S", "bet 1; deal; hit; hit; hit", "claim"),
        (("2S 8H", "KD 7D"), "KS", "bet 1; deal; hit; stand", "hit"),  # 18 is showing.
        (("KS 9H", "KD 7D"), "", "bet 10; deal; stand", "hit"),  # A high bet and a nine.
        (("KS 4H", "KD 5D"), "", "bet 10; deal; stand", "stand"),  # He has 15 at most.
    ],
)
def test_blackjack(hands, then, moves, move):
    state = start("blackjack", 2, "JC " + dealt(*hands, then=then))
    assert advice(play(state, moves) if moves else state).move == move


@pytest.mark.parametrize(("dealer", "risk"), [("6D 4D", False), ("AD 4D", False), ("KD 2D", True)])
def test_the_dealer_is_warned_of_a_risk_only_if_he_can_bust(dealer, risk):
    state = play(start("blackjack", 2, "JC " + dealt("KS 9H", dealer)), "bet 10; deal; stand")
    found = advice(state)
    assert (found.move, "risk" in found.reason) == ("hit", risk)


def test_blackjack_remembers_the_cards_of_earlier_hands():
    state = start("blackjack", 2, "AC " + dealt("AS AH", "AD 7D"))
    play(state, "bet 1; deal; stand; stand; deal")
    assert Beliefs(state.view(0)).cards[1] < 0.001


def test_baccardos_chances_are_the_exact_ones():
    game, seen = brelan.load("baccardo"), "R7 R7 B7 B3 R4"
    model = RaceModel(Counter(game.pack.cards) - Counter(game.pack.parse(seen)), 33, 5)
    for name, exact in brelan.odds(game, seen=seen)["horses"].items():
        horse = tuple(game.pack.parse(name.replace("-", " ")))
        assert model.wins(horse) == pytest.approx(exact["win"])
        assert model.placed(horse) == pytest.approx(exact["place"], rel=0.015)


def baccardo():
    state = start("baccardo", 4, dealt("R7 B7 R3 B3 R5", "R6 R6 R6 B6 B6", "B5 B5 B5 R4 R4"))
    return play(state, "done; done; done; show R7 B7")


def test_the_bookie_counts_a_card_shown_twice_once():
    state = play(baccardo(), "price 10; decline; show R7 B3")
    gone = Counter(state.game.pack.cards) - live_cards(state.view(state.turn))
    assert gone == Counter(state.game.pack.parse("R7 B7 B3"))


def test_a_horse_is_laid_short_of_its_chance_and_backed_heavily_only_beyond_it():
    # The bookie makes it (24/6)² - 1 = 15, and the punter, who sees more, 22/6 × 23/6 - 1 = 13.
    assert 9 <= advice(baccardo()).move.value < 15
    assert advice(play(baccardo(), "price 8")).move == "decline"
    assert advice(play(baccardo(), "price 16")).move == "back 5 to win"


def test_one_chip_goes_on_one_horse_at_a_price_that_is_nearly_fair():
    state = play(baccardo(), "price 12")
    assert advice(state).move.amount == 1
    # R5 with B3 is 22/4 × 23/2 - 1 = 62, so 50-1 would do for a first runner.
    assert advice(play(state, "back 1 to win; show R5 B3; price 50")).move == "decline"


def test_a_punter_does_not_ask_a_mean_bookie_about_every_horse():
    state, asked = play(baccardo(), "price 1; decline"), 1
    while (move := advice(state).move) != "done":  # He holds six horses.
        play(state, f"{move}; price 1; decline")
        asked += 1
    assert asked == 3


def test_a_horse_that_cannot_win_is_not_shown():
    state = start("baccardo", 4, dealt("R3 R3 R3 B3 B3", "R6 R6 R6 B6 B6", "B5 B5 B5 R4 R4"))
    assert advice(play(state, "done; done; done")).move == "done"


@pytest.mark.parametrize("name", GAMES)
def test_any_move_made_is_rated_if_any_is(name):
    rng, state = random.Random(1), brelan.load(name, deals=2).new_state(seed=1)
    while not state.is_over and state.move_number < 60:
        made = rng.choice(state.legal_moves())
        found = second_opinion(state.view(state.turn), made, 0, 5000)
        rated = {each.move: each.value for each in found.moves}
        state.copy().apply(found.move)
        assert rated[found.move] is None or (found.unit and rated[made] is not None)
        state.apply(made)
