"""A linear evaluation of leads with every hand in view, a suit at a time.

The weights are least-squares fits to each lead's outcome in rollouts, in hundredths of a trick
or of a rich trick's points. `benchmarks/fit_leads.py` prints them.
"""

from typing import Literal, NamedTuple, TypeAlias

from brelan.kernel import Cards

Kind: TypeAlias = Literal["no trumps", "trumps", "plain", "counting trumps", "counting plain"]


class Holding(NamedTuple):
    """Another hand's cards in the suit, as strengths from the lowest up."""

    friendly: bool
    run: Cards
    ruff: int  # The strength of his best trump, if he may play it; otherwise 0.


class Features(NamedTuple):
    """The features of a lead. Each is 0 or 1, unless it says otherwise."""

    intercept: float
    wins: float
    friend_wins: float
    friend_ruffs: float
    foe_ruffs: float
    wasted: float  # A top card that loses.
    length: float  # Our longest holding less theirs, from -3 to 3.
    winning_length: float
    foes_void: float
    keeps_control: float
    makes_void: float  # With trumps in hand.
    unguards: float
    sequence: float
    through: float  # The best card against us must be played before our friend's.
    friend_short: float
    two_for_one: float  # Both foes must follow, and no friend.
    points_won: float  # From 0 to 1, as is the next.
    points_lost: float


def features(
    run: Cards, card: int, later: tuple[Holding, ...], trumps: bool, worth: float
) -> Features:
    """The features of leading `card` from `run`, by a hand that holds `trumps` or not."""
    theirs = sorted(c for hand in later if not hand.friendly for c in hand.run)
    ours = sorted(c for hand in later if hand.friendly for c in hand.run)
    top, second = ([0, 0, *theirs])[:-3:-1]
    friend = ours[-1] if ours else 0
    foe_ruff = max([hand.ruff for hand in later if not hand.friendly], default=0)
    friend_ruff = max([hand.ruff for hand in later if hand.friendly], default=0)
    wins = card > top and not foe_ruff
    friend_ruffs = friend_ruff > foe_ruff and not wins
    friend_wins = friend > top and not (foe_ruff or wins or friend_ruffs)
    taken = wins or friend_wins or friend_ruffs
    lengths = [len(hand.run) for hand in later if not hand.friendly]
    longest = max([len(run), *(len(hand.run) for hand in later if hand.friendly)])
    edge = max(-3, min(3, longest - max(lengths, default=0)))
    left = sorted([*(c for c in run if c != card), *ours[: len(ours) - friend_wins]])
    last = later[-1]
    return Features(
        1,
        wins,
        friend_wins,
        friend_ruffs,
        foe_ruff > friend_ruff,
        card == run[-1] and len(run) > 1 and not wins,
        edge,
        edge * taken,
        not theirs,
        bool(left and theirs) and left[-1] > (top if taken else second),
        len(run) == 1 and trumps,
        card < run[-1] and second < run[-1] < top,
        len(run) > 1 and second < run[-2] and card == run[-1] < top,
        not taken and friend > max(last.run, default=0) and top in later[0].run,
        any(hand.friendly and len(hand.run) == 1 for hand in later),
        len(lengths) > 1 and all(lengths) and not ours,
        worth * taken,
        worth * (not taken),
    )


WEIGHTS: dict[Kind, tuple[int, ...]] = {
    "no trumps": (0, 47, 49, 0, 0, 5, 8, 2, 28, 10, 0, 12, 20, 12, -16, -15, 0, 0),
    "trumps": (0, 16, 21, 0, 0, -1, 4, 8, -27, -13, 9, 10, 24, 9, -2, 13, 0, 0),
    "plain": (0, 34, 31, 25, 1, 5, -1, 2, 14, -6, 5, 6, 15, 10, -3, 1, 0, 0),
    "counting trumps": (0, 17, 18, 0, 0, 1, -3, 6, -22, -2, -4, 8, 1, -11, 4, 7, 1, -46),
    "counting plain": (0, 1, 0, 0, 13, 4, 2, 5, -7, -7, 9, 15, 9, -5, -6, -6, 15, -24),
}
