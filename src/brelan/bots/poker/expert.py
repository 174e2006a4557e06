"""How `expert` plays poker: it reads the betting for what the others hold, and prices each move."""

from typing import Any

from brelan.bots.advice import Advice
from brelan.bots.expert import register_expert
from brelan.bots.search import Expert
from brelan.games.poker.bank_night import BankNight
from brelan.games.poker.baseball import Baseball
from brelan.games.poker.beat_your_neighbor import BeatYourNeighbor
from brelan.games.poker.bedsprings import Bedsprings
from brelan.games.poker.best_flush import BestFlush
from brelan.games.poker.bet_or_drop import BetOrDrop
from brelan.games.poker.betty_hutton import BettyHutton
from brelan.games.poker.bimbo import Bimbo
from brelan.games.poker.blind_and_straddle import BlindAndStraddle
from brelan.games.poker.blind_opening import BlindOpening
from brelan.games.poker.blind_stud import BlindStud
from brelan.games.poker.blind_tiger import BlindTiger
from brelan.games.poker.bobtail_opener import BobtailOpener
from brelan.games.poker.bobtail_stud import BobtailStud
from brelan.games.poker.butcher_boy import ButcherBoy
from brelan.games.poker.straight_poker import StraightPoker
from brelan.games.vying.american_brag import AmericanBrag
from brelan.games.vying.bluff import Bluff
from brelan.games.vying.bouillotte import Bouillotte
from brelan.games.vying.brag import Brag
from brelan.mechanics.betting import Vying


@register_expert(
    BankNight,
    Baseball,
    BeatYourNeighbor,
    Bedsprings,
    BestFlush,
    BetOrDrop,
    BettyHutton,
    Bimbo,
    BlindAndStraddle,
    BlindOpening,
    BlindStud,
    BlindTiger,
    BobtailOpener,
    BobtailStud,
    ButcherBoy,
    StraightPoker,
)
@register_expert(AmericanBrag, Bluff, Bouillotte, Brag)
class PokerExpert(Expert[Vying[Any]]):
    """It plays no deal out: thousands of hands are ranked at once, and the rest is arithmetic."""

    def advise(self) -> Advice:
        # NumPy waits until here, since tables with no expert import this module too.
        from brelan.bots.poker.estimate.decisions import decide

        self.spent += self.effort
        return decide(self.view, self.rng, self.effort, self.also)
