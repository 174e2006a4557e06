from brelan.games.poker.butcher_boy import DEAD, HELD
from brelan.kernel import STOCK
from tests.games.poker.tables import BETS, bet_down, log, openers, stacks, unequal
from tests.support import at, play, sees

VERBS = BETS
DECK = "7S KD 7H 2C 9D KS 7D 7C KH KC"


def test_the_first_four_of_a_kind_wins():
    state = unequal("butcher-boy", 3, DECK)
    assert (state.turn, at(state, HELD[2])) == (0, ""), "the third player bets without a card"
    assert openers(state) == [(0, 2), (1, 2), (0, 4)]
    assert [at(state, HELD[seat]) for seat in range(3)] == ["7C 7D 9D 7H 7S", "KD KS", "2C"]
    assert state.results() == [18, -9, -9]


def test_a_folded_players_ranks_are_dead():
    state = play(unequal("butcher-boy", 3, DECK), "bet 2; call; call; bet 2; call; fold")
    assert sees(state, None, DEAD) == "7C 7D 9D 7H 7S"
    assert openers(state) == [(1, 4)]
    assert state.results() == [-3, 12, -9]


def test_the_turn_passes_on_if_the_player_due_folds():
    state = play(unequal("butcher-boy", 3, DECK), "bet 2; call; fold")
    assert [at(state, HELD[seat]) for seat in range(2)] == ["2C 7H 7S", "9D KD KS"]


def test_an_all_in_winner_leaves_the_side_pot_to_be_dealt_for():
    state = unequal("butcher-boy", 3, DECK, stacks=[3, 50, 50])
    assert openers(state) == [(0, 2), (1, 2), (1, 4)]
    assert stacks(state) == [9, 41 + 12, 41]
    assert "without betting" in log(state)
    assert "main pot of 9" in log(state)
    assert "side pot of 12" in log(state)


def test_a_shorter_all_in_is_out_when_a_longer_one_wins():
    state = bet_down(
        unequal("butcher-boy", 4, "7S KD 7H 2C 9D KS 7D 7C KH KC 2D 2H 2S", [5, 3, 50, 50])
    )
    assert stacks(state) == [4 * 3 + 3 * 2, 0, 41 + 8, 41]


def test_only_the_stock_is_hidden():
    state = unequal("butcher-boy", 3, DECK)
    assert sees(state, None, HELD[0]) == "7H 7S"
    assert set(sees(state, 0, STOCK).split()) == {"??"}
