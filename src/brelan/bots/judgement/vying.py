"""How `steady` plays Bluff, the Brags and Bouillotte: with poker's reckoning."""

import random
from typing import Any

from brelan.bots.judgement import judges
from brelan.bots.judgement.poker.chances import as_dealt, chance_of_winning
from brelan.bots.judgement.poker.closed import RESPECT, closed_hand
from brelan.bots.judgement.poker.wagers import wager
from brelan.games.vying.bluff import Bluff
from brelan.games.vying.bouillotte import Bouillotte
from brelan.games.vying.brag import Brag
from brelan.kernel import View
from brelan.mechanics.dealing import THROWN

judges(Bluff, Brag)(closed_hand)


@judges(Bouillotte)
def bouillotte(view: View[Any], rng: random.Random) -> str:
    t = view.table
    sizes = as_dealt(t) | {THROWN[seat]: len(t[THROWN[seat]]) for seat in t.seats()}
    return wager(view, rng, chance_of_winning(view, rng, sizes), RESPECT)
