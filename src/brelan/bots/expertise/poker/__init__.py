"""How `expert` plays poker: it reads the betting for what the others hold, and prices each move."""

from typing import Any

from brelan.bots.advice import Advice
from brelan.bots.expertise import expert_in
from brelan.bots.search import Expertise
from brelan.games.poker.beat_your_neighbor import BeatYourNeighbor
from brelan.games.poker.bedsprings import Bedsprings
from brelan.games.poker.butcher_boy import ButcherBoy
from brelan.games.poker.parts.draw import Draw
from brelan.games.poker.parts.stud import Stud
from brelan.games.poker.straight_poker import StraightPoker
from brelan.mechanics.betting import Vying


@expert_in(BeatYourNeighbor, Bedsprings, ButcherBoy, Draw, StraightPoker, Stud)
class Vier(Expertise[Vying[Any]]):
    """It plays no deal out: thousands of hands are ranked at once, and the rest is arithmetic."""

    def advise(self) -> Advice:
        # NumPy waits until here, since tables with no expert import this module too.
        from brelan.bots.expertise.poker.reckoning.decisions import decide

        self.spent += self.effort
        return decide(self.view, self.rng, self.effort, self.also)
