import pytest

from brelan.games.whist.build_up import ADDED, DUMMY
from brelan.games.whist.parts.contract import CONTRACT, Contract
from brelan.games.whist.parts.rubber import GAMES
from brelan.kernel import HAND, STOCK
from brelan.kernel.cards import HEARTS
from tests.games.whist.deals import Deal, calls, contrive, deck, hand, samples, scene, sheet
from tests.support import at, dealt, legal, play, sees, start

VERBS = {"pass", "bid", "double", "redouble", "put", "play"}
GAME = "build-up"
# Seat 0 is South and seat 1 West, who deals first on a stacked deck.
DECK = deck(
    "AKQ74.A93.K85.62",
    "T98.KQJT.AQJ.AKQ",
    then=dealt(hand("65.876.T9.JT"), hand("32.542.76.98"), then="JS 4D 3D 2D 7C 5C 4C 3C"),
)
FIRST, SECOND = "put 6C 2C; put 3D 2D", "put 7C 5C; put 4C 3C"
THROWN_IN = Deal(calls("pass pass ? ? ? ? pass pass ? ? ? ?"), {})


def sizes(state):
    dummy = at(state, DUMMY[0]).split() + at(state, ADDED[0]).split()
    return len(at(state, HAND[0]).split()), len(dummy), len(at(state, STOCK).split())


def test_the_dummy_is_built_two_cards_at_a_time():
    state = start(GAME, deck=DECK)
    assert sizes(state) == (13, 9, 8)
    assert sizes(play(state, "pass; pass")) == (15, 9, 4)
    assert sizes(play(state, FIRST)) == (13, 11, 4)
    assert set(state.view(0).hand) - {"6C", "2C"} == set(hand("AKQJ74.A93.K854.").split())
    assert sizes(play(state, "bid 1H; pass")) == (15, 11, 0)
    assert sizes(play(state, SECOND)) == (13, 13, 0)


def test_south_makes_four_spades_doubled():
    auctions = calls("1S 2H 2S pass ? ? ? ? pass 3H 4S double pass ? ? ? ?")
    deal = Deal(auctions, {(0,): 10}, {0: "AS KS QS JS", 1: "TS"}, "S")
    state = contrive(GAME, THROWN_IN, deal)
    assert (sheet(state, 0), at(state, GAMES)) == ((240, 150), (0,))


def test_west_goes_down_in_the_bid_of_the_first_auction():
    auctions = calls("pass 1NT pass ? ? ? ? pass pass ? ? ? ?")
    state = contrive(GAME, THROWN_IN, Deal(auctions, {(1,): 6}, {0: "AS", 1: "AH"}))
    assert (sheet(state, 0), sheet(state, 1)) == ((0, 50), (0, 0))


def test_a_double_carries_over_and_a_player_may_overbid_himself():
    state = play(start(GAME, deck=DECK), f"bid 1H; double; pass; {FIRST}")
    assert at(state, CONTRACT) == Contract(1, HEARTS, declarer=1, doubled=1)
    assert state.turn == 1
    assert {"redouble", "bid 2H"} <= legal(state)
    assert "bid 1D" not in legal(state)


def test_the_four_hands_play_clockwise_from_declarers_left():
    state = play(start(GAME, deck=DECK), f"bid 1H; pass; {FIRST}; pass; pass; {SECOND}")
    order = []
    for card in ("5S", "2S", "AS", "8S"):
        order.append((state.turn, state.view(state.turn).offers[0].source))
        play(state, f"play {card}")
    assert order == [(0, DUMMY[0]), (1, DUMMY[1]), (0, HAND[0]), (1, HAND[1])]
    state = play(start(GAME, deck=DECK), f"pass; bid 1S; pass; {FIRST}; pass; pass; {SECOND}")
    assert state.view(1).offers[0].source is HAND[1]


def test_the_table_says_which_hand_played_each_card():
    state = play(start(GAME, deck=DECK), f"bid 1H; pass; {FIRST}; pass; pass; {SECOND}")
    trick = scene(play(state, "play 5S; play 2S; play AS")).widgets[0]
    assert (trick.head, trick.rows) == (
        ("South", "West", "North", "East"),
        (("A♠", "·", "5♠", "2♠"),),
    )


def test_a_final_auction():
    state = start(GAME, deck=DECK, final_auction=True)
    play(state, f"pass; pass; {FIRST}; pass; pass; {SECOND}; bid 2H; pass")
    assert dict(scene(state).facts)["Contract"] == "2♥ by @1"


def test_no_bid_throws_the_deal_in():
    state = play(start(GAME, deck=DECK), f"pass; pass; {FIRST}; pass; pass; {SECOND}")
    assert (scene(state).deal, state.turn, state.results()) == (2, 0, [0, 0])


@pytest.mark.parametrize(
    ("dummies", "owner", "other"), [("hidden", 2, 0), ("own", 11, 0), ("open", 11, 11)]
)
def test_who_sees_a_dummy(dummies, owner, other):
    def seen(seat):
        cards = f"{sees(state, seat, DUMMY[0])} {sees(state, seat, ADDED[0])}".split()
        return set(cards) - {"??"}

    state = play(start(GAME, deck=DECK, dummies=dummies), "bid 1H; pass; put 6C 2C")
    assert not seen(1) & {"6C", "2C"}  # The two choose independently.
    play(state, "put 3D 2D")
    assert [len(seen(seat)) for seat in (0, 1, None)] == [owner, other, other]
    assert {"6C", "2C"} <= seen(0)
    play(state, f"pass; pass; {SECOND}")
    assert [len(seen(seat)) for seat in (0, 1, None)] == [13] * 3
    assert set(sees(state, 1, HAND[0]).split()) == {"??"}
    assert all(cards == set(at(state, HAND[0]).split()) for cards in samples(state, 1, HAND[0]))


def test_samples_vary_a_players_own_hidden_dummy():
    state = play(start(GAME, deck=DECK), f"pass; pass; {FIRST}")
    assert len({frozenset(cards) for cards in samples(state, 0, DUMMY[0])}) == 20


def test_duplicate_takes_its_vulnerability_from_the_boards():
    state = contrive(GAME, THROWN_IN, scoring="duplicate", boards=2)
    assert ["Vulnerable" in seat.notes for seat in scene(state).seats] == [True, False]
    assert contrive(GAME, THROWN_IN, THROWN_IN, scoring="duplicate", boards=2).is_over
