"""What a seat can work out, shown on a bare table."""

import math
import random
from collections import Counter
from functools import partial

import pytest

from brelan.kernel import EVERYONE, HAND, STOCK, Pack, Table, Zone
from brelan.kernel.cards import CLUBS, HEARTS, OF_SUIT, SPADES, card, parse, standard
from brelan.kernel.chance import Chance
from brelan.kernel.events import redact
from brelan.kernel.knowledge import Knowledge
from brelan.kernel.sampling import SampleBias, Sampler
from brelan.mechanics.dealing import MUCK
from tests.kernel.toys import Sealed

OPEN = Zone("open", "discard", "pile", seen=EVERYONE)


def table(cards, seed=0):
    game = Sealed()
    game.pack = Pack(cards)
    t = Table(game, Chance(seed))
    t.gather()
    return t


def deals(t, seat=0, number=200, leaning=None):
    sampler = Sampler(
        Knowledge(t.game.pack.cards, t.seen_by(seat).values, list(redact(t.events, seat)))
    )
    rng = random.Random(0)
    return [sampler.deal(rng, leaning) for _ in range(number)]


def test_a_card_seen_to_enter_a_hand_stays_there():
    t = table(standard())
    t.deal(STOCK, [HAND[0], HAND[1]], 5)
    (taken,) = t.draw(STOCK, HAND[1], shown=True)
    assert all(taken in deal[HAND[1]] for deal in deals(t))


def test_a_known_card_may_be_the_one_discarded_unseen():
    t = table(standard())
    t.draw(STOCK, HAND[1], 3)
    (taken,) = t.draw(STOCK, HAND[1], shown=True)
    t.move(t[HAND[1]][0], HAND[1], MUCK)
    homes = Counter(zone for deal in deals(t, number=800) for zone in deal if taken in deal[zone])
    assert set(homes) == {HAND[1], MUCK}
    assert homes[MUCK] == pytest.approx(200, abs=50)


def test_a_void_does_not_bind_cards_drawn_later():
    t = table(standard())
    t.move(parse("2C 3C 4C"), STOCK, HAND[1])
    t.lacks(HAND[1], OF_SUIT[HEARTS])
    t.draw(STOCK, HAND[1])
    assert {len(OF_SUIT[HEARTS].intersection(deal[HAND[1]])) for deal in deals(t)} == {0, 1}


def test_voids_that_leave_one_way_to_deal_find_it():
    t = table(parse("2C 3C 4C 2H 3H 4H 2S 3S 4S"))
    for zone, cards in ((HAND[1], "2C 3C 4C"), (HAND[2], "2H 3H 4H")):
        t.move(parse(cards), STOCK, zone)
    t.lacks(HAND[1], OF_SUIT[HEARTS] | OF_SUIT[SPADES])
    t.lacks(HAND[2], OF_SUIT[SPADES])
    assert {deal[HAND[2]] for deal in deals(t)} == {parse("2H 3H 4H")}


def test_constrained_deals_are_about_equally_likely():
    t = table(parse("2C 3C 2H 3H 4H 5H"))
    t.move(parse("2H 3H"), STOCK, HAND[1])
    t.move(parse("2C 4H"), STOCK, HAND[2])
    t.lacks(HAND[1], OF_SUIT[CLUBS])
    counts = Counter((deal[HAND[1]], deal[HAND[2]]) for deal in deals(t, number=7200))
    assert len(counts) == 6 * 6  # Two of four hearts, then two of the four cards left.
    assert 140 < min(counts.values()) <= max(counts.values()) < 260


def test_a_leaning_makes_a_card_likelier_but_relaxes_nothing():
    t = table(parse("2C 3C 2H 3H 4H 5H"))
    t.move(parse("2H 3H"), STOCK, HAND[1])
    t.lacks(HAND[1], OF_SUIT[CLUBS])
    values = [math.log(3) * (each in parse("2C 5H")) for each in range(64)]
    hands = [
        deal[HAND[1]] for deal in deals(t, number=2000, leaning=SampleBias(values, {HAND[1]: 1}))
    ]
    assert not any(card("2C") in hand for hand in hands)
    # Three pairs of hearts have the five, and each is thrice as likely as the other three.
    assert sum(card("5H") in hand for hand in hands) == pytest.approx(1500, abs=70)


def test_a_card_put_under_the_stock_is_known_only_to_who_put_it():
    t = table(standard())
    (mine,) = t.draw(STOCK, HAND[0])
    t.move(mine, HAND[0], STOCK, under=True)
    assert {deal[STOCK][0] for deal in deals(t)} == {mine}
    assert len({deal[STOCK][0] for deal in deals(t, seat=1)}) > 30


def test_reshuffled_discards_cannot_be_in_a_hand_dealt_before():
    t = table(standard())
    t.draw(STOCK, HAND[1], 5)
    t.draw(STOCK, MUCK, 44)
    pile = t.draw(STOCK, OPEN, 3)
    t.move_all(OPEN, STOCK)
    t.shuffle()
    t.draw(STOCK, HAND[2])
    assert {deal[HAND[2]][0] for deal in deals(t)} == set(pile)
    assert all(set(deal[STOCK] + deal[HAND[2]]) == set(pile) for deal in deals(t))


def _pair_of(rank, cards):
    return [c & 15 for c in cards] == [rank, rank]


def test_an_implied_test_holds_in_every_sample():
    t = table(standard())
    t.move(parse("AS AH"), STOCK, HAND[1])
    t.implies(HAND[1], partial(_pair_of, card("AS") & 15))
    assert {deal[HAND[1]] for deal in deals(t, number=60)} == {
        bytes((a, b)) for a in standard([14]) for b in standard([14]) if a < b
    }


@pytest.mark.parametrize("seed", [*range(30), 104, 166, 185, 271, 284, 305])
def test_any_history_can_be_sampled(seed):
    """Cards move at random between zones of every kind, in a pack with twins."""
    rng, t = random.Random(seed), table(standard((2, 3, 4), copies=2), seed)
    zones = [STOCK, MUCK, OPEN, HAND[0], HAND[1], HAND[2]]
    t.shuffle()
    for _ in range(60):
        source, target = rng.choice([z for z in zones if t[z]]), rng.choice(zones)
        if source is target:
            t.shuffle() if source is STOCK else t.show(t[source][:1], source)
        elif rng.random() < 0.1:
            t.move_all(source, target)
        elif source.ordered:
            t.draw(source, target, under=rng.random() < 0.3)
        else:
            t.move(rng.choice(t[source]), source, target, shown=rng.random() < 0.3)
        if rng.random() < 0.3 and (absent := set(t.game.pack.cards) - set(t[HAND[1]])):
            t.lacks(HAND[1], frozenset(rng.sample(sorted(absent), 1)))
        for deal in deals(t, number=1):
            assert sorted(b"".join(deal.get(z, t[z]) for z in zones)) == list(t.game.pack.cards)
