"""Contract Bridge's scoring tables."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache

from brelan.games.whist.parts.contract import NO_TRUMP, Contract
from brelan.rules import HEARTS, count

GAME = 100  # Points below the line.
# Who is vulnerable on boards 1 to 16: bit 0 is North and South, bit 1 East and West.
_VULNERABLE = (0, 1, 2, 3, 1, 2, 3, 0, 2, 3, 0, 1, 3, 0, 1, 2)
_IMP_STEPS = (  # The least difference in points for each further IMP.
    *(20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600),
    *(750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000),
)


def vulnerable_on_board(board: int) -> tuple[bool, bool]:
    """North and South, then East and West."""
    bits = _VULNERABLE[(board - 1) % 16]
    return bool(bits & 1), bool(bits & 2)


def _per_trick(strain: int) -> int:
    return 30 if strain >= HEARTS else 20


def trick_score(contract: Contract) -> int:
    plain = contract.level * _per_trick(contract.strain) + 10 * (contract.strain == NO_TRUMP)
    return plain << contract.doubled


def premiums(
    contract: Contract, tricks: int, vulnerable: bool, old_laws: bool = False
) -> Iterator[tuple[int, str]]:
    """What a made contract earns beyond its trick score."""
    doubled, over = contract.doubled, tricks - contract.tricks
    each = (200 if vulnerable else 100) * doubled or _per_trick(contract.strain)
    yield over * each, count(over, "overtrick")
    if doubled:
        yield 50 if old_laws else 50 * doubled, f"Making {contract}"
    if contract.level == 6:
        yield 750 if vulnerable else 500, "Small slam"
    if contract.level == 7:
        yield 1500 if vulnerable else 1000, "Grand slam"


@cache
def penalty(contract: Contract, tricks: int, vulnerable: bool, old_laws: bool) -> tuple[int, str]:
    """What the defenders score for a failed contract."""
    short = contract.tricks - tricks
    why = f"{count(short, 'undertrick')} in {contract}"
    if not contract.doubled:
        return short * (100 if vulnerable else 50), why
    if vulnerable:
        return (300 * short - 100) * contract.doubled, why
    steeper = 0 if old_laws else 100 * max(0, short - 3)
    return (200 * short - 100 + steeper) * contract.doubled, why


def board_bonus(contract: Contract, vulnerable: bool) -> tuple[int, str]:
    """What a made contract earns at duplicate, where no part score is carried."""
    if trick_score(contract) < GAME:
        return 50, "Part score"
    return 500 if vulnerable else 300, "Game"


def imps(difference: int) -> int:
    """The international match points for a difference between two tables' scores."""
    return bisect_right(_IMP_STEPS, abs(difference)) * (1 if difference > 0 else -1)


def matchpoints(score: int, others: Sequence[int]) -> int:
    """Against the other tables: two for every lower score, and one for every equal."""
    return sum(2 * (score > other) + (score == other) for other in others)
