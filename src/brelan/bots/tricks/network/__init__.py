"""Card play by habit, compiled: quick enough to play out thousands of deals for one decision.

A habit is a small network that rates each card from what its player can see. It begins as a copy
of steady's choices and is sharpened by self-play, in `benchmarks/practise.py`. Importing a module
of this package loads Numba, so that is left until a bot has to think.
"""

from typing import Literal, NamedTuple, TypeAlias

from brelan.kernel import Cards
from brelan.mechanics.following import Ranking

Network: TypeAlias = Literal["whist", "bridge", "misere", "blackout"]


class Terms(NamedTuple):
    """What a deal is played under. The last three have an item for each hand."""

    network: Network
    ranks: Ranking
    pack: Cards  # Without any card that everyone knows to be out of play.
    leader: int
    maker: int | None
    sides: tuple[int, ...]  # Each is numbered as one of its hands is.
    needs: tuple[int, ...]  # The tricks that his side must take.
    sees: tuple[tuple[int, ...], ...]  # The other hands in his view, after the opening lead.
