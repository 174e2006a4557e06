"""The melds of Bolivia and its kin: what they are, what they take, and what they are worth."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Literal, TypeAlias

from brelan.kernel import Cards
from brelan.kernel.cards import ACE, JOKER, parse, rank, standard, suit

COMPLETE = 7
MOST_WILDS = 2  # In a group.
LOWEST = 4  # Of the natural ranks.
WILD = frozenset([JOKER, *standard([2])])
RED_THREES, BLACK_THREES = frozenset(parse("3D 3H")), frozenset(parse("3C 3S"))
VALUE = {JOKER: 50} | {
    card: 20 if rank(card) in (2, ACE) else 10 if rank(card) >= 8 else 5 for card in standard()
}

Kind: TypeAlias = Literal["group", "sequence", "wild", "threes"]


def is_natural(card: int) -> bool:
    return rank(card) >= LOWEST


def worth(cards: Sequence[int]) -> int:
    return sum(map(VALUE.__getitem__, cards))


def wilds_in(cards: Cards) -> int:
    return sum(card in WILD for card in cards)


@lru_cache(maxsize=4096)
def kind(meld: Cards) -> Kind:
    ranks = {rank(card) for card in meld if card not in WILD}
    return (
        "sequence" if len(ranks) > 1 else "threes" if 3 in ranks else "group" if ranks else "wild"
    )


def rank_of(group: Cards) -> int:
    return next(rank(card) for card in group if card not in WILD)


def is_complete(meld: Cards) -> bool:
    return len(meld) >= COMPLETE and kind(meld) != "threes"


def title(meld: Cards) -> str:
    """What a complete meld is called."""
    if kind(meld) == "group":
        return "Mixed canasta" if wilds_in(meld) else "Natural canasta"
    return "Escalera" if kind(meld) == "sequence" else "Bolivia"


def extends(card: int, run: Cards) -> bool:
    """Whether a card is next at either end of a sequence."""
    return is_natural(card) and card in (min(run) - 1, max(run) + 1)


def takes(meld: Cards, card: int) -> bool:
    """Whether a card from the hand may be added to a meld."""
    unfinished = len(meld) < COMPLETE
    match kind(meld):
        case "group" if card in WILD:
            return unfinished and wilds_in(meld) < MOST_WILDS
        case "group":
            return rank(card) == rank_of(meld)
        case "sequence":
            return unfinished and extends(card, meld)
        case "wild":
            return unfinished and card in WILD
    return False


def open_group(melds: Sequence[Cards], of: int) -> int | None:
    """Which meld is the unfinished group of a rank."""
    for n, meld in enumerate(melds):
        if len(meld) < COMPLETE and kind(meld) == "group" and rank_of(meld) == of:
            return n
    return None


def subsets(cards: Sequence[int], size: int) -> list[Cards]:
    """The different ways to take some of a few sorted cards."""
    trimmed = [card for n, card in enumerate(cards) if n < size or cards[n - size] != card]
    return list(dict.fromkeys(map(bytes, combinations(trimmed, size))))


def new_melds(hand: Cards, melds: Sequence[Cards]) -> Iterator[Cards]:
    """Every three cards of a sorted hand that may start a meld."""
    wilds = [card for card in hand if card in WILD]
    for of in range(ACE, LOWEST - 1, -1):
        naturals = [card for card in hand if rank(card) == of]
        if len(naturals) > 1 and open_group(melds, of) is None:
            yield from subsets(naturals, 3)
            yield from (pair + wild for pair in subsets(naturals, 2) for wild in subsets(wilds, 1))
    yield from new_runs(hand)
    if not any(kind(meld) == "wild" and len(meld) < COMPLETE for meld in melds):
        yield from subsets(wilds, 3)


def new_runs(hand: Cards) -> Iterator[Cards]:
    for card in dict.fromkeys(hand):
        if (
            is_natural(card)
            and suit(card + 2) == suit(card)
            and card + 1 in hand
            and card + 2 in hand
        ):
            yield bytes((card, card + 1, card + 2))


def without(hand: Cards, cards: Sequence[int]) -> Cards:
    for card in cards:
        hand = hand.replace(bytes([card]), b"", 1)
    return hand
