"""What things are worth in each game, in its own points. The figures were fitted by play."""

from typing import Any, NamedTuple

from brelan.games.bezique.binochle import Binochle
from brelan.games.bezique.parts.melds import Meld
from brelan.games.bezique.parts.play import BeziqueGame
from brelan.games.bezique.rubicon_bezique import RubiconBezique
from brelan.games.bezique.six_pack_bezique import SixPackBezique

_TRUMP_FOUR = 1.3


class Scale(NamedTuple):
    rent: float  # Room for one card for one trick.
    delay: float  # What a middling meld loses by waiting a trick.
    trump: float  # A middling trump, apart from melds.
    late_trump: float  # The share by which that changes as the stock runs out.
    long_suit: float  # Each card of a suit that is made trumps.
    lead: float  # Having the lead, with nothing to declare.
    last_meld: float  # Keeping the other hand from the last trick that scores.
    cards: float = 1.0  # The share of the cards won that will count.
    # Lines are reckoned apart, so these allow for the cards that they share or rob each other of.
    bezique: float = 1.0
    sequence: float = 1.0
    four: float = 1.0

    @property
    def overrating(self) -> float:
        """The share by which a hope may be rated above its worth, to earn its room."""
        return max(self.bezique, self.sequence, self.four, _TRUMP_FOUR) - 1

    def prize(self, draws: int, threat: int) -> float:
        """What a trick is worth apart from its cards and our melds. `threat` is on the table."""
        return self.lead + (self.last_meld + threat) * 0.3**draws

    def liking(self, meld: Meld) -> float:
        if meld.kind == "bezique":
            return self.bezique
        if meld.kind == "four":
            return self.four if meld.level == 1 else _TRUMP_FOUR
        return self.sequence * (1 if meld.points > 150 else 0.8) if meld.level > 1 else 1


_BEZIQUE = Scale(1.4, 10, 6, -0.6, 6, -2.2, 33, bezique=2.5, sequence=1.35, four=1.15)
_SCALES = {
    Binochle: Scale(0.5, 3, 7, -0.5, 7, -2, 35, sequence=1.4),
    RubiconBezique: Scale(8, 20, 25, 1, 180, 9, 100, 0.5, bezique=2, sequence=0.67, four=1.5),
    SixPackBezique: Scale(10, 25, 55, 1, 165, 20, 240, sequence=0.48, four=0.6),
}


def scale_of(game: BeziqueGame[Any]) -> Scale:
    return next((scale for kind, scale in _SCALES.items() if isinstance(game, kind)), _BEZIQUE)
