"""How `expert` plays Bluff, the Brags and Bouillotte: with poker's reckoning."""

from brelan.bots.expertise import expert_in
from brelan.bots.expertise.poker import Vier
from brelan.games.vying.bluff import Bluff
from brelan.games.vying.bouillotte import Bouillotte
from brelan.games.vying.brag import Brag

expert_in(Bluff, Bouillotte, Brag)(Vier)
