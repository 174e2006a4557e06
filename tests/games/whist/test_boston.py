import itertools

import pytest

import brelan
from brelan.games.whist.boston import TURNED
from brelan.kernel import HAND, POT
from brelan.kernel.cards import DIAMONDS, HEARTS, card
from brelan.mechanics.dealing import MUCK
from brelan.mechanics.tricks import TRUMPS
from tests.games.whist.deals import MIXED, ONE_SUIT_EACH, Deal, chips, contrive, samples, scene
from tests.support import at, legal, play, play_out, sees, start

VERBS = {"pass", "bid", "name", "discard", "play"}
GAME = "boston"
SEED = next(n for n in itertools.count() if at(start(GAME, seed=n), TURNED) == card("9H"))


def table(deck=MIXED, **options):
    return start(GAME, deck=deck, seed=SEED, **options)


def result(moves, taken, **options):
    """Each seat's winnings from the first deal, its ante apart, and the pool then."""
    taken = {(seat,): tricks for seat, tricks in enumerate(taken)}
    state = contrive(GAME, Deal(moves, taken, trumps="S"), seed=SEED, **options)
    winnings, pool = chips(state)
    return [each + 10 * options.get("pool", True) for each in winnings], pool


def test_the_order_of_the_bids():
    ladder = [move[4:] for move in table().legal_moves()[1:]]
    assert ladder[3:7] == ["6 plain", "6 colour", "6 preference", "7 plain"]
    assert ", ".join(dict.fromkeys(b.split()[0] if b[0].isdigit() else b for b in ladder)) == (
        "5, 6, 7, little misere, 8, 9, grand misere, 10, 11, little spread, 12, grand spread, 13"
    )
    assert play(table(), "bid 6 colour").legal_moves()[1] == "bid 6 preference"


def test_the_turned_card_decides_the_classes():
    assert at(play(table(), "bid 6 preference; pass; pass; pass"), TRUMPS) == HEARTS
    assert at(play(table(), "bid 6 colour; pass; pass; pass"), TRUMPS) == DIAMONDS
    state = play(table(), "bid 6 plain; pass; pass; pass")
    assert legal(state) == {"name clubs", "name spades"}
    with pytest.raises(brelan.IllegalMove, match="plain bid"):
        state.apply("name hearts")


def test_a_player_who_has_passed_may_bid_only_miseres():
    state = play(table(), "pass; bid 8 plain; pass; pass")
    assert legal(state) == {"pass", "bid grand misere", "bid little spread", "bid grand spread"}
    with pytest.raises(brelan.IllegalMove, match="You have passed"):
        state.apply("bid 9 plain")
    assert "bid 10 plain" in legal(play(state, "bid grand misere"))


def test_eldest_leads_whoever_bid():
    state = play(table(), "pass; pass; bid 5 colour; pass; pass; pass")
    assert (state.turn, len(legal(state, "play"))) == (0, 13)


@pytest.mark.parametrize(
    ("bid", "tricks", "bidder", "others", "pool"),
    [
        (7, 9, 100, -20, 0),
        (9, 7, -175, 45, 80),
        (6, 6, 45, -15, 40),
        (5, 2, -130, 30, 80),
        (11, 10, -250, 70, 80),
        (13, 3, -1120, 360, 80),
    ],
)
def test_number_bids(bid, tricks, bidder, others, pool):
    moves = f"bid {bid} plain; pass; pass; pass; name spades"
    assert result(moves, [tricks]) == ([bidder, others, others, others], pool)


@pytest.mark.parametrize(
    ("bid", "price"),
    [("little misere", 20), ("grand misere", 40), ("little spread", 80), ("grand spread", 160)],
)
def test_miseres_are_won_and_lost_alike(bid, price):
    moves = f"bid {bid}; pass; pass; pass"
    assert result(moves, [0]) == ([3 * price + 40, -price, -price, -price], 0)
    assert result(moves, [1]) == ([-3 * price - 40, price, price, price], 80)


def test_a_misere_stops_at_the_bidders_first_trick():
    state = play(table(), "bid grand misere; pass; pass; pass; play AS; play 2S; play 5S; play 8S")
    assert scene(state).deal == 2


def test_who_sees_a_little_spread():
    state = play(table(), "pass; bid little spread; pass; pass; pass; discard AS; discard AH")
    assert set(sees(state, 0, HAND[1]).split()) == {"??"}
    play(state, "discard AD; discard AC")
    assert all(sees(state, seat, HAND[1]) == at(state, HAND[1]) for seat in (0, 2, None))
    assert sees(state, 0, MUCK) == "?? ?? ?? ??"
    discards = samples(state, 0, MUCK)
    assert all("AS" in cards for cards in discards)
    assert any("AH" not in cards for cards in discards)
    assert play(state, "play KS").turn == 1


@pytest.mark.parametrize(
    ("taken", "winnings"),
    [
        ((6, 4, 2, 1), [-110, 20, 40, 50]),
        ((5, 5, 2, 1), [-35, -35, 30, 40]),
        ((4, 4, 4, 1), [-10, -10, -10, 30]),
    ],
)
def test_misere_partout(taken, winnings):
    assert result("pass; pass; pass; pass", taken) == (winnings, 40)


def test_twelve_deals_thrown_in_give_the_pool_back():
    state = play(table(all_pass="redeal"), ";".join(["pass"] * 48))
    assert (state.is_over, state.results()) == (True, [0] * 4)


def test_the_pool_doubles_only_as_far_as_250():
    lost = Deal("bid 13 preference", {})
    pools = [at(contrive(GAME, *[lost] * n), POT) for n in range(1, 5)]
    assert pools == [80, 160, 250, 250]


def test_without_a_pool():
    moves = "bid 9 plain; pass; pass; pass; name spades"
    assert result(moves, [7], pool=False) == ([-135, 45, 45, 45], 0)


def test_a_grand_slam():
    state = play(table(ONE_SUIT_EACH, deals=1), "bid 13 plain; pass; pass; pass; name spades")
    assert play_out(state).results() == [3 * 170 + 30, -180, -180, -180]
