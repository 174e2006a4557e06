"""Which positions of a patience are finished for the player."""

import pytest

from brelan.bots.patience.finishing import finishing_moves
from brelan.games.patience.betrothal import REMOVED, ROW
from brelan.games.patience.parts.columns import COLUMN, FOUNDATION
from tests.room import patience_decks as decks
from tests.support import play, position, start


def suit_up_to(last, suit):
    ranks = "A23456789TJQK"
    return " ".join(rank + suit for rank in ranks[: ranks.index(last) + 1])


def forty_with_spades(*columns):
    """One spade foundation is at the queen, the other at the jack, and the rest are full."""
    tops = {3: "Q", 7: "J"}
    places = {FOUNDATION[n]: suit_up_to(tops.get(n, "K"), "CDHS"[n % 4]) for n in range(8)}
    places |= {COLUMN[n]: cards for n, cards in enumerate(columns)}
    return position(start("big-forty"), places)


@pytest.mark.parametrize("columns", [("KS", "QS KS"), ("QS KS", "KS")])
def test_of_twins_the_one_that_frees_a_card_goes_up_first(columns):
    state = forty_with_spades(*columns)
    moves = finishing_moves(state.view(0))
    assert moves[0] == f"move KS in {columns.index('QS KS') + 1} to foundation"
    assert play(state, ";".join(moves)).game.winners(state.table) == [0]


def test_a_win_that_needs_another_kind_of_move_is_left_to_the_player():
    assert finishing_moves(forty_with_spades("QS KS KS").view(0)) == []


@pytest.mark.parametrize(("limit", "moves"), [(48, 48), (47, 0)])
def test_the_finish_must_fit_the_move_limit(limit, moves):
    state = start("bisley", deck=decks.BISLEY, move_limit=limit)
    assert len(finishing_moves(state.view(0))) == moves


@pytest.mark.parametrize(
    ("row", "finished"),
    [
        ("QH 2H 3H KH", True),
        # Taking 2C 3D, 4S 3S and then 3H wins. Taking 3H 4S from between the threes loses.
        ("QH 2C 3D 3H 4S 3S KH", False),
    ],
)
def test_betrothal_finishes_only_when_no_choice_loses(row, finished):
    state = start("betrothal")
    pack = state.game.pack
    rest = " ".join(card for card in pack.text(pack.cards).split() if card not in row.split())
    assert bool(finishing_moves(position(state, {ROW: row, REMOVED: rest}).view(0))) == finished
