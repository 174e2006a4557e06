"""The weights of the heuristic evaluation, in a game's own points."""

from typing import NamedTuple

from brelan.games.bezique.parts.melds import Meld

_TRUMP_FOUR = 1.3  # The multiplier for four trumps of a rank.


class Weights(NamedTuple):
    slot_cost: float  # The opportunity cost of holding one card for one trick.
    delay: float  # What a middling meld loses by waiting a trick.
    trump: float  # A middling trump, apart from melds.
    late_trump: float  # The share by which that changes as the stock runs out.
    long_suit: float  # Each card of a suit that is made trumps.
    lead: float  # Having the lead, with nothing to declare.
    last_meld: float  # Keeping the other hand from the last trick that scores.
    cards: float = 1.0  # The share of the cards won that will count.
    # Multipliers on each kind of meld's potential, for the cards that kinds share or compete for.
    bezique: float = 1.0
    sequence: float = 1.0
    four: float = 1.0

    @property
    def overrating(self) -> float:
        """The greatest share by which a multiplier inflates a meld's potential."""
        return max(self.bezique, self.sequence, self.four, _TRUMP_FOUR) - 1

    def prize(self, draws: int, threat: int) -> float:
        """What a trick is worth apart from its cards and our melds. `threat` is on the table."""
        return self.lead + (self.last_meld + threat) * 0.3**draws

    def multiplier(self, meld: Meld) -> float:
        if meld.kind == "bezique":
            return self.bezique
        if meld.kind == "four":
            return self.four if meld.level == 1 else _TRUMP_FOUR
        return self.sequence * (1 if meld.points > 150 else 0.8) if meld.level > 1 else 1
