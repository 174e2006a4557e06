from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

import brelan
from brelan.games.banking.baccardo import RACE
from brelan.games.banking.parts.book import BOOK, POOL, place_odds
from brelan.games.banking.parts.horses import CHARACTERS, Race
from brelan.kernel import HAND, STOCK
from tests.support import at, dealt, legal, play, position, sees, start

VERBS = {
    "keep", "auction", "bid", "pass", "sell", "refuse", "exchange", "discard", "done", "show",
    "price", "back", "decline", "name", "object",
}  # fmt: skip
FIRST, SECOND, THIRD = "R7 B5 R4 B6 R6", "R7 B5 R5 B7 B3", "R6 R6 B7 B7 B4"
BOTH = "show R7 B5; price 12; back 2 each way; show R4 B6; price 20; back 2 each way"
FIELD = "R7 R3 B5 B6 B4 R4 R5 B7 R6"


def meeting(field=FIELD, hands=(FIRST, SECOND, THIRD), **options):
    """Three punters, and seat 3 as bookie."""
    return start("baccardo", 4, dealt(*hands, then=field), **options)


def backed(state, *bets):
    """Nobody exchanges, and each punter in turn makes the bets given for him."""
    play(state, "done; done; done")
    for moves in (*bets, "", "", "")[:3]:
        play(state, f"{moves}; done" if moves else "done")
    return state


def run(state):
    while legal(state) & {"keep", "pass"} and not state.view(0).table.deals_played:
        state.apply("keep" if "keep" in legal(state) else "pass")
    return state


def placed(state):
    return [state.game.pack.text(horse) for horse in at(state, RACE).placed]


def test_a_race_its_prices_and_the_pool():
    state = run(backed(meeting(deals=1), BOTH))
    assert placed(state) == ["R7 B5", "R4 B6", "R5 B7"]
    assert state.results() == [24 + 6 - 2 + 10 + 3, -1, -1, -39]


@pytest.mark.parametrize(
    ("field", "fifth", "won"),
    [
        ("Welsher R7 B5 R4 B6 R5 B7 R3", "R6", -8),
        ("Welsher R7 B5 R4 B6 R5 Policeman B7 R3", "R6", 38),
        ("Policeman Welsher R7 B5 R4 B6 R5 B7 R3", "R6", 38),
        ("Welsher R7 B5 R4 B6 R5 B7 Policeman", "R6", -8),
        ("R7 B5 Welsher R4 B6 R5 B7 R3", "R6", 38),
        ("Welsher R7 B5 R4 B6 R5 B7 R3", "Policeman", 38),
    ],
)
def test_welshing_never_touches_the_pool(field, fifth, won):
    state = meeting(field, (f"R7 B5 R4 B6 {fifth}", SECOND, THIRD), deals=1)
    assert run(backed(state, BOTH)).results() == [won + 3, -1, -1, -won - 1]


@pytest.mark.parametrize(
    ("deciding", "order"),
    [
        ("R3", ["R4 B6", "R5 B7"]),
        ("Policeman R3", ["R4 B6", "R5 B7"]),
        ("B3", ["R7 B5", "R4 B6", "R5 B7"]),
    ],
)
def test_an_objection(deciding, order):
    state = backed(meeting(f"R7 B5 Tipster {deciding} R4 B6 R7 B5 R5 B7"))
    play(state, "keep; keep; pass; object; keep")
    assert (placed(state), at(state, POOL), state.results()[1]) == (order, 6, -3)


def test_the_chance_of_a_horse_by_enumeration():
    pack = brelan.load("baccardo").pack
    horse, field = tuple(pack.parse("R7 B7")), Counter(pack.cards)
    field.subtract(pack.parse("R7 R3 B7 B6 Welsher"))

    @cache
    def chance(race, left):
        if race.placed:
            return Fraction(race.placed == (horse,))
        after = {
            card: race.after_character(card) if card in CHARACTERS else race.after_colour(card)
            for card in set(left)
        }
        # A card that changes nothing may as well not be there: the rest still come in any order.
        telling = [card for card in left if after[card] != race]
        rest = {card: left.replace(bytes([card]), b"", 1) for card in after}
        return sum(chance(after[card], rest[card]) for card in telling) / len(telling)

    assert chance(Race(), bytes(sorted(field.elements()))) == Fraction(6, 23) ** 2


@pytest.mark.parametrize(("players", "cards"), [(4, 53), (5, 53), (6, 103), (9, 103)])
def test_a_second_pack_adds_only_its_colours(players, cards):
    assert len(brelan.load("baccardo", players).pack) == cards


