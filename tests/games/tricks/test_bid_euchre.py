import pytest

import brelan
from brelan.kernel import HAND, SCORE
from brelan.mechanics.dealing import MUCK
from brelan.mechanics.takers import TAKERS
from brelan.mechanics.widow import WIDOW
from tests.games.tricks.hands import deal, finish_deal, lay, playable, sampled, skip_to
from tests.support import at, legal, play, position, sees, start

VERBS = {"bid", "pass", "discard", "play", "name"}
HANDS = (
    "JD 7S 8S 9S TS JS QS KS AS 7C",
    "AD 7H 9C 8C TC JC QC KC AC KD",
    "JK AH KH QH JH TH 9H 8H QD TD",
)


def contract(calls, **options):
    state = play(deal("bid-euchre", *HANDS, then="7D 8D 9D", **options), calls)
    return play(state, "discard 7D 8D 9D") if legal(state, "discard") else state


def scored(calls, takers, scores=(), players=3, **options):
    """The state after these calls, had the tricks gone to these seats."""
    state = play(start("bid-euchre", players, **options), calls)
    places = {SCORE[side]: score for side, score in enumerate(scores)}
    return skip_to(state, state.game.score, places | {TAKERS: tuple(map(int, takers))})


def test_the_packs():
    assert len(brelan.load("500").pack) == 33
    pack = brelan.load("Five Hundred", 4).pack
    assert (len(pack), pack.text(pack.cards).count("4"), "4H" in pack.text(pack.cards)) == (
        43,
        2,
        True,
    )


def test_the_left_bower_is_a_trump_and_the_joker_the_best():
    state = lay(contract("bid 6 hearts; pass; pass"), "JD")
    assert playable(state) == {"7H"}
    assert at(lay(state.copy(), "7H AH"), TAKERS) == (0,)
    assert at(lay(state, "7H JK"), TAKERS) == (2,)


def test_only_the_left_bower_may_follow_a_trump_lead():
    state = position(contract("pass; pass; bid 6 hearts"), {HAND[0]: "JD AD 9C"})
    assert playable(lay(state, "AH")) == {"JD"}


def test_each_bid_must_be_worth_more():
    state = play(start("bid-euchre"), "bid 9 NT")
    assert legal(state, "bid") == {
        f"bid 10 {s}" for s in ["spades", "clubs", "diamonds", "hearts", "NT"]
    }
    with pytest.raises(brelan.IllegalMove, match="more than 9NT"):
        state.apply("bid 9 hearts")
    assert "bid nullo" in legal(play(start("bid-euchre", nullo=True), "bid 8 spades"))
    assert "bid nullo" not in legal(play(start("bid-euchre", nullo=True), "bid 8 clubs"))


@pytest.mark.parametrize(
    ("bid", "takers", "scores"),
    [
        ("8 diamonds", "0000000112", [-280, 20, 10]),
        ("6 spades", "0" * 10, [250, 0, 0]),
        ("8 hearts", "0" * 10, [300, 0, 0]),
        ("7 clubs", "0000000002", [160, 0, 10]),
        ("6 NT", "0000001111", [120, 40, 0]),
        ("nullo", "1111122222", [250, 0, 0]),
        ("nullo", "0011122222", [-250, 20, 20]),
    ],
)
def test_scoring(bid, takers, scores):
    assert scored(f"bid {bid}; pass; pass", takers, nullo=True).results() == scores


def test_partners_pool_their_tricks():
    state = scored("pass; bid 7 spades; pass; pass", "1133313002", players=4)
    assert state.results() == [30, 140, 30, 140]


def test_when_all_pass():
    state = contract("pass; pass; pass")
    assert (state.turn, at(state, WIDOW)) == (0, "7D 8D 9D")
    assert sum(finish_deal(state).results()) == 100
    state = contract("pass; pass; pass", all_pass="redeal")
    assert (state.turn, "pass" in legal(state)) == (1, True)


def test_an_open_auction_goes_round_and_a_pass_is_final():
    calls = "bid 6 spades; pass; bid 6 hearts"
    assert legal(play(start("bid-euchre"), calls), "discard")
    state = play(start("bid-euchre", auction="open"), f"{calls}; bid 7 spades")
    assert state.turn == 2
    assert (play(state, "pass").turn, len(state.view(0).hand)) == (0, 13)


def test_the_joker_at_no_trump():
    state = contract("bid 6 NT; pass; pass")
    assert playable(lay(state.copy(), "JD KD")) == {"QD", "TD"}
    assert len(playable(lay(state, "AS AC"))) == 10
    assert at(lay(state, "JK"), TAKERS) == (2,)


def test_the_joker_led_names_a_suit_for_one_trick():
    state = play(lay(contract("pass; pass; bid 6 NT"), "JK"), "name diamonds")
    assert playable(state) == {"JD"}
    assert playable(lay(state, "JD")) == {"AD", "KD"}
    lay(state, "AD, 8H 7S 7H, 9H 8S KD")
    assert at(state, TAKERS) == (2, 2, 2)


def test_a_nullo_bidders_partner_sits_out():
    state, turns = (
        play(start("bid-euchre", 4, nullo=True, deals=1), "bid nullo; pass; pass; pass"),
        [],
    )
    while not state.is_over:
        turns.append(state.turn)
        state.apply(state.legal_moves()[0])
    assert [turns.count(seat) for seat in range(4)] == [13, 10, 0, 10]


@pytest.mark.parametrize(
    ("scores", "takers", "winner"),
    [
        ((460, 490, 0), "1111000000", 0),
        ((0, 480, 490), "1211110000", 2),
        ((0, 490, 490), "1222220000", 1),
        ((-460, 100, 200), "1111122222", 2),
    ],
)
def test_who_wins(scores, takers, winner):
    state = scored("bid 6 spades; pass; pass", takers, scores)
    assert (state.is_over, state.game.winners(state.table)) == (True, [winner])
    assert [result < state.results()[winner] for result in state.results()].count(True) == 2


def test_who_sees_what():
    state = deal("bid-euchre", *HANDS, then="7D 8D 9D")
    assert sees(state, 0, WIDOW) == "?? ?? ??"
    play(state, "bid 6 hearts; pass; pass; discard 7D 8D 7C")
    assert "9D" in state.view(0).hand
    assert sees(state, 1, MUCK) == "?? ?? ??"
    assert all(hand.isdisjoint({"7D", "8D", "7C"}) for hand in sampled(state, 0, 1))
    assert any("7D" in hand for hand in sampled(state, 1, 2))
