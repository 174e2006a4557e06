import pickle
import random

import pytest

import brelan
from brelan.kernel import HAND, Var
from brelan.kernel.places import Sealed
from tests.games.checks import keeps_secrets
from tests.kernel import toys
from tests.support import at, play, start


@pytest.mark.parametrize(
    "leaky", [toys.LeaksInWords, toys.LeaksInAVariable, toys.LeaksInWhoIsAsked, toys.LeaksInAStep]
)
def test_the_suite_catches_a_leak(leaky):
    rng = random.Random(0)
    assert sum(keeps_secrets(toys.Sealed(), rng) for _ in range(30))
    with pytest.raises(AssertionError):
        sum(keeps_secrets(leaky(), rng) for _ in range(30))


def test_sealed_choices_are_hidden_until_all_are_in():
    high, low = (play(toys.Sealed().new_state(1, ""), way) for way in ("high", "low"))
    assert high.view(1).to_json() == low.view(1).to_json()
    assert high.view(1).table[toys.DECLARED[0]] is Sealed
    assert high.view(0).table[toys.DECLARED[0]] == "high"
    assert play(high, "low; both").view(1).table[toys.DECLARED[0]] == "high"


def test_a_sample_draws_others_sealed_choices_afresh():
    state = play(toys.Sealed().new_state(1, ""), "high; low")
    samples = [state.view(1).sample(seed) for seed in range(30)]
    assert {at(sample, toys.DECLARED[0]) for sample in samples} == {"high", "low", "both"}
    assert {at(sample, toys.DECLARED[1]) for sample in samples} == {"low"}


def test_a_hidden_variable_must_say_what_it_might_be():
    with pytest.raises(TypeError, match="among"):
        Var("secret", 0)


def test_a_view_holds_no_trace_of_hidden_cards_or_the_seed():
    decks = ("AS 2C KS 3C QS 4C JS 5C TS 6C 7H", "AS 9D KS 8D QS 7D JS 6D TS 5D 7H")
    views = [start("bourre", 2, deck, seed).view(0) for seed, deck in enumerate(decks)]
    assert pickle.dumps(views[0]) == pickle.dumps(views[1])


def test_a_view_does_not_change_as_play_goes_on():
    state = start("black-lady")
    view = state.view(0)
    before = view.to_json()
    for _ in range(20):
        state.apply(state.legal_moves()[0])
        state.view(0)
    assert view.to_json() == before


def test_copies_that_part_keep_their_own_events():
    one = start("black-lady")
    one.view(0)
    other = one.copy()
    for state, pick in ((one, 0), (other, -1)):
        state.apply(state.legal_moves()[pick])
    for state in (one, other):
        assert state.view(0).to_json() == state.record().restore().view(0).to_json()


def test_a_spectator_sees_no_hand():
    view = start("black-lady").view(None)
    assert (view.hand, view.legal_moves(), len(view.out_of_sight())) == ((), (), 52)


def test_a_sample_has_no_record_to_verify():
    state = start("black-lady")
    sample = state.view(0).sample(1)
    assert at(sample, HAND[0]) == at(state, HAND[0])
    with pytest.raises(brelan.BrelanError, match="no seed"):
        sample.record().restore()
