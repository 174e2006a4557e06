"""Enumerates poker hands by equivalence class: one hand for all those of the same value."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import comb

from brelan.kernel import Cards
from brelan.kernel.cards import SUITS, make, rank, suit


def _by_ranks(cards: Cards, size: int) -> dict[bytes, int]:
    """Each sorted multiset of `size` ranks, and how many hands have it."""
    held = sorted(Counter(map(rank, cards)).items())
    found, to_come = {b"": 1}, len(cards)
    for each, n in held:
        to_come -= n
        found = {
            ranks + bytes([each]) * more: ways * comb(n, more)
            for ranks, ways in found.items()
            for more in range(max(0, size - len(ranks) - to_come), min(n, size - len(ranks)) + 1)
        }
    return {ranks: ways for ranks, ways in found.items() if len(ranks) == size}


def _spread(ranks: bytes, suits: tuple[int, ...]) -> Cards:
    return bytes([make(each, suits[n % len(suits)]) for n, each in enumerate(ranks)])


def classes(
    cards: Cards, size: int, wild: frozenset[int], flush: int
) -> Iterator[tuple[Cards, int]]:
    """A representative of each class, and the number of hands in it.

    Suits must matter only where `flush` cards share one, wild cards included.
    """
    wilds = bytes(card for card in cards if card in wild)
    plain = bytes(card for card in cards if card not in wild)
    for used in range(min(size, len(wilds)) + 1):
        rest, least, ways = size - used, flush - used, comb(len(wilds), used)
        for hand, n in _plain(plain, rest, least) if 2 * least > rest else _few(plain, rest):
            yield hand + wilds[:used], n * ways


def _plain(cards: Cards, size: int, least: int) -> Iterator[tuple[Cards, int]]:
    """The classes, where at most one suit can reach the `least` cards that make a flush."""
    unsuited = _by_ranks(cards, size)
    held = [frozenset(rank(card) for card in cards if suit(card) == each) for each in SUITS]
    for length in range(least, size + 1):
        others = [
            _by_ranks(bytes(card for card in cards if suit(card) != each), size - length)
            for each in SUITS
        ]
        by_suits: dict[tuple[int, ...], list[tuple[bytes, Cards, int]]] = {}
        for ranks in map(bytes, combinations(sorted(set(map(rank, cards))), length)):
            suits = tuple(each for each in SUITS if held[each].issuperset(ranks))
            if suits not in by_suits:
                odd = sum((Counter(others[each]) for each in suits), Counter[bytes]())
                by_suits[suits] = [(rest, _spread(rest, SUITS[1:]), n) for rest, n in odd.items()]
            suited = _spread(ranks, SUITS[:1])
            for rest, spread, ways in by_suits[suits]:
                unsuited[bytes(sorted(ranks + rest))] -= ways
                yield suited + spread, ways
    yield from ((_spread(ranks, SUITS), ways) for ranks, ways in unsuited.items() if ways)


def _few(cards: Cards, size: int) -> Iterator[tuple[Cards, int]]:
    """The classes by suit isomorphism, where wild cards let two suits each make a flush."""
    alike: Counter[tuple[int, ...]] = Counter()
    first: dict[tuple[int, ...], Cards] = {}
    for hand in combinations(cards, size):
        masks = [0, 0, 0, 0]
        for card in hand:
            masks[card >> 4] |= 1 << (card & 15)
        alike[key := tuple(sorted(masks))] += 1
        if key not in first:
            first[key] = bytes(hand)
    return ((first[key], ways) for key, ways in alike.items())
