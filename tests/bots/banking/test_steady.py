from functools import cache
from itertools import combinations_with_replacement

import pytest

import brelan
from tests.support import dealt, edge_over_random, play, start, steady_move

SIGNS = dict(enumerate("A23456789T", 1))
CHANCE = {n: (4 if n == 10 else 1) / 13 for n in SIGNS}


def twenty_one(first, second, up, **options):
    hole = "7C" if up == "A" else "5C"
    state = play(start("twenty-one", deck=f"{first}S {up}D {second}H {hole}", **options), "bet 10")
    if up == "A":
        assert steady_move(state) == "decline"
        state.apply("decline")
    return steady_move(state)


def best_total(hard, ace):
    return hard + 10 if ace and hard <= 11 else hard


def infinite_shoe(up, hits_soft_17):
    """Each move's expected value with two cards, calculated here for an infinite shoe."""

    @cache
    def against(mine, hard, ace):
        his = best_total(hard, ace)
        if his < 17 or (hits_soft_17 and his == 17 and hard == 7):
            return sum(p * against(mine, hard + n, ace or n == 1) for n, p in CHANCE.items())
        return 1 if his > 21 else (mine > his) - (mine < his)

    @cache
    def stand(hard, ace):
        holes = {n: p for n, p in CHANCE.items() if {n, up} != {1, 10}}
        each = (p * against(best_total(hard, ace), up + n, 1 in (up, n)) for n, p in holes.items())
        return -1 if hard > 21 else sum(each) / sum(holes.values())

    def one_more(hard, ace, then):
        return sum(p * then(hard + n, ace or n == 1) for n, p in CHANCE.items())

    @cache
    def best(hard, ace):
        return -1 if hard > 21 else max(stand(hard, ace), one_more(hard, ace, best))

    def unsplit(hard, ace):
        hit, double = one_more(hard, ace, best), 2 * one_more(hard, ace, stand)
        return {"stand": stand(hard, ace), "hit": hit, "double": double}

    def values(a, b):
        found = unsplit(a + b, a == 1) | {"surrender": -0.5}
        if a == b:
            then = stand if a == 1 else lambda hard, ace: max(unsplit(hard, ace).values())
            found["split"] = 2 * one_more(a, a == 1, then)
        return found

    return values


@pytest.mark.parametrize("hit_soft_17", [False, True])
def test_twenty_one_is_played_by_basic_strategy(hit_soft_17):
    for up in SIGNS:
        values = infinite_shoe(up, hit_soft_17)
        for a, b in set(combinations_with_replacement(SIGNS, 2)) - {(1, 10)}:
            move = twenty_one(
                SIGNS[a], SIGNS[b], SIGNS[up], hit_soft_17=hit_soft_17, surrender="late"
            )
            # Six packs, and splitting again, shift the closest calls by about a hundredth.
            assert values(a, b)[move] > max(values(a, b).values()) - 0.015, (a, b, up, move)


@pytest.mark.parametrize(
    ("cards", "options", "move"),
    [
        ("65A", {}, "hit"),
        ("65A", {"packs": 1}, "double"),
        ("65T", {"peek": False}, "hit"),
        ("88T", {"peek": False}, "hit"),
        ("445", {"double_after_split": False}, "hit"),
        ("A75", {"double": "10-11"}, "stand"),
        ("A65", {"double": "10-11"}, "hit"),
    ],
)
def test_basic_strategy_follows_the_house_rules(cards, options, move):
    assert twenty_one(*cards, **options) == move


