"""Bango: how many ranks a row waits for, and its chance of being the first turned down."""

from collections import Counter
from fractions import Fraction
from math import comb

from brelan.analysis.odds import chances
from brelan.analysis.odds.question import Question, Report, require
from brelan.games.parlour.bango import ROW_SIZE, Bango
from brelan.kernel import BadOption, Cards, count
from brelan.kernel.cards import RANK_NAMES, rank
from brelan.kernel.errors import BadCard


def _rank_mask(cards: Cards) -> int:
    """The ranks of some cards, as a bit mask."""
    return sum({1 << rank(card) for card in cards})


def _rows(cards: Cards) -> list[int]:
    return [_rank_mask(cards[n : n + ROW_SIZE]) for n in range(0, len(cards), ROW_SIZE)]


def _share(rows: list[int], called: int) -> Fraction | None:
    """The first row's part of the pot, once some row is turned down."""
    winners = [row & ~called for row in rows].count(0)
    return Fraction(not rows[0] & ~called, winners) if winners else None


def _counts(left: Cards) -> dict[str, int]:
    ways = Counter({(0, 0): 1})  # By cards and ranks in the row so far.
    for held in Counter(map(rank, left)).values():
        for (cards, ranks), n in list(ways.items()):
            for more in range(1, ROW_SIZE - cards + 1):
                ways[cards + more, ranks + 1] += n * comb(held, more)
    sizes = (n for n in range(1, ROW_SIZE + 1) if ways[ROW_SIZE, n])
    return {f"{RANK_NAMES.get(n, 'one')} rank{'s' * (n > 1)}": ways[ROW_SIZE, n] for n in sizes}


def _exact_shares(rows: list[int], called: int, stock: Cards) -> dict[Fraction, Fraction]:
    """The chance of each share of the pot, by dynamic programming over the sets of ranks called.

    Only a wanted rank's first call matters, and it comes next in proportion to its cards left.
    """
    bits = Counter(1 << rank(card) for card in stock)
    wanted = {bit: n for bit, n in bits.items() if any(row & bit for row in rows)}
    shares: dict[Fraction, Fraction] = {}
    reached = {called: Fraction(1)}
    while reached:
        further: dict[int, Fraction] = {}
        for done, chance in reached.items():
            share, left = _share(rows, done), {b: n for b, n in wanted.items() if not b & done}
            if share is not None or not left:
                shares[share or Fraction()] = shares.get(share or Fraction(), 0) + chance
                continue
            each = chance / sum(left.values())
            for bit, n in left.items():
                further[done | bit] = further.get(done | bit, 0) + each * n
        reached = further
    return shares


def odds(game: Bango, asked: Question) -> Report:
    notes = ["`hand` is your row, then any others, five cards each; `seen` is the cards called."]
    if not asked.hand:
        require(asked.left, ROW_SIZE, "a row")
        return {"hands": _counts(asked.left), "notes": notes}
    dealt, called, known = ROW_SIZE * game.players, _rank_mask(asked.seen), _rows(asked.hand)
    if len(asked.hand) % ROW_SIZE or len(asked.hand) > dealt:
        raise BadOption(
            f"In Bango `hand` is your row, then any others: {ROW_SIZE} cards each, for up to "
            f"{game.players} players; not {count(len(asked.hand), 'card')}."
        )
    if _share(known, called) is not None:
        raise BadCard("The cards seen turn down a whole row, so the deal is over.")
    hidden = dealt - len(asked.hand)
    require(asked.left, hidden + 1, "dealing the rows and calling")
    report = {"against": game.players - 1, "notes": notes}
    if not hidden:
        return report | chances.counted(_exact_shares(known, called, asked.left))
    if called:
        raise BadOption("Once cards are called, every row is on show: name them all in `hand`.")

    def share_of(cards: Cards) -> Fraction:
        rows, done = known + _rows(cards[:hidden]), 0
        for bit in dict.fromkeys(1 << rank(card) for card in cards[hidden:]):
            if (share := _share(rows, done := done | bit)) is not None:
                return share
        return Fraction()

    return report | chances.sampled(asked, share_of, len(asked.left))
