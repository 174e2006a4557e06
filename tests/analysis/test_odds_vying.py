"""Hand counts against published tables, and chances against every deal of a few cards."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

import brelan
from brelan.analysis.odds.poker_classes import classes
from brelan.kernel import BadOption
from brelan.kernel.cards import standard
from brelan.mechanics.poker_hands import high
from tests.support import dealt

KINDS = [
    "five of a kind", "straight flush", "four of a kind", "full house", "flush", "straight",
    "three of a kind", "two pair", "one pair", "high card",
]  # fmt: skip


def codes(game):
    return game.pack.text(game.pack.cards).split()


def all_but(game, cards):
    return [card for card in codes(game) if card not in cards]


def poker(*counts):
    return {kind: n for kind, n in zip(KINDS, counts, strict=True) if n}


FIVE = poker(0, 40, 624, 3_744, 5_108, 10_200, 54_912, 123_552, 1_098_240, 1_302_540)
SEVEN = poker(
    0, 41_584, 224_848, 3_473_184, 4_047_644, 6_180_020, 6_461_620, 31_433_400, 58_627_800,
    23_294_460,
)  # fmt: skip
BRAG = {
    "three of a kind": 43,
    "three of a kind with braggers": 355,
    "pair": 3_114,
    "pair with braggers": 3_321,
    "high card": 15_267,
}
# Twenty cards: a brelan is 20 hands, with 1 or 16 retournes; a pair is 480, with 2.
BOUILLOTTE = {"brelan carré": 20, "brelan": 320, "brelan favori": 960, "no brelan": 18_080}


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("straight-poker", {}, FIVE),
        ("blind-stud", {"cards": 7}, SEVEN),
        ("bluff", {"straights": True}, poker(0, 4, 80, 480, 0, 1_020, 1_920, 4_320, 7_680, 0)),
        ("bluff", {}, poker(0, 0, 80, 480, 0, 0, 1_920, 4_320, 7_680, 1_024)),
        ("brag", {}, BRAG),
        ("bouillotte", {}, BOUILLOTTE),
    ],
)
def test_hand_counts(name, options, expected):
    hands = brelan.odds(brelan.load(name, **options))["hands"]
    assert list(hands.items()) == list(expected.items())


def test_a_bragger_that_stands_for_itself_is_natural():
    # It pairs with any of three. The third card is no bragger, nor high enough to pair instead.
    pairs = BRAG["pair"] + 3 * (46 + 35 + 28)
    assert brelan.odds(brelan.load("brag"))["natural"] == {"three of a kind": 52, "pair": pairs}


def test_deuces_wild():
    wild, found = frozenset(standard([2])), Counter()
    for hand, ways in classes(bytes(standard()), 5, wild, 5):
        found[KINDS[9 - high(hand, wild)[0]]] += ways
    assert found == poker(
        672, 2_552, 31_552, 12_672, 14_472, 62_232, 355_080, 95_040, 1_225_008, 799_680
    )


@pytest.mark.parametrize(
    ("name", "options", "size"),
    [
        ("betty-hutton", {}, 7),
        ("betty-hutton", {"wild_ranks": "5,6,9"}, 7),
        ("baseball", {"cards": 5}, 5),
        ("blind-stud", {"cards": 6}, 6),
        ("bobtail-stud", {"four_straight": "any"}, 5),
        ("bobtail-opener", {"bobtail_beats_pair": True}, 5),
        ("best-flush", {}, 5),
    ],
)
def test_counts_with_cards_seen_are_those_of_every_hand(name, options, size):
    game = brelan.load(name, **options)
    left = "3S 4S 5S 6S 7S 8S 9S 5H 6H 7H 9D 6D 7C"
    hands = map(bytes, combinations(game.pack.parse(left), size))
    values = [game.value(hand) for hand in hands]
    kinds = Counter((v[0], v[1] > 0) if name == "best-flush" else v[0] for v in values)
    counts = brelan.odds(game, seen=all_but(game, left.split()))["hands"]
    assert list(counts.values()) == [kinds[kind] for kind in sorted(kinds, reverse=True)]


def deals(cards, size, players):
    if not players:
        yield ()
        return
    for hand in combinations(cards, size):
        rest = [card for card in cards if card not in hand]
        yield from ((hand, *more) for more in deals(rest, size, players - 1))


def chances(shares):
    n = len(shares)
    split = sum(0 < share < 1 for share in shares)
    return {
        "win": Fraction(shares.count(1), n),
        "split": Fraction(split, n),
        "share": Fraction(sum(shares), n),
    }


def by_value(game, hand, left, size, against):
    """The hand's share of the pot on every deal, by the game's own order of hands."""
    shares, values = [], {}
    for some in combinations(left, size - len(hand)):
        mine = game.value(game.pack.parse(" ".join((*hand, *some))))
        for others in deals([card for card in left if card not in some], size, against):
            for other in others:
                values[other] = values.get(other) or game.value(game.pack.parse(" ".join(other)))
            theirs = [values[other] for other in others]
            shares.append(Fraction(mine >= max(theirs), 1 + theirs.count(mine)))
    return chances(shares)


@pytest.mark.parametrize(
    ("name", "hand", "left", "size", "against"),
    [
        ("straight-poker", "5C 6C 7C 8C 9H", "4S 5S 6S 7S 8S 9S 5H 6H 7H 9D 6D", 5, 1),
        ("betty-hutton", "5C 6C 7C 8C TH KD KC", "4S 5S 6S 7S 8S 9S 5H 6H 7H QD 6D", 7, 1),
        ("best-flush", "5C 6C 7C 8H 9H", "4S 5S 6S 7S 8D 9D 5H 6H 7H 2D 3C", 5, 1),
        ("bluff", "AS AH KS QS JS", "AD AC KH KD QH QD JH JD TS TH TD", 5, 2),
        ("brag", "KS KH 3C", "KD KC 3S 3H 9D JC 2S 4S 4H", 3, 2),
        ("american-brag", "KS 9H 3C", "KD KC 3S 3H 9D JC 2S 4S 4H 5C", 3, 3),
        ("brag", "KS KH", "KD KC 3S 3H 9D JC 2S 4S", 3, 1),
    ],
)
def test_a_chance_is_that_of_every_deal(name, hand, left, size, against):
    game = brelan.load(name, **{"form": "stud"} if name == "best-flush" else {})
    hand, left = hand.split(), left.split()
    report = brelan.odds(game, hand=hand, seen=all_but(game, hand + left), against=against)
    assert report["exact"]
    assert report["chance"] == by_value(game, hand, left, size, against)


def test_bouillotte_pays_what_the_rules_pay_from_every_seat():
    game, hand = brelan.load("bouillotte", 3, deals=1, favori_bonus=0), "AS KH 8D"
    left, shares = ["KS", "9S", "AH", "9H", "AD", "9D", "KC"], []
    for others in deals(left, 3, 2):
        for seat in range(3):
            hands = [" ".join(other) for other in others]
            hands.insert(seat, hand)
            state = game.new_state(0, dealt(*hands, then="8C"))
            while not state.is_over:
                state.apply("check")
            shares.append(state.results()[seat] > 0)
    seen = all_but(game, [*hand.split(), *left, "8C"])
    report = brelan.odds(game, hand=hand, up="8C", seen=seen)
    assert report["chance"]["share"] == Fraction(sum(shares), len(shares))


def test_high_and_low_halve_the_pot():
    game = brelan.load("bank-night", 2, low="ace_to_five", twists=0)
    # The wheel is always low. It is high too, but for the two hands of six with four kings.
    left = ["KS", "KH", "KD", "KC", "QS", "JS"]
    hand = ["AS", "2H", "3D", "4C", "5S"]
    report = brelan.odds(game, hand=hand, seen=all_but(game, hand + left))
    assert report["chance"] == chances([Fraction(1, 2)] * 2 + [1] * 4)


@pytest.mark.parametrize(("use", "share"), [("column", 0), ("any", 1)])
def test_bedsprings_uses_its_board_as_the_rules_say(use, share):
    """The hearts lie in different columns, and the other hand has three nines."""
    game, hand = brelan.load("bedsprings", 2, use=use), "AH KH 8H KC AD"
    board, left = "2H 4S 6H JC QD 7S TC 5D 3H 8D", "9S 9D 9C KS AC"
    seen = all_but(game, f"{hand} {board} {left}".split())
    assert brelan.odds(game, hand=hand, up=board, seen=seen)["chance"]["share"] == share


def test_bimbo_plays_one_hand_high_and_one_low():
    game, hand = brelan.load("bimbo", 2, low="ace_to_five"), "KS KH KD KC QS AS 2H 3D 4C 5S"
    left = "6S 6H 7S 7H 8D 8C TD TC JH JD"
    seen = all_but(game, f"{hand} {left}".split())
    assert brelan.odds(game, hand=hand, seen=seen)["chance"]["win"] == 1


def test_a_sample_is_labelled_and_its_interval_holds_the_chance():
    game = brelan.load("straight-poker", 2)
    # With one card to come it is sampled; the exact chance is the mean over that card.
    hand = ["9S", "9H", "KD", "4C"]
    left = random.Random(1).sample(all_but(game, hand), 16)
    seen = all_but(game, hand + left)
    reports = [brelan.odds(game, hand=[*hand, card], seen=seen) for card in left]
    exact = sum(report["chance"]["share"] for report in reports) / len(left)
    samples = [brelan.odds(game, hand=hand, seen=seen, samples=200, seed=n) for n in range(40)]
    assert {(report["exact"], report["samples"]) for report in samples} == {(False, 200)}
    spans = [report["interval"]["share"] for report in samples]
    assert sum(low < exact < high for low, high in spans) >= 35
    assert max(high - low for low, high in spans) < 0.15
    assert brelan.odds(game, hand=hand, seen=seen, samples=200, seed=0) == samples[0] != samples[1]


@pytest.mark.parametrize(
    "name", [game.id for game in brelan.games() if game.family in ("poker", "vying")]
)
def test_every_game_that_ranks_hands_has_a_chance(name):
    game = brelan.load(name)
    if name == "butcher-boy":
        assert brelan.odds(game, hand="AS")["held"] > Fraction(1, 13)
        return
    report = brelan.odds(game, hand="AS", samples=100)
    assert report["against"] == game.players - 1
    assert 0.3 / game.players < report["chance"]["share"] < 2.5 / game.players


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"hand": 5}, "takes cards such as"),
        ({"seen": "AS " * 4000}, "at most 10,000 characters"),
        ({"hand": "AS", "against": True}, "whole number from 1 to 9"),
        ({"hand": "AS", "samples": 1e3}, "whole number from 100 to 1,000,000"),
        ({"cards": "AS"}, "take seen, hand, samples, seed, against and keep, not 'cards'"),
    ],
)
def test_bad_keywords(asked, cause):
    with pytest.raises(brelan.BrelanError, match=cause):
        brelan.odds(brelan.load("brag"), **asked)


def test_a_name_is_not_a_game():
    with pytest.raises(BadOption, match=r"brelan\.load"):
        brelan.odds("brag")
