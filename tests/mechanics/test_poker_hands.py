import random
from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import pytest
from phevaluator.evaluator import evaluate_cards
from pokerkit import RegularLowHand, StandardLowHand

from brelan.kernel.cards import JOKER, RANKS, STANDARD_PACK, make, parse, standard
from brelan.mechanics.low_hands import low, name_of_low
from brelan.mechanics.poker_hands import high, name_of

PACK = standard()
NINES = frozenset(standard([9]))


def hands_by_weight(size, ranks=RANKS, wilds=0):
    """One hand for all that must rank alike, and their number.

    Suits matter only where enough cards share one to make a flush, with the wild cards' help.
    """
    for held in combinations_with_replacement(ranks, size):
        counts = Counter(held)
        every = prod(comb(4, n) for n in counts.values())
        if not every:
            continue
        for length in range(5 - wilds, len(counts) + 1) if size > 1 else ():
            for suited in combinations(counts, length):
                rest, ways = list(held), 4
                for rank, n in counts.items():
                    ways *= comb(3, n - (rank in suited))
                    if rank in suited:
                        rest.remove(rank)
                every -= ways
                others = [make(rank, n % 3) for n, rank in enumerate(rest)]
                yield bytes([*(make(rank, 3) for rank in suited), *others]), ways
        yield bytes(make(rank, n % 4) for n, rank in enumerate(held)), every


def frequencies(size, wild=(), ranks=RANKS):
    kinds, wild = Counter(), bytes(wild)
    for wilds in range(len(wild) + 1):
        for hand, ways in hands_by_weight(size - wilds, ranks, wilds):
            kinds[high(hand + wild[:wilds], frozenset(wild))[0]] += ways * comb(len(wild), wilds)
    return [kinds[kind] for kind in range(9, -1, -1)]


def test_the_count_of_five_card_hands():
    assert frequencies(5) == [0, 40, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]


def test_the_count_of_seven_card_hands():
    assert frequencies(7) == [
        *(0, 41_584, 224_848, 3_473_184, 4_047_644),
        *(6_180_020, 6_461_620, 31_433_400, 58_627_800, 23_294_460),
    ]


def test_the_count_with_deuces_wild():
    counts = [672, 2552, 31552, 12672, 14472, 62232, 355080, 95040, 1225008, 799680]
    assert frequencies(5, standard([2]), RANKS[1:]) == counts


def test_the_count_with_a_joker():
    counts = [13, 204, 3120, 6552, 7804, 20532, 137280, 123552, 1268088, 1302540]
    assert frequencies(5, [JOKER]) == counts


def order_agrees(pairs):
    """Whether sorting by our value and by the referee's give the same order, ties and all."""
    distinct = sorted(set(pairs))
    theirs = [pair[1] for pair in distinct]
    return theirs == sorted(set(theirs)) and len({pair[0] for pair in distinct}) == len(distinct)


def strength(cards):
    return -evaluate_cards(*(4 * ((card & 15) - 2) + (card >> 4) for card in cards))


def test_every_five_card_value_and_random_larger_hands_against_phevaluator():
    rng = random.Random(0)
    hands = [hand for hand, _ in hands_by_weight(5)]
    hands += [bytes(rng.sample(PACK, size)) for size in (6, 7) for _ in range(10_000)]
    pairs = [(high(hand), strength(hand)) for hand in hands]
    assert len(set(pairs)) == 7462
    assert order_agrees(pairs)


def plain(five):
    """Five cards, perhaps with twins. Those make no flush, so they are given other suits."""
    ranks = sorted(card & 15 for card in five)
    if ranks[0] == ranks[4]:
        return ranks[0]
    return strength(five if len(set(ranks)) == 5 else [make(r, n % 4) for n, r in enumerate(ranks)])


def by_substitution(hand):
    natural = [card for card in hand if card not in NINES]
    stand_ins = combinations_with_replacement(PACK, len(hand) - len(natural))
    return max(plain(five) for more in stand_ins for five in combinations((*natural, *more), 5))


def test_wild_cards_against_plain_substitution():
    rng, others, hands = random.Random(0), sorted(set(PACK) - NINES), []
    two_suits = [card for card in others if card >> 4 < 2]
    for size, wilds, number in ((5, 1, 300), (7, 1, 60), (5, 2, 30), (7, 2, 2), (5, 3, 1)):
        for n in range(number):
            natural = rng.sample(two_suits if n % 2 else others, size - wilds)
            hands.append(bytes(natural + sorted(NINES)[:wilds]))
    hands += [parse("9C 9D KS KH KD"), parse("9C 9D 9H 2H 2D")]
    pairs = [(high(hand, NINES), by_substitution(hand)) for hand in hands]
    pairs += [(high(hand), strength(hand)) for hand, _ in hands_by_weight(5)]
    assert order_agrees(pairs)


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        ("9S 9H KD KC KS", "AH KH QH JH TH"),
        ("AS KS 8S 7S 2S", "AD 9C 8D 6D 3D"),
        ("KS 2D", "KH"),
        ("2S 2D", "AH KH QH JH"),
        ("2S 2H 3D 4C 5S", "QS KH AD 2C 3S"),
    ],
)
def test_with_nines_wild(winner, loser):
    assert high(parse(winner), NINES) > high(parse(loser), NINES)


def test_five_wild_cards_are_five_aces():
    assert name_of(high(parse("9S 9H 9D 3C 3S"), frozenset(standard([3, 9])))) == "five aces"


@pytest.mark.parametrize(
    ("rule", "referee"), [("ace_to_five", RegularLowHand), ("deuce_to_seven", StandardLowHand)]
)
def test_lows_against_pokerkit(rule, referee):
    pairs = []
    for hand, _ in hands_by_weight(5):
        text = "".join(code[0] + code[1].lower() for code in STANDARD_PACK.text(hand).split())
        pairs.append((low(hand, rule), referee(text).entry.index))
    assert order_agrees(pairs)


@pytest.mark.parametrize(
    ("rule", "best", "best_first"),
    [
        (
            "ace_to_six",
            "6-4-3-2-A",
            "KS 4H 3D 2C AS, AS KH QD JC TS, AS AH 4D 3C 2S, 2S 2H 4D 3C AS, 5S 4H 3D 2C AS, "
            "6S 5H 4D 3C 2S, 6S 4S 3S 2S AS",
        ),
        ("ace_to_five", "5-4-3-2-A", "5S 4S 3S 2S AS, 6S 4H 3D 2C AS, AS AH 4D 3C 2S"),
        (
            "deuce_to_seven",
            "7-5-4-3-2",
            "KS QH JD TC 8S, AS 5H 4D 3C 2S, AS 6H 4D 3C 2S, 2S 2H 5D 4C 3S, 6S 5H 4D 3C 2S",
        ),
    ],
)
def test_the_order_of_lows(rule, best, best_first):
    assert name_of_low(min(low(hand, rule) for hand, _ in hands_by_weight(5))) == best
    values = [low(parse(hand), rule) for hand in best_first.split(",")]
    assert values == sorted(set(values))
