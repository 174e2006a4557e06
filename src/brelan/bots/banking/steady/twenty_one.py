"""Twenty-One: flat bets, no insurance, and basic strategy for the table's rules."""

import random

from brelan.bots.banking.steady.stakes import amounts
from brelan.bots.steady import register_steady
from brelan.games.banking.parts.boxes import UP, PlaceBet, PlayHand, TwentyOneOptions
from brelan.games.banking.parts.pips import is_soft, pips, total
from brelan.games.banking.twenty_one import TwentyOne
from brelan.kernel import Cards, View

ACE = 11  # As the dealer's up card, so that a range can end in it.
_WEAK = range(2, 7)
_ALL = range(2, ACE + 1)

# Basic strategy for a shoe: by pair or total, the up cards against which to split or double.
_SPLIT = {1: _ALL, 2: range(4, 8), 3: range(4, 8), 6: range(3, 7), 7: range(2, 8), 8: _ALL}
_SPLIT_WITH_DOUBLING = _SPLIT | {2: range(2, 8), 3: range(2, 8), 4: range(5, 7), 6: _WEAK}
_SPLIT_NINES = (*_WEAK, 8, 9)
_DOUBLE_HARD = {9: range(3, 7), 10: range(2, 10), 11: range(2, 11)}
_DOUBLE_SOFT = dict.fromkeys((13, 14), range(5, 7)) | dict.fromkeys((15, 16), range(4, 7))
_DOUBLE_SOFT |= dict.fromkeys((17, 18), range(3, 7))


@register_steady(TwentyOne)
def policy(view: View[TwentyOne], rng: random.Random) -> str:
    t, ask = view.table, view.ask
    if isinstance(ask, PlaceBet):
        return amounts(view)[0].near(view.game.stack / 50)
    if not isinstance(ask, PlayHand):
        return "decline"
    up = pips(t[UP][0])
    strategy = _basic_strategy(t[ask.box.cards], ACE if up == 1 else up, view.game.options)
    return next(
        (verb for verb, wanted in strategy if wanted and verb in view.legal_moves()), "stand"
    )


def _basic_strategy(cards: Cards, up: int, rules: TwentyOneOptions) -> list[tuple[str, bool]]:
    """Whether basic strategy wants each move, in the order they are to be tried."""
    made, soft = total(cards), is_soft(cards)
    pair = pips(cards[0]) if len(cards) == 2 and pips(cards[0]) == pips(cards[1]) else 0
    # With no peek, a natural would take the second bet too.
    exposed = not rules.peek and up >= 10
    splits = _SPLIT_WITH_DOUBLING if rules.double_after_split else _SPLIT
    split = up in (_SPLIT_NINES if pair == 9 else splits.get(pair, ()))
    if soft:
        hit = made < 18 or (made == 18 and up >= 9)
    else:
        hit = made < (17 if up not in _WEAK else 13 if up < 4 else 12)
    return [
        ("surrender", not soft and _surrenders(made, up, pair, rules)),
        ("split", split and (not exposed or (pair, up) == (1, 10))),
        ("double", not exposed and _doubles(made, soft, up, rules)),
        ("hit", hit),
    ]


def _surrenders(made: int, up: int, pair: int, rules: TwentyOneOptions) -> bool:
    if up == ACE and rules.hit_soft_17:
        return made in (15, 16, 17)
    if pair == 8:
        return up >= 10 and not rules.peek
    return (made, up) in ((15, 10), (16, 10), (16, ACE)) or (
        (made, up) == (16, 9) and rules.packs > 2
    )


def _doubles(made: int, soft: bool, up: int, rules: TwentyOneOptions) -> bool:
    if up in (_DOUBLE_SOFT if soft else _DOUBLE_HARD).get(made, ()):
        return True
    also = []
    if rules.hit_soft_17:
        also += [(18, 2), (19, 6)] if soft else [(11, ACE)]
    if rules.packs <= 2 and not soft:
        also += [(9, 2), (11, ACE)]
    if rules.packs == 1:
        also += [(13, 4), (14, 4), (17, 2), (19, 6)] if soft else [(8, 5), (8, 6)]
    return (made, up) in also