@pytest.mark.parametrize(
    "red", [[9, 8, 2], (9, 8, 2), "9,8,2", "9 8 2", "[9, 8, 2]", "Jolly:9, 8, Old 2"]
)
def test_a_colour_may_be_a_plain_list_of_numbers(red):
    pack = brelan.load("baccardo", red=red, blue=[10, 10]).pack
    codes = Counter(pack.text(pack.cards).split())
    assert [codes[code] for code in ("R9", "R8", "R2", "Comet", "Arrow")] == [9, 8, 2, 10, 10]
    assert len(pack) == 42


@pytest.mark.parametrize("red", [[9], [9, 0], [9, 21], "9,x", [3] * 13, "Star:9,Old:9", [1, 1]])
def test_a_bad_colour_is_refused(red):
    with pytest.raises(brelan.BrelanError, match="red"):
        brelan.load("baccardo", red=red, blue="Comet:9,Star:9")


def test_a_place_pays_a_quarter_but_at_least_evens():
    assert [place_odds(odds) for odds in (1, 3, 7, 8, 33, 100)] == [1, 1, 1, 2, 8, 25]


def test_an_exchange_is_private_and_never_of_the_welsher():
    state = play(meeting(hands=("R7 B5 R4 B6 Welsher", SECOND, THIRD), exchanges=1), "exchange")
    with pytest.raises(brelan.IllegalMove, match="Welsher cannot be exchanged"):
        state.apply("discard Welsher")
    play(state, "discard R4")
    assert (legal(state), at(state, POOL), at(state, STOCK)[:2]) == ({"done"}, 5, "R4")
    assert {sees(state, seat, HAND[0]) for seat in (1, 3, None)} == {"?? ?? ?? ?? ??"}
    bottoms = [{at(state.view(s).sample(n), STOCK)[:2] for n in range(10)} for s in (0, 1)]
    assert bottoms[0] == {"R4"} != bottoms[1]


def test_a_horse_is_priced_once_and_stays_known():
    state = play(meeting(), "done; done; done; show R7 B5; price 3; decline")
    with pytest.raises(brelan.IllegalMove, match="priced only once"):
        state.apply("show R7 B5")
    assert all({"R7", "B5"} <= set(at(state.view(3).sample(n), HAND[0]).split()) for n in range(9))
    play(state, "show R7 B6; price 3")
    with pytest.raises(brelan.IllegalMove, match="from 1 to 5"):
        state.apply("back 6 to win")
    assert legal(play(state, "back 5 to win"), "show") == {"show R4 B5", "show R6 B5"}


def test_the_tipster_is_sold_and_named_after_the_bet():
    state = meeting(hands=("R7 B5 R4 B6 Tipster", SECOND, THIRD), deals=1)
    play(state, "auction; bid 2; pass; sell")
    backed(state, "", "show R7 Tipster; price 10; back 1 to win; name B5")
    # Nobody has the double, so the pool is left to be shared at the end.
    assert run(state).results() == [2, 10 - 2, 0, -10]


@pytest.mark.parametrize(
    ("bets", "pool", "results"),
    [
        ((), 0, [-1, -1, -1, 3]),
        (("show R7 B5; price 8; back 1 for a place",), 4, [1, -1, -1, -3]),
        (
            (BOTH, "show R7 B5; price 1; back 1 to win; show R5 B7; price 1; back 1 for a place"),
            0,
            [39, 3, -1, -41],
        ),
    ],
)
def test_who_takes_the_pool(bets, pool, results):
    state = run(backed(meeting(), *bets))
    assert (at(state, POOL), state.results()) == (pool, results)


def test_with_no_winner_all_bets_are_off():
    state = backed(meeting(), BOTH)
    others = " ".join([*at(state, STOCK).split()[:-2], *THIRD.split()])
    state = run(position(state, {HAND[2]: others, STOCK: "R3 R7"}))
    assert (state.results(), at(state, POOL)) == ([-1] * 4, 4)


def test_the_policemans_holder_becomes_bookie():
    state = run(backed(meeting(hands=(FIRST, "R7 B5 R5 B7 Policeman", THIRD))))
    assert state.view(0).table.dealer == 1


def test_the_buyer_takes_the_book_and_gets_his_own_bets_back():
    state = backed(meeting(deals=1), BOTH, "show R5 B7; price 9; back 5 to win")
    play(state, "auction; pass; bid 7; pass; sell")
    assert {bet.seat for bet in at(state, BOOK)} == {0}
    assert run(state).results() == [41, -1 - 7 - 38, -1, 6]