@pytest.mark.parametrize(
    ("hands", "then", "moves", "move"),
    [
        (("AS 5H", "9D 7D"), "", "", "bet 10"),
        (("6S 5H", "9D 7D"), "", "", "bet 1"),
        (("6S 5H", "AD 7D"), "", "bet 1", "double"),
        (("6S 5H", "9D 7D"), "", "bet 1; deal", "double"),
        (("KS QH", "9D 7D"), "", "bet 1; deal", "stand"),
        (("2S 3H", "9D 7D"), "4S 5S 6S", "bet 1; deal; hit; hit; hit", "claim"),
        (("2S 8H", "KD 7D"), "KS", "bet 1; deal; hit; stand", "hit"),  # 17 cannot beat 18 showing.
        (("KS 8H", "KD QD"), "", "bet 1; deal; stand", "stand"),
    ],
)
def test_blackjack(hands, then, moves, move):
    state = start("blackjack", 2, "JC " + dealt(*hands, then=then))
    assert steady_move(play(state, moves) if moves else state) == move


@pytest.mark.parametrize(
    ("bank", "third", "move"),
    [
        ("3", "8", "stand"),
        ("3", "K", "draw"),
        ("4", "K", "stand"),
        ("6", "6", "draw"),
        ("7", "6", "stand"),
    ],
)
def test_the_banker_weighs_the_third_card_as_the_solved_game_does(bank, third, move):
    state = start("chemin-de-fer", 2, dealt("2S KH", f"{bank}D KD", then=f"{third}C"))
    assert steady_move(play(state, "bank 10; banco; draw")) == move


def test_the_banker_plays_against_the_heavier_hand():
    def move(side):
        state = start("baccara", 3, dealt("2S KH", "2D KC", "5D KD", then="6C KS"))
        play(state, f"bank 40; pass; pass; stake 30 {side}; pass; draw; draw")
        return steady_move(state)

    assert (move("right"), move("left")) == ("draw", "stand")


def test_the_bookie_gives_longer_odds_on_a_rarer_horse():
    def price(horse):
        state = start("baccardo", 4, dealt("R7 B7 R3 B3 R5", "R6 R6 R6 B6 B6", "B5 B5 B5 R4 R4"))
        return int(steady_move(play(state, f"done; done; done; show {horse}")).split()[1])

    # The fair odds are (24/6)² - 1 and (24/2)² - 1.
    assert 8 <= price("R7 B7") <= 15
    assert price("R3 B3") >= 66


def test_punto_banco_keeps_off_the_side_bets():
    state = start("punto-banco")
    assert {steady_move(state, seed).split(maxsplit=2)[2] for seed in range(20)} == {
        "player",
        "banker",
    }


def test_basset_rides_the_english_ladder():
    state = play(start("basset", 1, "2C QH", ladder="english"), "couch 6 on Q; watch")
    assert {steady_move(state, seed).split()[0] for seed in range(5)} == {"paroli"}


@pytest.mark.parametrize("name", ["baccara", "baccarat-banque", "chemin-de-fer"])
def test_steady_draws_better_than_random_for_the_same_stakes(name):
    """Wild stakes would drown the difference, so all are kept to the least."""
    game = brelan.load(name, 3, deals=300, chips=1000)

    def won_by(level):
        state, bots = (
            game.new_state(seed=1),
            [brelan.bot(level, game, 1), brelan.bot("random", game, 2)],
        )
        while not state.is_over:
            moves = state.legal_moves()
            if moves[0].verb in ("draw", "stand"):
                state.apply(bots[state.turn > 0].choose(state.view(state.turn)))
            else:
                state.apply(next((m for m in moves if m in ("pass", "retire")), moves[0]))
        return state.results()[0]

    assert won_by("steady") > won_by("random")


@pytest.mark.parametrize(
    ("name", "players", "matches", "options"),
    [
        ("blackjack", 4, 12, {}),
        ("baccardo", 4, 24, {}),
        ("twenty-one", 2, 8, {}),
        ("punto-banco", 2, 8, {}),
        ("basset", 2, 8, {}),
    ],
)
def test_steady_beats_random(name, players, matches, options):
    assert edge_over_random(name, players, matches, **options) > 0


def test_a_punter_never_backs_the_other_hand_against_his_own():
    state = play(start("baccara", 3), "bank 20; pass; pass")  # Seat 0 plays the left hand.
    assert {steady_move(state, seed).split()[-1] for seed in range(30)} == {"left", "cheval"}
