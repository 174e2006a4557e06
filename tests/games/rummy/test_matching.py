"""Least deadwood, against trying every meld."""

import random
from functools import cache
from itertools import combinations

import pytest

from brelan.games.rummy.parts.matching import PIPS, matcher, unmatched
from brelan.kernel.cards import STANDARD_PACK, parse

RANKS = "A23456789TJQK"


def every_meld(corner):
    melds = [
        [r + s for s in suits] for r in RANKS for n in (3, 4) for suits in combinations("CDHS", n)
    ]
    ranks = RANKS * 2 if corner else RANKS
    runs = {ranks[low : low + n] for low in range(13) for n in range(3, 14)}
    melds += [[r + s for r in run] for run in runs if len(run) > 2 for s in "CDHS"]
    return {frozenset(meld) for meld in melds}


def plain_deadwood(hand, values, melds):
    melds = [meld for meld in melds if meld <= hand]

    @cache
    def least(cards):
        if not cards:
            return 0
        card = min(cards)
        dead = values[RANKS.index(card[0])] + least(cards - {card})
        return min([dead, *(least(cards - m) for m in melds if card in m and m <= cards)])

    return least(hand)


@pytest.mark.parametrize(
    ("values", "corner"), [(PIPS, False), ((11, *PIPS[1:]), True), ((1,) * 13, True)]
)
def test_agrees_with_trying_every_meld(values, corner):
    rng, match, melds = random.Random(1), matcher(values, corner), every_meld(corner)
    for _ in range(150):
        low, width = rng.randrange(13), rng.choice([4, 5, 7, 13])
        pool = [r + s for r in (RANKS * 2)[low : low + width] for s in "CDHS"]
        codes = frozenset(rng.sample(pool, rng.randint(6, min(len(pool), width + 11))))
        hand, least = bytes(sorted(parse(" ".join(codes)))), plain_deadwood(codes, values, melds)
        found = match.melds(hand)
        assert match.deadwood(hand) == match.count(unmatched(hand, found)) == least
        assert all(frozenset(STANDARD_PACK.text(meld).split()) in melds for meld in found)
        assert len(set(b"".join(found))) == sum(map(len, found))
        after = {card: match.deadwood(unmatched(hand, [bytes([card])])) for card in hand}
        assert match.discards(hand, 10) == {c: left for c, left in after.items() if left <= 10}


def test_greed_is_wrong():
    assert matcher().deadwood(parse("7H 7S 7D 7C 8H 9H")) == 0


@pytest.mark.parametrize(("run", "count"), [("AS 2S 3S", 0), ("QS KS AS", 21), ("KS AS 2S", 13)])
def test_the_ace_is_low_except_round_the_corner(run, count):
    assert matcher().deadwood(parse(run)) == count
    assert matcher(PIPS, True).melds(parse(run)) == (parse(run),)


def test_the_whole_pack_is_four_runs():
    assert list(map(len, matcher(PIPS, True).melds(STANDARD_PACK.cards))) == [13] * 4


def test_deadwood_agrees_with_openspiel():
    gin = pytest.importorskip("pyspiel").gin_rummy
    utils, rng = gin.GinRummyUtils(13, 4, 10), random.Random(2)
    for _ in range(1000):
        low = rng.randrange(8)
        codes = rng.sample([r + s for r in RANKS[low : low + 6] for s in "cdhs"], 10)
        theirs = utils.min_deadwood(utils.card_strings_to_card_ints(codes))
        assert matcher().deadwood(parse(" ".join(codes))) == theirs
