"""An estimate of the tricks that a hand will take, by binomial odds in each suit."""

from functools import cache, lru_cache
from math import comb

from brelan.kernel import Cards
from brelan.mechanics.following import Ranking


@lru_cache(maxsize=4096)
def hand_tricks(
    hand: Cards, ranks: Ranking, pack: Cards, others: int, size: int | None = None
) -> float:
    """About how many tricks a hand will take, against `others` hands of `size` cards each.

    `pack` is every card that may be in play. A partner counts among the others, and his own
    tricks are not included.
    """
    out = pack.translate(None, hand)
    share = min((size or len(hand)) / max(len(out), 1), 1 / others)
    return tricks_against(hand, out, ranks, others, share)


@cache
def rank_tables(ranks: Ranking) -> tuple[bytes, dict[int | None, bytes]]:
    """For `translate`: each card's strength, and for each suit the cards that are not of it."""
    every = range(256)
    suits = (None, *ranks.cards)
    others = {s: bytes(card for card in every if ranks.suit.get(card, -1) != s) for s in suits}
    return bytes(ranks.strength.get(card, 0) for card in every), others


def tricks_against(hand: Cards, out: Cards, ranks: Ranking, others: int, share: float) -> float:
    """`share` is the chance that any one card of `out` is in any one other hand."""
    strength, only = rank_tables(ranks)
    ruffs = 0.8 * (1 - (1 - share) ** len(out.translate(None, only[ranks.trumps])))
    # The shorter the hands, the likelier that a plain suit is never led.
    led = min(0.85, 0.42 + 0.032 * len(hand) + 0.2 * min(1, share * others) ** 2)
    total = spare = short = 0.0
    for suit in ranks.cards:
        theirs = out.translate(strength, only[suit])
        above, missing = _above(hand.translate(strength, only[suit]), theirs), len(theirs)
        if suit == ranks.trumps:
            tricks = _suit_tricks(above, missing, others, share, 0, 1)
            spare = len(above) - tricks
        else:
            tricks = led * _suit_tricks(above, missing, others, share, ruffs, 0.7 - 0.5 * ruffs)
            short += max(0, missing * share + 0.3 - len(above)) if missing else 0
        total += tricks
    return total + 0.5 * min(spare, short)


@lru_cache(maxsize=16384)
def _above(ours: bytes, theirs: bytes) -> tuple[int, ...]:
    """For each card held from the top, how many of the missing cards beat it."""
    return tuple(sorted(sum([other > card for other in theirs]) for card in ours))


@lru_cache(maxsize=32768)
def _suit_tricks(
    above: tuple[int, ...], missing: int, others: int, share: float, ruffs: float, entry: float
) -> float:
    """One suit's tricks: each card wins by its rank, or by outlasting the others' holdings."""
    exhausted = [
        sum(_binomial(held, missing, share) for held in range(rounds + 1))
        for rounds in range(len(above))
    ]
    total = 0.0
    for place, higher in enumerate(above):
        # Each higher card in play costs a round of the suit, and may catch this one.
        by_rank = sum(
            _binomial(live, higher, min(1, share * others))
            * (0.6 if ruffs or entry < 1 else 0.75) ** live
            * (1 - ruffs * exhausted[place + live]) ** others
            for live in range(min(higher + 1, len(above) - place))
        )
        by_length = entry * exhausted[place] ** others
        total += max(by_rank, by_length)
    return total


def _binomial(hits: int, tries: int, chance: float) -> float:
    return comb(tries, hits) * chance**hits * (1 - chance) ** (tries - hits) if hits <= tries else 0
