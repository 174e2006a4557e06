"""Chips left on the table are not a loss."""

from collections import Counter

import pytest

import brelan
from brelan.scene import wire_events as wire
from tests.support import dealt, play, play_out, start

FOR_CHIPS = [entry.id for entry in brelan.games() if brelan.load(entry.id).counts == "chips"]
TIE, PUNTERS_WIN = dealt("3S 2H", "KD 4C", then="AS"), dealt("8D JC", "7D JD")


def ends(state):
    return [event for event in state.record().events if isinstance(event, wire.End)]


def test_a_tie_at_chemin_de_fer_costs_nothing_and_the_next_win_is_one_stake():
    state = play(start("chemin-de-fer", 2, f"{TIE} {PUNTERS_WIN}"), "bank 20; banco; stand; draw")
    tie, win = ends(state)
    assert (tie.account, tie.left, tie.totals) == ((), ((0, 20), (1, 20)), (80, 80))
    assert sorted((side, amount) for side, _, amount in win.account) == [(0, 20), (1, -20)]
    assert (win.left, win.totals) == ((), (120, 80))


def test_the_antes_of_a_deal_passed_out_are_charged_when_the_pot_is_won():
    state = play(start("straight-poker", 2, ante=3), "check; check")
    (passed,) = ends(state)
    assert (passed.account, passed.left) == ((), ((0, 3), (1, 3)))
    winner = state.turn
    state.apply(state.legal_moves()[-1])
    won = ends(play(state, "fold"))[-1]
    assert [n for side, _, n in won.account if side != winner] == [-6]


def test_a_penalty_is_lost_though_it_stays_in_the_pot():
    state = play(start("bourre", 2, "AS 2D KS 3D QS 4D JS 5D TS 6D 7H"), "stay; stay; stand; stand")
    while not ends(state):
        state.apply(state.legal_moves()[0])
    (end,) = ends(state)
    assert ([n for side, _, n in end.account if side == 1], end.left) == ([-1, -2], ())


@pytest.mark.parametrize("name", FOR_CHIPS)
def test_the_accounts_add_up_to_each_stack_and_what_it_left_on_the_table(name):
    game = brelan.load(name, deals=8)
    for seed in range(3):
        won = Counter()
        for end in ends(play_out(game.new_state(seed=seed), seed=seed)):
            for side, _, amount in end.account:
                won[side] += amount
            worth = [total + dict(end.left).get(seat, 0) for seat, total in enumerate(end.totals)]
            assert worth == [game.stack + won[seat] for seat in range(game.players)]
        assert end.left == ()
