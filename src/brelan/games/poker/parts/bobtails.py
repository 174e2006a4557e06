"""Bobtails: four cards of a suit, or four in sequence."""

from brelan.kernel import Cards
from brelan.kernel.cards import ACE, KING, RANK_NAMES, rank, suit
from brelan.mechanics.poker_hands import PAIR, Value, an, high, name_of

FOUR_STRAIGHT, FOUR_FLUSH = PAIR + 1, PAIR + 2  # The kinds above a pair move up to make room.


def _run(top: int) -> tuple[int, ...]:
    return tuple(ACE if each == 1 else each for each in range(top, top - 4, -1))


_OPEN_RUNS = tuple(_run(top) for top in range(KING, 4, -1))
_ALL_RUNS = (_run(ACE), *_OPEN_RUNS, _run(4))


def bobtail(cards: Cards, *, any_run: bool = False) -> Cards:
    """The four cards of a hand's best bobtail, or none. `any_run` admits runs with an ace."""
    suits = [suit(card) for card in cards]
    for each in suits[:2]:  # Of five cards, a four-flush must include one of the first two.
        if suits.count(each) == 4:
            return bytes(card for card in cards if suit(card) == each)
    by_rank = {rank(card): card for card in cards}
    for run in _ALL_RUNS if any_run else _OPEN_RUNS:
        if run[0] in by_rank and run[1] in by_rank and run[2] in by_rank and run[3] in by_rank:
            return bytes(by_rank[each] for each in run)
    return b""


def with_bobtails(cards: Cards, *, any_run: bool = False) -> Value:
    """A hand's value where bobtails rank between one pair and two."""
    value = high(cards)
    if value and value[0] > PAIR:
        return value[0] + 2, *value[1:]
    if not (four := bobtail(cards, any_run=any_run)):
        return value
    fifth = [rank(card) for card in cards if card not in four]
    if len(set(map(suit, four))) == 1:
        return FOUR_FLUSH, *sorted(map(rank, four), reverse=True), *fifth
    return FOUR_STRAIGHT, rank(four[0]), *fifth


def name_with_bobtails(value: Value) -> str:
    if not value or value[0] <= PAIR:
        return name_of(value)
    if value[0] > FOUR_FLUSH:
        return name_of((value[0] - 2, *value[1:]))
    kind = "flush" if value[0] == FOUR_FLUSH else "straight"
    return an(f"{RANK_NAMES[value[1]]}-high four-{kind}")
