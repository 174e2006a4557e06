"""What a share of the pot is worth while there is betting to come. It is a rule of thumb."""

from collections.abc import Sequence

import numpy as np

from brelan.bots.poker.estimate.bits import Array
from brelan.bots.poker.estimate.ranges import Sitting
from brelan.kernel import CHIPS
from brelan.mechanics.high_low import HighLow
from brelan.mechanics.pots import at_stake

_BET_ROUNDS = 0.7  # Of several rounds to come, the share in which somebody bets.
_PAID_OFF = 0.55  # Of the later stakes, what a beaten rival puts in when the pot is large.
_PAYS_OFF = 0.85  # And what we do, if we stay with a beaten hand.
_STAKED_BLIND = 0.4  # Of the later stakes, what everyone puts in while nobody can tell.
_LEFT_ALONE = 0.7  # The chance that a beaten rival lets a timid hand reach the showdown.


def usual_bet(sitting: Sitting, limit: int, pot: int) -> int:
    """Where the amount is free, few bet more than the pot."""
    return min(limit, max(pot, 1)) if sitting.game.options.betting == "spread" else limit


class Outlook:
    """The rounds to come, by their limits, after `paying` some chips now.

    With `foresight`, we shall learn something of our ending before we pay for them.
    """

    def __init__(
        self, sitting: Sitting, later: Sequence[int], paying: int = 0, *, foresight: bool = True
    ) -> None:
        t = sitting.t
        later = [usual_bet(sitting, limit, at_stake(t) + paying) for limit in later]
        chips = min(t[CHIPS[sitting.seat]] - paying, max(t[CHIPS[seat]] for seat in sitting.rivals))
        self.stakes = max(min(sum(later) * (_BET_ROUNDS if later[1:] else 1), chips), 0)
        self._known: float = foresight * max(len(later), 1) ** -0.5
        self._split = isinstance(sitting.game, HighLow)

    def worth(
        self, wins: Array, pot: float, rivals: float, odds: Array | None = None, willing: float = 1
    ) -> float:
        """`wins` is our share in each ending, and `odds` how likely each is, if they differ.

        A hand that ends strong is paid more. One that ends weak must pay more, or give up.
        `willing` is under 1 if the rivals are slower than usual to pay.
        """
        chance, stakes = float(np.average(wins, weights=odds)), self.stakes
        if not stakes:
            return chance * pot
        crowd, large = rivals**0.65, pot / (pot + stakes / 2)
        paid, giving_up = _PAID_OFF * large * crowd * willing, pot * _LEFT_ALONE**crowd
        whole, nothing = wins, 1 - wins
        if self._split:
            # Half a pot returns our later stakes, and gains only from a third player's.
            whole = (wins * wins + np.maximum(2 * wins - 1, 0)) / 2
            nothing = whole + 1 - 2 * wins
        gain = whole * paid + (1 - whole - nothing) * (crowd - 1) * large / 2
        gain -= nothing * _PAYS_OFF * crowd**0.5  # A crowd brings raises.
        knowing = np.average(np.maximum(wins * pot + gain * stakes, wins * giving_up), weights=odds)
        edge = chance * (rivals + 1) - 1
        blind = chance * pot + _STAKED_BLIND * stakes * (edge * willing if edge > 0 else edge)
        # Whoever is behind may give up instead of paying, and keeps some of his share by it.
        blind = min(max(blind, chance * giving_up * large), pot - (1 - chance) * giving_up * large)
        return float(self._known * knowing + (1 - self._known) * blind)
