import statistics

import pytest

from brelan.bots.trials import Trials


def trials(*deals):
    found = Trials("ab")
    for weight, *outcomes in deals:
        found.add("ab"[: len(outcomes)], outcomes, weight)
    return found


def test_equal_weights_give_the_usual_mean_and_error():
    found = trials((1, 3, 1), (1, 5, 4), (1, 10, 4))
    assert found.mean("a") == pytest.approx((6, statistics.stdev([3, 5, 10]) / 3**0.5))
    assert found.lead("a", "b") == pytest.approx((3, statistics.stdev([2, 1, 6]) / 3**0.5))
    assert found.deals("a") == 3


def test_a_likely_deal_outweighs_two_unlikely_ones():
    found = trials((0.1, 1, 0), (0.1, 1, 0), (0.8, 0, 1))
    assert found.leader() == "b"
    assert found.mean("b")[0] == pytest.approx(0.8)
    assert found.deals("b") == pytest.approx(1 / 0.66)


def test_a_move_that_was_given_up_is_compared_only_in_the_deals_that_it_met():
    found = trials((1, 0, 1), (1, 0, 3), (1, -9))
    assert found.leader() == "a"
    assert found.lead("b", "a")[0] == 2


def test_a_sure_lead_may_still_be_a_trifle_beside_the_luck_of_the_deal():
    found = trials(*((1, luck + 1, luck) for luck in (-100, 0, 100)))
    assert found.beats("a", "b", 3)
    assert found.beats("a", "b", 3, spreads=0.009)
    assert not found.beats("a", "b", 3, spreads=0.011)
