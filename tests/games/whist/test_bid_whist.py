import pytest

import brelan
from brelan.games.whist.bid_whist import KITTY
from brelan.games.whist.parts.jokers import with_jokers
from brelan.kernel import HAND
from brelan.kernel.cards import SPADES, parse
from brelan.mechanics.dealing import MUCK
from brelan.mechanics.tricks import WON
from tests.games.whist.deals import MIXED, ONE_SUIT_EACH, Deal, contrive, hand, samples, scene
from tests.support import at, dealt, legal, play, play_out, sees, start

VERBS = {"pass", "bid", "name", "discard", "play"}
GAME = "bid-whist"
BIDDERS = (0, 2)
SIX = "2S 3S 2H 3H 2D 2C"
DECK = dealt(
    hand("KQJ.T98.76.543") + " BJ",
    hand("54.AKQ.T984.76") + " LJ",
    hand("876.654.AKQ.T98"),
    hand("AT9.J7.J53.AKQJ"),
    then=SIX,
)


def declared(bid, name, **options):
    return play(start(GAME, deck=DECK, **options), f"bid {bid}; pass; pass; pass; name {name}")


@pytest.mark.parametrize(
    ("trick", "winner"), [("KH 2H 5H AH", "AH"), ("KH 2H 5H QH", "2H"), ("AS LJ 2S KS", "LJ")]
)
def test_downtown_with_spades_trumps(trick, winner):
    assert with_jokers(SPADES, True).best(parse(trick)) == parse(winner)[0]


@pytest.mark.parametrize(("direction", "winner"), [("uptown", 2), ("downtown", 3)])
def test_the_card_after_a_joker_led_at_no_trump_sets_the_suit(direction, winner):
    state = play(declared("3 NT", direction), f"discard {SIX}; play BJ")
    assert len(legal(state)) == 12
    assert legal(play(state, "play 4D")) == {"play AD", "play KD", "play QD"}
    assert play(state, "play KD; play 3D").turn == winner
    assert at(state, WON[winner]) == "BJ 4D KD 3D"


def test_two_jokers_leave_the_suit_to_the_third_card():
    state = play(declared("3 NT", "uptown"), f"discard {SIX}; play BJ; play LJ")
    assert len(legal(state)) == 12
    assert play(state, "play 4H; play 7H").turn == 3


def test_a_joker_follows_trumps_and_no_other_suit():
    state = play(declared("3 uptown", "spades"), f"discard {SIX}; play KS")
    assert legal(state) == {"play LJ", "play 5S", "play 4S"}
    state = play(declared("3 NT", "uptown"), f"discard {SIX}; play KS")
    assert legal(state) == {"play 5S", "play 4S"}


def test_what_outbids():
    def fours(**options):
        return legal(play(start(GAME, deck=DECK, **options), "bid 4 uptown"), "bid 4")

    assert fours() == {"bid 4 NT"}
    assert fours(downtown_outranks=True) == {"bid 4 downtown", "bid 4 NT"}
    assert min(legal(start(GAME, deck=DECK))) == "bid 3 NT"
    assert min(legal(start(GAME, deck=DECK, min_bid=4))) == "bid 4 NT"


def test_the_dealer_must_bid_after_three_passes():
    with pytest.raises(brelan.IllegalMove, match="dealer must bid"):
        play(start(GAME, deck=DECK), "pass; pass; pass; pass")


@pytest.mark.parametrize(
    ("bid", "name", "show", "public"),
    [
        ("3 uptown", "spades", True, True),
        ("3 uptown", "spades", False, False),
        ("3 NT", "uptown", True, False),
    ],
)
def test_who_sees_the_kitty(bid, name, show, public):
    state = play(start(GAME, deck=DECK, show_kitty=show), f"bid {bid}; pass; pass; pass")
    assert sees(state, 0, KITTY) == "?? ?? ?? ?? ?? ??"
    play(state, f"name {name}")
    assert set(SIX.split()) <= set(state.view(0).hand)
    assert all(set(SIX.split()) <= cards for cards in samples(state, 1, HAND[0])) == public
    play(state, f"discard {SIX}")
    assert sees(state, 2, MUCK) == "?? ?? ?? ?? ?? ??"
    assert any(cards != set(SIX.split()) for cards in samples(state, 2, MUCK))


@pytest.mark.parametrize(
    ("bid", "name", "tricks", "score", "over"),
    [
        ("4 uptown", "spades", 10, 5, False),
        ("4 NT", "uptown", 8, -8, True),
        ("3 NT", "uptown", 8, 6, False),
        ("3 uptown", "spades", 7, -3, False),
        ("3 uptown", "spades", 12, 7, True),
    ],
)
def test_only_the_bidders_score(bid, name, tricks, score, over):
    deal = Deal(f"bid {bid}; pass; pass; pass; name {name}", {BIDDERS: tricks}, trumps="S")
    state = contrive(GAME, deal)
    assert (state.results(), state.is_over) == ([score, 0, score, 0], over)
    if over:
        assert scene(state).outcome.winners == ((0, 2) if score > 0 else (1, 3))
        assert not contrive(GAME, deal, target=9).is_over


def test_classic_bidding_goes_round_and_a_pass_is_final():
    state = play(start(GAME, deck=MIXED, style="classic"), "bid 1; pass; bid 2; pass; bid 3")
    assert (state.turn, legal(state)) == (2, {"pass", *(f"bid {n}" for n in range(4, 12))})
    assert play(state, "pass; name hearts").turn == 0
    assert len(legal(start(GAME, deck=MIXED, style="classic", honours=False), "bid")) == 7


def test_classic_lasts_eight_deals_counting_those_thrown_in():
    assert play(start(GAME, style="classic"), ";".join(["pass"] * 32)).is_over


@pytest.mark.parametrize(
    ("tricks", "holds", "honours", "scores"),
    [
        (8, {0: "AH KH JH", 1: "QH"}, True, [5, 0]),
        (6, {0: "AH KH QH JH"}, True, [-5, 1]),
        (8, {0: "AH KH QH JH"}, True, [6, 0]),
        (8, {0: "AH KH QH JH"}, False, [-5, 0]),
    ],
)
def test_classic_scoring(tricks, holds, honours, scores):
    deal = Deal("bid 5; pass; pass; pass; name hearts", {BIDDERS: tricks}, holds, "H", holds[0])
    state = contrive(GAME, deal, style="classic", honours=honours, deals=1)
    assert state.results()[:2] == scores


def test_the_most_that_classic_can_score():
    state = start(GAME, deck=ONE_SUIT_EACH, style="classic", deals=1)
    assert play_out(play(state, "bid 11; name spades")).results() == [11, 0, 11, 0]
