"""Which melds a player may declare, given what he holds and what he has scored."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations_with_replacement, product
from typing import Literal, TypeAlias

from msgspec import Struct

from brelan.kernel import Cards
from brelan.kernel.cards import ACE, JACK, KING, QUEEN, RANK_PLURALS, SUITS, TEN, make


class Held(Struct, frozen=True, order=True):
    """A held card. Twins on the table are numbered from 1 as laid; in hand, `copy` is 0."""

    card: int
    copy: int = 0


class Meld(Struct, frozen=True):
    """A line of the table of melds. It takes, for each of `parts`, so many of those cards."""

    name: str
    points: int
    kind: Literal["marriage", "bezique", "four"]
    level: int
    parts: tuple[tuple[Cards, int], ...]
    suit: int | None = None  # Of a marriage or a sequence.


class Declaration(Struct, frozen=True):
    meld: Meld
    cards: tuple[Held, ...]


Ledger: TypeAlias = tuple[Declaration, ...]
Reuse: TypeAlias = Callable[[Declaration, Ledger, Sequence[Held]], bool]
"""Whether a declaration may follow those in the ledger, given the cards now on the table."""


def _each(ranks: Iterable[int], suit: int) -> tuple[tuple[Cards, int], ...]:
    return tuple((bytes([make(rank, suit)]), 1) for rank in ranks)


def marriage(suit: int, royal: bool) -> Meld:
    name, points = ("Royal marriage", 40) if royal else ("Marriage", 20)
    return Meld(name, points, "marriage", 1, _each((KING, QUEEN), suit), suit)


def sequence(suit: int, points: int) -> Meld:
    return Meld("Sequence", points, "marriage", 2, _each((ACE, TEN, KING, QUEEN, JACK), suit), suit)


def bezique(name: str, points: int, pairs: int, cards: Cards) -> Meld:
    return Meld(name, points, "bezique", pairs, ((cards[:1], pairs), (cards[1:], pairs)))


def fours() -> list[Meld]:
    """Four aces, kings, queens or jacks, of any suits."""
    return [
        Meld(f"Four {RANK_PLURALS[r]}", points, "four", 1, ((bytes(make(r, s) for s in SUITS), 4),))
        for r, points in ((ACE, 100), (KING, 80), (QUEEN, 60), (JACK, 40))
    ]


def levels_used(new: Declaration, ledger: Ledger) -> list[int]:
    """For each card, the highest level at which it has scored in a meld of this kind."""
    kin = [old for old in ledger if old.meld.kind == new.meld.kind]
    return [max((old.meld.level for old in kin if c in old.cards), default=0) for c in new.cards]


def once(new: Declaration, ledger: Ledger, table: Sequence[Held]) -> bool:
    """A card scores once in each kind of meld, unless a new card raises the meld's level."""
    used = levels_used(new, ledger)
    return max(used) < new.meld.level and min(used) == 0


def alike(held: Iterable[Held], ledger: Ledger) -> list[list[Held]]:
    """Held cards, in groups that match in face, place and the melds they have scored in."""
    groups: dict[object, list[Held]] = {}
    for one in sorted(held):
        history = one.copy and tuple(n for n, old in enumerate(ledger) if one in old.cards)
        groups.setdefault((one.card, history), []).append(one)
    return list(groups.values())


def declarations(
    hand: Cards, table: Sequence[Held], ledger: Ledger, melds: Iterable[Meld], reuse: Reuse
) -> list[Declaration]:
    """Every legal declaration, best first. Cards count only as the best meld they make."""
    groups = alike([*map(Held, hand), *table], ledger)
    found: dict[tuple[Held, ...], Meld] = {}
    for meld in sorted(melds, key=lambda meld: -meld.points):
        ways = (_ways([g for g in groups if g[0].card in faces], n) for faces, n in meld.parts)
        for parts in product(*ways):
            found.setdefault(tuple(chain(*parts)), meld)
    candidates = (Declaration(meld, cards) for cards, meld in found.items())
    return [new for new in candidates if reuse(new, ledger, table)]


def _ways(groups: list[list[Held]], number: int) -> Iterator[list[Held]]:
    """The different ways to take some cards from groups of cards that are alike."""
    if sum(map(len, groups)) < number:
        return
    for picks in combinations_with_replacement(range(len(groups)), number):
        cards = [one for n in dict.fromkeys(picks) for one in groups[n][: picks.count(n)]]
        if len(cards) == number:
            yield cards
