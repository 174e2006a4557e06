import hashlib
import random
from collections import Counter

import brelan
from brelan.kernel import HAND
from brelan.kernel.cards import parse, standard
from brelan.kernel.chance import Chance
from tests.support import at, play_out


def test_the_shuffle_is_as_documented():
    cards = standard(copies=2)
    stream = hashlib.shake_256(b"brelan/1/-7/3").digest(8 * len(cards))
    keys = [int.from_bytes(stream[8 * n + 1 : 8 * n + 7], "little") for n in range(len(cards))]
    expected = bytes(card for _, card in sorted(zip(keys, cards, strict=True)))
    assert Chance(-7, drawn=3).shuffle(cards)[0] == expected


def test_every_order_is_about_equally_likely():
    counts = Counter(Chance(seed).shuffle(parse("AS KS QS JS"))[0] for seed in range(12_000))
    chi_squared = sum((n - 500) ** 2 / 500 for n in counts.values())
    assert len(counts) == 24
    assert chi_squared < 49.7  # The 99.9th percentile, with 23 degrees of freedom.


def test_a_stacked_deck_comes_off_first_and_the_seed_supplies_the_rest():
    game = brelan.load("bourre", 2)
    states = [game.new_state(seed, "as, 10d  K♠") for seed in (1, 1, 2)]
    hands = [set(at(state, HAND[0]).split()) for state in states]
    assert hands[0] == hands[1] != hands[2] > {"AS", "KS"}
    assert ("TD" in states[0].view(1).hand, states[0].turn) == (True, 0)


def test_without_a_seed_deals_differ():
    game = brelan.load("black-lady")
    assert game.new_state().view(0).hand != game.new_state().view(0).hand


def test_nothing_uses_the_global_generator():
    before = random.getstate()
    state = brelan.load("bourre").new_state()
    state.view(0).sample()
    brelan.bot("random", state.game).choose(state.view(state.turn))
    play_out(state, "steady")
    assert random.getstate() == before
