import pytest

import brelan
from brelan.bots.patience_help import can_be_won, winnable_deal
from brelan.games.patience.betrothal import REMOVED, ROW
from brelan.kernel import SCORE, STOCK, BadOption
from brelan.kernel.cards import standard
from tests.games.patience.layouts import numbered


def betrothal(row, stock):
    """Only these cards are left. The stock is given from its top, and the king lies under it."""
    state = numbered("betrothal")
    pack, left = state.game.pack, f"{row} {stock} KH"
    gone = pack.text(standard().translate(None, pack.parse(left)))
    order = [card for card in f"{gone} {row} {stock}".split() if card != "QH"]
    state = brelan.load("betrothal").new_state(seed=0, deck=" ".join(order))
    for _ in range(len(order) - len(stock.split())):
        state.apply("deal")
    # The deals stay in the history, so that the player knows where the king is.
    t = state._table
    t.move(pack.parse(gone), ROW, REMOVED)
    t[SCORE[0]] = len(t[REMOVED])
    state._run((state._ask,))
    return state


@pytest.mark.parametrize("name", ["beleaguered-castle", "betrothal", "bisley"])
def test_a_winnable_deal_comes_out(name):
    game = brelan.load(name)
    for seed in range(6):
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
        ("betrothal", {"move_limit": 40}, "within 40 moves"),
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
    twin._table[STOCK] = stock[:1] + stock[:0:-1]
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
