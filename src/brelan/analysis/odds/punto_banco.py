"""Punto Banco's exact odds and effects of removal, by enumerating every coup of the shoe."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import perm, prod

from brelan.analysis.odds.question import Question, Report, require
from brelan.games.banking.parts.baccarat import point
from brelan.games.banking.punto_banco import SPOTS, PuntoBanco, banker_draws, player_draws
from brelan.kernel import Cards
from brelan.kernel.cards import RANK_LETTERS, low_rank, rank

_COUP = 6  # The most cards that a coup takes.
_BETS = [spot.lower().replace(" ", "_") for spot in SPOTS]


@cache
def _coups() -> list[tuple[tuple[tuple[int, int], ...], int, list[int]]]:
    """Each multiset of values that makes a coup, its size, and its orders by winner: T, P, B."""
    orders: dict[tuple[int, ...], list[int]] = {}
    hands = list(combinations_with_replacement(range(10), 2))
    for his, banks in product(hands, hands):
        ways, player, banker = len(set(his)) * len(set(banks)), sum(his) % 10, sum(banks) % 10
        live = max(player, banker) < 8
        for third in _draws(live and player_draws(player)):
            for last in _draws(live and banker_draws(banker, third[0] if third else None)):
                lead = (player + sum(third)) % 10 - (banker + sum(last)) % 10
                used = tuple(sorted(his + banks + third + last))
                orders.setdefault(used, [0, 0, 0])[(lead > 0) - (lead < 0)] += ways
    return [(tuple(Counter(used).items()), len(used), ways) for used, ways in orders.items()]


def _draws(draws: bool) -> list[tuple[int, ...]]:
    return [(value,) for value in range(10)] if draws else [()]


def _outcomes(shoe: Cards) -> list[Fraction]:
    """The chances of a tie, of Player and of Banker."""
    values = Counter(point((card,)) for card in shoe)
    falling = [[perm(values[value], n) for n in range(_COUP + 1)] for value in range(10)]
    unused = [perm(len(shoe) - size, _COUP - size) for size in range(_COUP + 1)]
    tie = player = banker = 0
    for used, size, ways in _coups():
        weight = unused[size] * prod([falling[value][n] for value, n in used])
        tie += weight * ways[0]
        player += weight * ways[1]
        banker += weight * ways[2]
    return [Fraction(each, perm(len(shoe), _COUP)) for each in (tie, player, banker)]


def _bets(game: PuntoBanco, shoe: Cards, outcomes: list[Fraction]) -> dict[str, Fraction]:
    tie, player, banker = outcomes
    pair = Fraction(sum(perm(n, 2) for n in Counter(map(rank, shoe)).values()), perm(len(shoe), 2))
    fates = (player, banker), (banker, player), (tie, 1 - tie), (pair, 1 - pair), (pair, 1 - pair)
    return {
        name: wins * pays - loses
        for name, pays, (wins, loses) in zip(_BETS, game.odds, fates, strict=True)
    }


def expectations(game: PuntoBanco, shoe: Cards) -> list[Fraction]:
    """The expected value of a chip on each spot, from a shoe of six cards or more."""
    return list(_bets(game, shoe, _outcomes(shoe)).values())


def odds(game: PuntoBanco, asked: Question) -> Report:
    shoe = asked.left
    require(shoe, _COUP, "a coup")
    tie, player, banker = outcomes = _outcomes(shoe)
    bets, removal = _bets(game, shoe, outcomes), {}
    by_value: dict[int, list[Fraction]] = {}
    one_of_each = {rank(card): card for card in shoe if len(shoe) > _COUP}
    for card in sorted(one_of_each.values(), key=low_rank):
        rest, value = shoe.replace(bytes([card]), b"", 1), point((card,))
        by_value[value] = by_value.get(value) or _outcomes(rest)
        after = _bets(game, rest, by_value[value])
        removal[RANK_LETTERS[rank(card)]] = {name: after[name] - bets[name] for name in bets}
    return {
        "outcomes": {"banker": banker, "player": player, "tie": tie},
        "bets": bets,
        "removal": removal,
        "notes": ["A tie returns the stakes on Player and Banker, and counts as a bet made."],
    }
