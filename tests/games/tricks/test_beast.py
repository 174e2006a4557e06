import pytest

import brelan
from brelan.games.tricks.beast import BEASTS, QUEUE, RESERVE
from brelan.kernel import CHIPS, HAND, POT
from brelan.mechanics.dealing import TURN_UP
from brelan.mechanics.takers import TAKERS
from tests.games.tricks.hands import deal, lay, playable, sampled, skip_to
from tests.support import at, legal, play, position, sees, start

VERBS = {"play", "pass"}
HANDS = "AS 8C 9C TC AC", "KS 8S 9H JC QC", "TH 9D TD AD JD", "QH 8H KD QD KC"


def settled(state, takers):
    """Eldest declares, and the tricks go to these seats, A being eldest."""
    eldest = state.turn
    state.apply("play")
    seats = tuple((eldest + "ABCD".index(letter)) % 4 for letter in takers)
    return skip_to(state, state.game.settle, {TAKERS: seats})


@pytest.mark.parametrize(("players", "cards"), [(3, 28), (4, 28), (5, 32), (6, 32), (7, 36)])
def test_the_pack(players, cards):
    assert len(brelan.load("La Bête", players).pack) == cards


def test_the_trick_must_be_won_if_it_can_be():
    state = play(deal("beast", *HANDS, then="JH"), "pass; play")
    assert playable(lay(state, "AS")) == {"KS"}
    assert playable(lay(state, "KS TH")) == {"QH"}


@pytest.mark.parametrize(
    ("takers", "results", "reserve", "queue"),
    [
        ("ABABC", [10, 0, 0, 0], 15, ()),
        ("BABAC", [-10, 0, 0, 0], 20, (10,)),
        ("AABBB", [-10, 0, 0, 0], 20, (10,)),
        ("BBAAA", [10, 0, 0, 0], 15, ()),
        ("BCDAA", [10, 0, 0, 0], 15, ()),
        ("BBBCC", [-13, 1, 1, 1], 20, (10,)),
    ],
)
def test_the_first_deal(takers, results, reserve, queue):
    state = start("beast", 4)
    assert (at(state, POT), at(state, RESERVE), state.results()) == (5, 20, [-6, -6, -6, -7])
    state = settled(state, takers)
    antes = [8, 7, 7, 8]  # For two deals, seat 3 dealing and then seat 0.
    assert [sum(pair) for pair in zip(state.results(), antes, strict=True)] == results
    assert (at(state, RESERVE), at(state, QUEUE)) == (reserve, queue)


def test_a_vole_after_a_loss_collects_28():
    state = settled(start("beast", 4), "BABAC")
    assert (at(state, POT), state.game.stake(state.table)) == (10, 25)
    before = at(state, CHIPS[1])
    assert at(settled(state, "AAAAA"), CHIPS[1]) - before == 28 - 2  # He deals next.


def test_only_the_oldest_beast_is_at_stake_unless_there_is_a_vole():
    def twice_lost():
        return settled(settled(start("beast", 4), "BBBAA"), "BBBAA")

    assert at(twice_lost(), QUEUE) == (10, 25)
    assert at(settled(twice_lost(), "AAABB"), QUEUE) == (25,)
    assert at(settled(twice_lost(), "AAAAA"), BEASTS) == 0


def test_a_passed_deal_leaves_the_chips_and_the_end_shares_them():
    passes = "pass; pass; pass; pass"
    state = play(start("beast", 4, deals=2), passes)
    assert (at(state, POT), at(state, RESERVE), state.turn) == (10, 20, 1)
    assert play(state, passes).results() == [-1, 1, 1, -1]


def test_a_player_who_cannot_pay_sits_out():
    state = play(position(start("beast", 4), {CHIPS[2]: 0}), "pass; pass; pass; pass")
    assert (at(state, HAND[2]), legal(state)) == ("", {"play", "pass"})
    assert play(position(start("beast", 3), {CHIPS[2]: 0}), "pass; pass; pass").is_over
    with pytest.raises(brelan.BrelanError, match="first deal costs up to 7"):
        brelan.load("beast", chips=6)


def test_a_dealer_with_one_chip_does_not_ante_into_debt():
    state = play(position(start("beast", 4), {CHIPS[0]: 1}), "pass; pass; pass; pass")
    assert (state.turn, at(state, CHIPS[0]), at(state, POT)) == (1, 0, 5 + 4)


def test_who_sees_what():
    state = lay(play(deal("beast", *HANDS, then="JH"), "play"), "AS KS TH")
    assert (sees(state, None, TURN_UP), sees(state, 0, HAND[1])) == ("JH", "?? ?? ?? ??")
    assert not any(card[1] == "S" for hand in sampled(state, 0, 2) for card in hand)
