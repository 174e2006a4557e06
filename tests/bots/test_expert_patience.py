import random

import pytest

import brelan
from brelan.bots import advise, second_opinion
from brelan.bots.expertise.patience import _lines
from brelan.bots.patience_help import can_be_won, winnable_deal
from brelan.games.patience.betrothal import REMOVED, ROW
from brelan.kernel import SCORE, STOCK, BadOption
from brelan.kernel.cards import standard
from tests.games.patience.layouts import numbered


def betrothal(row, stock):
    """Only these cards are left. The stock is given from its top, and the king lies under it."""
    game = brelan.load("betrothal")
    pack, left = game.pack, f"{row} {stock} KH"
    gone = pack.text(standard().translate(None, pack.parse(left)))
    order = [card for card in f"{gone} {row} {stock}".split() if card != "QH"]
    state = game.new_state(seed=0, deck=" ".join(order))
    for _ in range(len(order) - len(stock.split())):
        state.apply("deal")
    t = state._table
    t.move(pack.parse(gone), ROW, REMOVED)
    t[SCORE[0]] = len(t[REMOVED])
    state._run((state._ask,))
    return state


@pytest.mark.parametrize("name", ["beleaguered-castle", "betrothal", "bisley"])
def test_a_winnable_deal_comes_out(name):
    game = brelan.load(name)
    for seed in range(4):
        chosen = winnable_deal(game, seed)
        state = game.new_state(seed=chosen)
        for move in brelan.solve(game, seed=chosen)["moves"]:
            state.apply(move)
        assert state.results() == [game.goal]


def test_a_lost_deal_is_passed_over_for_the_same_one_every_time():
    game = brelan.load("beleaguered-castle")
    assert brelan.solve(game, seed=100_001)["verdict"] == "lost"
    assert winnable_deal(game, 100_001) == winnable_deal(game, 100_001) != 100_001


@pytest.mark.parametrize(
    ("name", "options", "why"),
    [
        ("boodle", {}, "not a patience"),
        ("bisley", {"deal": 5}, "deal number sets the cards"),
        ("bisley", {"move_limit": 40}, "within 40 moves"),
    ],
)
def test_no_winnable_deal_is_promised_where_none_can_be(name, options, why):
    with pytest.raises(BadOption, match=why):
        winnable_deal(brelan.load(name, **options), 1)


def test_an_open_patience_gets_a_proof_or_an_admission():
    outlooks = [
        can_be_won(numbered("beleaguered-castle", 2).view(0)),
        can_be_won(numbered("beleaguered-castle", 1).view(0)),
        can_be_won(numbered("beleaguered-castle", 2).view(0), effort=1),
    ]
    assert [(o.verdict, o.exact) for o in outlooks] == [
        ("won", True),
        ("lost", True),
        ("unknown", False),
    ]


@pytest.mark.parametrize("name", ["betrothal", "big-forty"])
def test_a_hidden_stock_gets_a_share_of_samples_that_ignores_its_order(name):
    state = numbered(name)
    twin = state.copy()
    stock = twin._table[STOCK]
    twin._table.values[STOCK] = stock[:1] + stock[:0:-1]
    outlook = can_be_won(state.view(0), effort=20_000)
    assert outlook == can_be_won(twin.view(0), effort=20_000)
    assert (outlook.verdict, outlook.exact) == ("unknown", False)
    assert "share of samples" in outlook.sentence


@pytest.mark.parametrize(
    ("row", "stock", "verdict", "wins"),
    [
        ("QH", "2C 3D", "won", 2),  # Two cards go together from between the hearts.
        ("QH 2C", "3D 4S", "lost", 0),
        ("QH 2C", "3D 4C", "unknown", 1),  # Only 2♣ 3♦ 4♣ lets a card go.
    ],
)
def test_the_last_few_cards_are_tried_in_every_order(row, stock, verdict, wins):
    outlook = can_be_won(betrothal(row, stock).view(0))
    assert (outlook.verdict, outlook.orders, outlook.wins) == (verdict, 2, wins)


def follow(state, effort=brelan.bots.EFFORT):
    """Play on as expert says, and return the layouts met."""
    layouts = []
    while not state.is_over:
        layouts.append(_lines.layout(state._table))
        state.apply(advise(state.view(0), 0, effort=effort).move)
    return layouts


def test_one_search_wins_a_deal_and_no_layout_comes_twice():
    _lines._solve.cache_clear()
    state = numbered("beleaguered-castle", 2)
    layouts = follow(state)
    assert state.results() == [52]
    assert len(set(layouts)) == len(layouts)
    assert _lines._solve.cache_info().misses == 1


@pytest.mark.parametrize("deal", [2, 3, 4, 5])
def test_after_a_players_own_moves_it_wins_whatever_can_still_be_won(deal):
    state, rng = numbered("bisley", deal), random.Random(deal)
    for _ in range(5):
        state.apply(rng.choice(state.legal_moves()[:-1]))
    winnable = can_be_won(state.view(0)).verdict == "won"
    _lines._solve.cache_clear()
    follow(state)
    assert (state.results() == [52]) == winnable
    assert _lines._solve.cache_info().misses < 15


def test_the_cache_never_changes_a_move():
    state, rng = numbered("beleaguered-castle", 2), random.Random(1)
    for turn in range(14):
        warm = advise(state.view(0), 0)
        _lines._solve.cache_clear()
        assert advise(state.view(0), 0) == warm
        state.apply(warm.move if turn % 5 else rng.choice(state.legal_moves()[:-1]))


def test_moves_are_taken_back_through_a_redeal():
    state, layouts = numbered("big-forty", redeals=2), []
    for move in ["turn"] * 63 + ["redeal"] + ["turn"] * 64 + ["redeal", "turn"]:
        layouts.append(_lines.layout(state._table))
        state.apply(move)
    back = [_lines.layout(t) for t in _lines._taken_back(state.view(0), state._table)]
    assert back == layouts[:63:-1]  # As far as the first redeal, before which cards were hidden.


def test_the_review_counts_resigning_a_won_game_as_a_loss():
    state = betrothal("QH 4S 9C 4D", "")
    state.apply("deal")
    view = state.view(0)
    advice = second_opinion(view, view.legal_moves()[-1], 0, 1000)
    assert [(each.move, each.value) for each in advice.moves] == [("remove 9C", 1), ("resign", 0)]
    assert advice.exact


def test_betrothal_is_dealt_out_before_anything_is_removed():
    state = betrothal("QH 4S 9C 4D", "")
    assert "remove 9C" in state.legal_moves()
    assert advise(state.view(0), 0).move == "deal"


def test_the_order_of_big_fortys_stock_does_not_change_the_move():
    state = numbered("big-forty")
    for _ in range(25):
        twin = state.copy()
        twin._table.values[STOCK] = twin._table[STOCK][::-1]
        advice = advise(state.view(0), 0, effort=8000)
        assert advice == advise(twin.view(0), 0, effort=8000)
        state.apply(advice.move)


def test_samples_that_were_not_settled_are_not_called_lost():
    sentence = can_be_won(numbered("big-forty").view(0), effort=100).sentence
    assert sentence.endswith("no win was found, but 8 proved too hard to settle.")
